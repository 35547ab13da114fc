#include "data/validate.h"
#include "nav_generated.h"
#include "navlib/nav_file.h"

#include <cstring>

namespace navlib {
namespace {

using flatbuffers::FlatBufferBuilder;

// Each part is built in a statement of its own: compilers evaluate arguments in different orders,
// and the order decides the bytes.

template <class Value> bool isBlank(const std::vector<Value>& plane) {
    return std::ranges::all_of(plane, [](Value value) { return value == 0; });
}

auto putPlane(FlatBufferBuilder& out, const BytePlane& plane) {
    return isBlank(plane) ? flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>>()
                          : out.CreateVector(plane);
}

BytePlane packBits(const BytePlane& plane) {
    BytePlane bits((plane.size() + 7) / 8);
    for (std::size_t i = 0; i < plane.size(); ++i)
        bits[i / 8] |= static_cast<std::uint8_t>(static_cast<unsigned>(plane[i] != 0) << (i % 8));
    return bits;
}

/// -0 equals 0, so it must give the same bytes.
double withoutSignedZero(double value) { return value + 0.0; }

template <class Pairs> auto putValues(FlatBufferBuilder& out, const Pairs& values) {
    std::vector<file::IndexedValue> items;
    items.reserve(values.size());
    for (const auto& [index, value] : values)
        items.emplace_back(static_cast<std::uint32_t>(index), withoutSignedZero(value));
    return out.CreateVectorOfStructs(items);
}

/// A byte a cell if there are few enough different numbers.
flatbuffers::Offset<file::Numbers> putNumbers(FlatBufferBuilder& out, const std::vector<double>& plane) {
    if (isBlank(plane))
        return {};
    constexpr std::size_t kMostChoices = 256;
    std::map<double, std::uint8_t> choiceOf;
    std::vector<double> values;
    BytePlane choices;
    for (std::size_t i = 0; i < plane.size() && values.size() <= kMostChoices; ++i) {
        const auto [found, isNew] = choiceOf.try_emplace(plane[i], static_cast<std::uint8_t>(values.size()));
        if (isNew)
            values.push_back(plane[i]);
        choices.push_back(found->second);
    }
    const bool isFew = values.size() <= kMostChoices;
    if (!isFew)
        values = plane;
    std::ranges::transform(values, values.begin(), withoutSignedZero);
    const auto storedValues = out.CreateVector(values);
    return file::CreateNumbers(out, storedValues, isFew ? out.CreateVector(choices) : 0);
}

file::Cell stored(Cell cell) { return {cell.x, cell.y}; }
file::Point stored(Point point) { return {withoutSignedZero(point.x), withoutSignedZero(point.y)}; }

using Name = flatbuffers::Offset<flatbuffers::String>;

auto put(FlatBufferBuilder& out, Name name, const Terrain& terrain) {
    return file::CreateTerrain(out, name, terrain.cost);
}

auto put(FlatBufferBuilder& out, Name name, const CostLayer& layer) {
    return file::CreateLayer(out, name, layer.weight, putPlane(out, layer.values));
}

auto put(FlatBufferBuilder& out, Name name, const Profile& profile) {
    const auto terrainCosts = putValues(out, profile.terrainCosts);
    const auto layerWeights = putValues(out, profile.layerWeights);
    return file::CreateProfile(out, name, profile.size, static_cast<file::Moves>(profile.moves),
                               static_cast<file::Corners>(profile.corners), profile.turnCost, terrainCosts,
                               layerWeights, withoutSignedZero(profile.wallCost), profile.wallRange);
}

auto putProperties(FlatBufferBuilder& out, const Properties& properties) {
    std::vector<flatbuffers::Offset<file::Property>> offsets;
    offsets.reserve(properties.size());
    for (const auto& [key, value] : properties) {
        const Name storedKey = out.CreateString(key);
        offsets.push_back(file::CreateProperty(out, storedKey, out.CreateString(value)));
    }
    return offsets.empty() ? 0 : out.CreateVector(offsets);
}

/// The cells, and their floors.
auto putCells(FlatBufferBuilder& out, const std::vector<Cell>& given) {
    std::vector<file::Cell> cells(given.size());
    std::ranges::transform(given, cells.begin(), [](Cell cell) { return stored(cell); });
    BytePlane floors(given.size());
    std::ranges::transform(given, floors.begin(),
                           [](Cell cell) { return static_cast<std::uint8_t>(cell.floor); });
    const auto storedCells = out.CreateVectorOfStructs(cells);
    return std::pair(storedCells, putPlane(out, floors));
}

auto put(FlatBufferBuilder& out, Name name, const Marker& marker) {
    const file::Cell cell = stored(marker.cell);
    const auto properties = putProperties(out, marker.properties);
    return file::CreateMarker(out, name, out.CreateString(marker.tag), &cell, marker.cell.floor, properties);
}

auto put(FlatBufferBuilder& out, Name name, const Link& link) {
    const file::Cell from = stored(link.from);
    const file::Cell to = stored(link.to);
    return file::CreateLink(out, name, &from, &to, link.cost, link.profiles, link.from.floor, link.to.floor,
                            putProperties(out, link.properties));
}

auto put(FlatBufferBuilder& out, Name name, const Door& door) {
    std::vector<file::Edge> edges(door.edges.size());
    std::ranges::transform(door.edges, edges.begin(), [](Edge edge) {
        return file::Edge(edge.cell.x, edge.cell.y, edge.cell.floor, static_cast<std::uint8_t>(edge.side));
    });
    const auto [cells, floors] = putCells(out, door.cells);
    const auto properties = putProperties(out, door.properties);
    return file::CreateDoor(out, name, cells, door.open, floors,
                            edges.empty() ? 0 : out.CreateVectorOfStructs(edges), door.profiles, properties);
}

auto put(FlatBufferBuilder& out, Name name, const Zone& zone) {
    const auto [cells, floors] = putCells(out, zone.cells);
    const auto properties = putProperties(out, zone.properties);
    return file::CreateZone(out, name, out.CreateString(zone.tag), cells, floors, properties);
}

auto put(FlatBufferBuilder& out, Name name, const Patrol& patrol) {
    const auto [waypoints, floors] = putCells(out, patrol.waypoints);
    return file::CreatePatrol(out, name, waypoints, floors, patrol.looped);
}

template <class Item> auto putList(FlatBufferBuilder& out, const std::vector<Item>& items) {
    std::vector<decltype(put(out, Name(), items.front()))> offsets;
    offsets.reserve(items.size());
    for (const Item& item : items)
        offsets.push_back(put(out, out.CreateString(item.name), item));
    return out.CreateVector(offsets);
}

/// No less than the file's size.
std::size_t sizeBound(const World& world) {
    std::size_t bytes =
        65536 + world.walls.size() / 8 + world.terrain.size() + world.exits.size() + world.thinWalls.size();
    const auto addList = [&](const auto& items, const auto& extra) {
        for (const auto& item : items) {
            bytes += 96 + item.name.size() + extra(item);
            if constexpr (requires { item.properties; }) {
                for (const auto& [key, value] : item.properties)
                    bytes += 64 + key.size() + value.size();
            }
        }
    };
    const auto nothing = [](const auto&) { return std::size_t{0}; };
    addList(world.terrains, nothing);
    addList(world.links, nothing);
    addList(world.layers, [](const CostLayer& layer) { return layer.values.size(); });
    addList(world.markers, [](const Marker& marker) { return marker.tag.size(); });
    addList(world.doors, [](const Door& door) {
        return 32 + door.cells.size() * (sizeof(file::Cell) + 1) + door.edges.size() * sizeof(file::Edge);
    });
    addList(world.zones, [](const Zone& zone) {
        return 32 + zone.tag.size() + zone.cells.size() * (sizeof(file::Cell) + 1);
    });
    addList(world.patrols,
            [](const Patrol& patrol) { return patrol.waypoints.size() * (sizeof(file::Cell) + 1); });
    addList(world.profiles, [](const Profile& profile) {
        return (profile.terrainCosts.size() + profile.layerWeights.size()) * sizeof(file::IndexedValue);
    });
    return bytes + (world.baseCosts.size() + world.fixedCosts.size()) * sizeof(double);
}

bool hasDenseFixedCosts(const World& world) {
    return 2 * std::ranges::count(world.fixedCosts, 0.0) < std::ssize(world.fixedCosts);
}

/// A game with an earlier navlib goes on loading whatever it would get right.
std::uint32_t leastVersion(const World& world) {
    const Grid& grid = world.grid;
    const auto hasNoProperties = [](const auto& item) { return item.properties.empty(); };
    const auto isPlainDoor = [](const Door& door) {
        return door.edges.empty() && door.profiles == kAllProfiles && door.properties.empty();
    };
    const bool hasPlainObjects = world.zones.empty() && world.patrols.empty() &&
                                 std::ranges::all_of(world.doors, isPlainDoor) &&
                                 std::ranges::all_of(world.markers, hasNoProperties) &&
                                 std::ranges::all_of(world.links, hasNoProperties);
    const bool hasFiniteCosts = std::ranges::count(world.terrains, kImpassable, &Terrain::cost) == 0 &&
                                std::ranges::count(world.links, kImpassable, &Link::cost) == 0 &&
                                std::ranges::count(world.fixedCosts, kImpassable) == 0;
    const bool isPlain =
        grid.floors == 1 && grid.shape == Shape::Square && grid.projection == Projection::Orthogonal &&
        !grid.yUp && world.metric != Metric::Custom && world.pay == Pay::Mean && isBlank(world.thinWalls) &&
        isBlank(world.baseCosts) && !hasDenseFixedCosts(world) &&
        std::ranges::all_of(world.profiles, [](const Profile& profile) { return profile.wallCost == 0; }) &&
        hasPlainObjects && hasFiniteCosts;
    return isPlain ? 1 : 2;
}

} // namespace

Result<std::vector<std::byte>> encodeNav(const World& world) {
    NAVLIB_TRY(validate(world));
    const std::size_t bound = sizeBound(world);
    if (bound >= FLATBUFFERS_MAX_BUFFER_SIZE)
        return Error{ErrorCode::LimitExceeded, "the .nav would be larger than the limit of 2 GiB"};

    FlatBufferBuilder out(bound);
    const auto walls = putPlane(out, packBits(world.walls));
    const auto terrain = putPlane(out, world.terrain);
    const auto exits = putPlane(out, world.exits);
    const auto terrains = putList(out, world.terrains);
    const auto layers = putList(out, world.layers);
    const auto profiles = putList(out, world.profiles);
    const auto markers = putList(out, world.markers);
    const auto links = putList(out, world.links);
    const auto doors = putList(out, world.doors);
    const bool isDense = hasDenseFixedCosts(world);
    std::vector<std::pair<std::size_t, double>> fixed;
    for (std::size_t index = 0; index < world.fixedCosts.size() && !isDense; ++index) {
        if (world.fixedCosts[index] != 0)
            fixed.emplace_back(index, world.fixedCosts[index]);
    }
    const auto fixedCosts = putValues(out, fixed);
    const auto denseFixedCosts = isDense ? putNumbers(out, world.fixedCosts) : 0;
    const auto baseCosts = putNumbers(out, world.baseCosts);
    const auto thinWalls = putPlane(out, world.thinWalls);
    const auto zones = world.zones.empty() ? 0 : putList(out, world.zones);
    const auto patrols = world.patrols.empty() ? 0 : putList(out, world.patrols);
    const Grid& grid = world.grid;
    const file::Point cellSize = stored(grid.cellSize);
    const file::Point origin = stored(grid.origin);
    file::FinishSizePrefixedNavBuffer(
        out, file::CreateNav(out, leastVersion(world), world.sourceHash, grid.width, grid.height, &cellSize,
                             &origin, static_cast<file::Metric>(world.metric), walls, terrain, exits,
                             terrains, layers, profiles, markers, links, doors, fixedCosts, baseCosts,
                             denseFixedCosts, grid.floors, static_cast<file::Shape>(grid.shape),
                             static_cast<file::Projection>(grid.projection), grid.yUp,
                             withoutSignedZero(grid.hexSide), thinWalls, world.diagonal,
                             static_cast<file::Pay>(world.pay), zones, patrols));

    const auto body = std::as_bytes(std::span(out.GetBufferPointer(), out.GetSize()));
    const std::uint64_t checksum = flatbuffers::EndianScalar(hashBytes(body));
    std::vector<std::byte> bytes(body.size() + sizeof checksum);
    std::ranges::copy(body, bytes.begin());
    std::memcpy(&bytes[body.size()], &checksum, sizeof checksum);
    return bytes;
}

} // namespace navlib
