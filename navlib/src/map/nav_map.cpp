#include "navlib/nav_map.h"

#include "data/edit_world.h"
#include "data/validate.h"
#include "map/map_data.h"
#include "navlib/nav_file.h"

namespace navlib {

using namespace detail;

namespace {

// Rough shares of a bake's time, for its progress.
constexpr double kGraphShare = 0.1;
constexpr double kPlanShare = 0.45;

Error cancelledBake() { return {ErrorCode::Cancelled, "the bake was cancelled"}; }

Result<> checkOptions(const BakeOptions& options) {
    return options.threads >= 0 ? Result<>() : invalid("the number of threads must be 0 or more");
}

Result<std::shared_ptr<MapData>> bakeGraphs(World world, Crew& crew) {
    NAVLIB_TRY(validate(world));
    auto data = std::make_shared<MapData>();
    data->world = std::move(world);
    const auto count = static_cast<int>(data->world.profiles.size());
    for (int profile = 0; profile < count && !crew.cancelled(); ++profile) {
        data->profiles.push_back(std::make_unique<BakedProfile>(data->world, profile));
        crew.beginStage(kGraphShare * (profile + 1) / count, 0);
    }
    if (crew.cancelled())
        return cancelledBake();
    return data;
}

struct PlannedIndex {
    std::unique_ptr<Index> index;
    std::size_t budget = 0;
};

enum class Extent : std::uint8_t { PlanOnly, Fill };

/// Each profile gets an even share of the budget. One without an index leaves its share to later ones.
Result<std::vector<PlannedIndex>> bakeIndexes(const MapData& data, const BakeOptions& options, Extent extent,
                                              Crew& crew) {

    const std::size_t count = data.profiles.size();
    std::vector<PlannedIndex> planned(count);
    std::size_t left = options.memoryBudget;

    for (std::size_t i = 0; i < count && left > 0 && !crew.cancelled(); ++i) {
        const auto shareAfter = [&](double part) {
            return kGraphShare +
                   (1 - kGraphShare) * (static_cast<double>(i) + part) / static_cast<double>(count);
        };

        const Graph& graph = data.profiles[i]->graph;
        const std::size_t positions = graph.countPositions();
        auto& [index, budget] = planned[i];
        budget = left / (count - i);
        crew.beginStage(shareAfter(kPlanShare), positions);
        index = Index::plan(graph, budget, options.expectUpdates, crew);
        if (!index)
            continue;
        left -= budget;
        crew.beginStage(shareAfter(1), positions);
        if (extent == Extent::Fill)
            index->fill(crew);
    }
    crew.beginStage(1, 0);
    if (crew.cancelled())
        return cancelledBake();
    return planned;
}

/// Leaves the old indexes in `planned`, so that they can be freed outside any lock.
void install(MapData& data, std::vector<PlannedIndex>& planned, const BakeOptions& options) {
    for (std::size_t i = 0; i < planned.size(); ++i) {
        std::swap(data.profiles[i]->index, planned[i].index);
        data.profiles[i]->indexBudget = planned[i].budget;
        ++data.profiles[i]->indexSerial;
    }
    data.threads = options.threads;
}

Result<std::shared_ptr<MapData>> bakeData(World world, const BakeOptions& options, Extent extent) {
    NAVLIB_TRY(checkOptions(options));
    Crew crew(options.threads, options.progress);
    auto data = bakeGraphs(std::move(world), crew);
    if (!data)
        return data;
    auto planned = bakeIndexes(**data, options, extent, crew);
    if (!planned)
        return planned.error();
    install(**data, *planned, options);
    return data;
}

void catchUp(BakedProfile& profile, const World& world, std::span<const Rect> areas, Crew& crew) {
    const GraphDelta delta = profile.graph.refresh(world, areas);
    profile.revision += delta.cells.empty() && !delta.linksChanged ? 0 : 1;
    profile.regions.refresh(profile.graph, delta);
    // Held aside, so that running out of memory drops the index and leaves no half-updated one.
    std::unique_ptr<Index> index = std::move(profile.index);
    if (index && !index->update(delta, crew)) {
        index.reset();
        index = Index::plan(profile.graph, profile.indexBudget - profile.indexBudget / 8, false, crew);
        if (index)
            index->fill(crew);
    }
    profile.index = std::move(index);
}

MemoryUse memoryOf(const MapData& data) {
    const World& world = data.world;
    MemoryUse use{.worldBytes = world.walls.size() + world.terrain.size() + world.exits.size()};
    for (const CostLayer& layer : world.layers)
        use.worldBytes += layer.values.size();
    for (const auto& profile : data.profiles) {
        const Index* index = profile->index.get();
        use.profiles.push_back({.graphBytes = Graph::bytesFor(world.grid) + Regions::bytesFor(world.grid),
                                .indexBytes = index != nullptr ? index->byteCount() : 0,
                                .index = index != nullptr ? index->kind() : IndexKind::None});
    }
    return use;
}

Result<NavMap> bakeLoaded(Result<World> world, const BakeOptions& options) {
    if (!world)
        return world.error();
    return NavMap::bake(*std::move(world), options);
}

} // namespace

Result<MemoryUse> estimateMemory(const World& world, const BakeOptions& options) {
    const auto data = bakeData(world, options, Extent::PlanOnly);
    if (!data)
        return data.error();
    return memoryOf(**data);
}

Result<NavMap> NavMap::bake(World world, const BakeOptions& options) {
    auto data = bakeData(std::move(world), options, Extent::Fill);
    if (!data)
        return data.error();
    return NavMap(*std::move(data));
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
    const Result<std::vector<Rect>> areas = editWorld(data_->world, changes);
    if (!areas)
        return areas.error();
    ++data_->revision;
    Crew crew(data_->threads);
    const bool newMarkers = std::ranges::any_of(
        changes, [](const Change& each) { return std::holds_alternative<change::Markers>(each); });
    for (const auto& profile : data_->profiles) {
        profile->revision += newMarkers ? 1 : 0;
        catchUp(*profile, data_->world, *areas, crew);
    }
    return {};
}

Result<> NavMap::rebuildIndex(const BakeOptions& options) {
    NAVLIB_TRY(checkOptions(options));
    const std::scoped_lock editing(data_->editing);
    Crew crew(options.threads, options.progress);
    auto planned = bakeIndexes(*data_, options, Extent::Fill, crew);
    if (!planned)
        return planned.error();
    const std::scoped_lock writing(data_->gate);
    install(*data_, *planned, options);
    return {};
}

std::uint64_t NavMap::revision() const { return data_->revision; }

MemoryUse NavMap::memory() const {
    Gate::Reader reader(data_->gate);
    const std::scoped_lock reading(reader);
    return memoryOf(*data_);
}

} // namespace navlib
