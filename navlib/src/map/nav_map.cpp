#include "navlib/nav_map.h"

#include "data/edit_world.h"
#include "data/validate.h"
#include "map/map_data.h"
#include "navlib/nav_file.h"

namespace navlib {
namespace {

MemoryUse memoryWithoutIndexes(const World& world) {
    MemoryUse use{.worldBytes = world.walls.size() + world.terrain.size() + world.exits.size()};
    for (const CostLayer& layer : world.layers)
        use.worldBytes += layer.values.size();
    use.profiles.assign(world.profiles.size(), {.graphBytes = detail::Graph::bytesFor(world.grid) +
                                                              detail::Regions::bytesFor(world.grid)});
    return use;
}

Result<NavMap> bakeLoaded(Result<World> world, const BakeOptions& options) {
    if (!world)
        return world.error();
    return NavMap::bake(*std::move(world), options);
}

} // namespace

Result<MemoryUse> estimateMemory(const World& world, const BakeOptions& /*options*/) {
    NAVLIB_TRY(validate(world));
    return memoryWithoutIndexes(world);
}

Result<NavMap> NavMap::bake(World world, const BakeOptions& options) {
    NAVLIB_TRY(validate(world));
    auto data = std::make_shared<detail::MapData>();
    data->world = std::move(world);
    const auto count = static_cast<int>(data->world.profiles.size());
    for (int profile = 0; profile < count; ++profile) {
        data->profiles.push_back(std::make_unique<detail::BakedProfile>(data->world, profile));
        if (options.progress && !options.progress((profile + 1.0) / count))
            return Error{ErrorCode::Cancelled, "the bake was cancelled"};
    }
    return NavMap(std::move(data));
}

Result<NavMap> NavMap::load(const std::filesystem::path& path, const BakeOptions& options) {
    return bakeLoaded(readNav(path), options);
}

Result<NavMap> NavMap::load(std::span<const std::byte> bytes, const BakeOptions& options) {
    return bakeLoaded(decodeNav(bytes), options);
}

const World& NavMap::world() const { return data_->world; }

Result<> NavMap::apply(std::span<const Change> changes) {
    const std::scoped_lock editing(data_->editing);
    const std::scoped_lock writing(data_->gate);
    const Result<std::vector<Rect>> areas = detail::editWorld(data_->world, changes);
    if (!areas)
        return areas.error();
    for (const auto& profile : data_->profiles)
        profile->regions.refresh(profile->graph, profile->graph.refresh(data_->world, *areas));
    ++data_->revision;
    return {};
}

Result<> NavMap::rebuildIndex(const BakeOptions& /*options*/) { return {}; }

std::uint64_t NavMap::revision() const { return data_->revision; }

MemoryUse NavMap::memory() const {
    const std::scoped_lock editing(data_->editing);
    return memoryWithoutIndexes(data_->world);
}

} // namespace navlib
