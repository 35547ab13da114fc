#include "data/shared_world.h"

#include <optional>
#include <tuple>

namespace navlib::detail {
namespace {

/// Calls `visit` with each plane of the first world, and the same plane of the others.
template <class Visit, class First, class... Others>
void forEachPlane(const Visit& visit, First& first, Others&... others) {
    visit(first.walls, others.walls...);
    visit(first.thinWalls, others.thinWalls...);
    visit(first.terrain, others.terrain...);
    visit(first.exits, others.exits...);
    visit(first.fixedCosts, others.fixedCosts...);
    visit(first.baseCosts, others.baseCosts...);
    for (std::size_t layer = 0; layer < first.layers.size(); ++layer)
        visit(first.layers[layer].values, others.layers[layer].values...);
}

/// Either plane may be empty.
template <class T, class Visit>
void forEachDifference(const Paged<T>& a, const Paged<T>& b, const Visit& visit) {
    if (a.size() == b.size())
        a.forEachDifference(b, visit);
    else
        (a.empty() ? b : a).forEachDifference(Paged<T>(a.size() + b.size()), visit);
}

template <class T>
std::optional<std::vector<T>> copyIfChanged(const SharedList<T>& now, const SharedList<T>& before) {
    return now.sharesWith(before) ? std::nullopt : std::optional(now.items());
}

} // namespace

SharedWorld::SharedWorld(const World& world)
    : grid(world.grid),
      metric(world.metric),
      diagonal(world.diagonal),
      pay(world.pay),
      terrains(world.terrains),
      profiles(world.profiles),
      markers(world.markers),
      links(world.links),
      doors(world.doors),
      zones(world.zones),
      patrols(world.patrols),
      sourceHash(world.sourceHash) {
    for (const CostLayer& layer : world.layers)
        layers.push_back({layer.name, layer.weight});
    const auto share = []<class T>(Paged<T>& shared, const std::vector<T>& plain) {
        // With the last cell's value as the blank one, floors that are all wall take no memory.
        shared = Paged<T>(plain.size(), plain.empty() ? T{} : plain.back());
        shared.write(0, plain);
    };
    forEachPlane(share, *this, world);
}

World SharedWorld::toWorld() const {
    World world{.grid = grid,
                .metric = metric,
                .terrains = terrains,
                .profiles = profiles,
                .markers = markers.items(),
                .links = links.items(),
                .doors = doors.items(),
                .sourceHash = sourceHash,
                .diagonal = diagonal,
                .pay = pay,
                .zones = zones.items(),
                .patrols = patrols.items()};
    for (const Layer& layer : layers)
        world.layers.push_back({layer.name, layer.weight});
    const auto copy = [](auto& plain, const auto& shared) {
        plain.resize(shared.size());
        shared.read(0, plain);
    };
    forEachPlane(copy, world, *this);
    return world;
}

void SharedWorld::update(World& world, const SharedWorld& before) const {
    // All that can fail comes first.
    std::vector<Profile> newProfiles = profiles;
    auto newMarkers = copyIfChanged(markers, before.markers);
    auto newLinks = copyIfChanged(links, before.links);
    auto newDoors = copyIfChanged(doors, before.doors);
    auto newZones = copyIfChanged(zones, before.zones);
    auto newPatrols = copyIfChanged(patrols, before.patrols);
    forEachPlane([](auto& plain, const auto& now) { plain.reserve(now.size()); }, world, *this);

    const auto copy = [](auto& plain, const auto& now, const auto& old) {
        plain.resize(now.size());
        if (old.empty())
            now.read(0, plain);
        else
            now.forEachDifference(old, [&](std::size_t index) { plain[index] = now[index]; });
    };
    forEachPlane(copy, world, *this, before);
    // Names stay where they are, since other threads may be reading them.
    for (std::size_t i = 0; i < terrains.size(); ++i)
        world.terrains[i].cost = terrains[i].cost;
    for (std::size_t i = 0; i < layers.size(); ++i)
        world.layers[i].weight = layers[i].weight;
    for (std::size_t i = 0; i < profiles.size(); ++i) {
        world.profiles[i].terrainCosts.swap(newProfiles[i].terrainCosts);
        world.profiles[i].layerWeights.swap(newProfiles[i].layerWeights);
    }
    const auto take = [](auto& list, auto& changed) {
        if (changed)
            list.swap(*changed);
    };
    take(world.markers, newMarkers);
    take(world.links, newLinks);
    take(world.doors, newDoors);
    take(world.zones, newZones);
    take(world.patrols, newPatrols);
}

void SharedWorld::forEachChangedCell(const SharedWorld& other,
                                     const std::function<void(std::size_t)>& visit) const {
    forEachPlane([&](const auto& a, const auto& b) { forEachDifference(a, b, visit); }, *this, other);
    if (doors.sharesWith(other.doors))
        return;

    // A cell, the side of it or else -1, the profiles that it bars, and whether it is open.
    using Shut = std::tuple<std::size_t, int, ProfileMask, bool>;
    const auto shutIn = [&](const SharedList<Door>& list) {
        std::vector<Shut> shut;
        for (const Door& door : list) {
            const ProfileMask barred = door.open ? ~door.profiles : kAllProfiles;
            for (const Cell cell : barred == 0 ? std::span<const Cell>() : door.cells)
                shut.emplace_back(grid.indexOf(cell), -1, barred, door.open);
            for (const Edge edge : barred == 0 ? std::span<const Edge>() : door.edges)
                shut.emplace_back(grid.indexOf(edge.cell), static_cast<int>(edge.side), barred, door.open);
        }
        std::ranges::sort(shut);
        return shut;
    };
    std::vector<Shut> toggled;
    std::ranges::set_symmetric_difference(shutIn(doors), shutIn(other.doors), std::back_inserter(toggled));
    for (const Shut& each : toggled)
        visit(std::get<0>(each));
}

std::size_t SharedWorld::plainByteCount() const {
    std::size_t bytes = 0;
    forEachPlane([&]<class T>(const Paged<T>& plane) { bytes += plane.size() * sizeof(T); }, *this);
    return bytes;
}

std::size_t SharedWorld::byteCount() const {
    std::size_t bytes = 0;
    forEachPlane([&](const auto& plane) { bytes += plane.byteCount(); }, *this);
    return bytes;
}

} // namespace navlib::detail
