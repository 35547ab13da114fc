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
constexpr double kPlanShare = 0.4;

Error cancelledBake() { return {ErrorCode::Cancelled, "the bake was cancelled"}; }

Result<> checkOptions(const BakeOptions& options) {
    return options.threads >= 0 ? Result<>() : invalid("the number of threads must be 0 or more");
}

Result<std::shared_ptr<MapData>> bakeGraphs(World world, Crew& crew) {
    NAVLIB_TRY(validate(world));
    auto data = std::make_shared<MapData>();
    data->world = std::move(world);
    data->shared = std::make_shared<const SharedWorld>(data->world);
    const auto count = static_cast<int>(data->world.profiles.size());
    for (int profile = 0; profile < count && !crew.cancelled(); ++profile) {
        data->profiles.push_back(std::make_unique<BakedProfile>(data->shared, profile));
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
        const std::size_t positions = graph.positionCount();
        auto& [index, budget] = planned[i];
        budget = left / (count - i);
        crew.beginStage(shareAfter(kPlanShare), positions);
        const auto earlier = std::span(planned).first(i);
        const auto twin = std::ranges::find_if(earlier, [&](const PlannedIndex& other) {
            return other.index && haveSameEdges(other.index->graph(), graph);
        });
        index = Index::plan(
            graph, {budget, options.expectUpdates, twin != earlier.end() ? twin->index.get() : nullptr},
            crew);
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

std::vector<CellId> refreshGraph(BakedProfile& profile, std::shared_ptr<const SharedWorld> world) {
    const Graph before = profile.graph;
    profile.graph.refresh(profile.graph.moveTo(std::move(world)));
    profile.graph.finish();
    std::vector<CellId> changed = profile.graph.differences(before);
    profile.revision += changed.empty() ? 0 : 1;
    return changed;
}

/// An index that outgrows its budget is baked again, with room to spare.
std::unique_ptr<Index> updated(std::unique_ptr<Index> index, const BakedProfile& profile,
                               std::span<const CellId> delta, Crew& crew) {
    if (!index || index->update(delta, crew))
        return index;
    index.reset();
    index = Index::plan(profile.graph, {.budget = profile.indexBudget - profile.indexBudget / 8}, crew);
    if (index)
        index->fill(crew);
    return index;
}

MemoryUse memoryOf(const MapData& data) {
    MemoryUse use{.worldBytes = 2 * data.shared->byteCount()};
    for (const auto& profile : data.profiles) {
        const Index* index = profile->index.get();
        use.profiles.push_back({.graphBytes = profile->graph.byteCount(),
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
    data_->gate.checkWhole();
    data_->gate.setWhole(false);
    Result<SharedWorld> world = edited(*data_->shared, changes);
    if (!world) {
        data_->gate.setWhole(true);
        return world.error();
    }
    ++data_->revision;
    world->update(data_->world, *data_->shared);
    const auto before = std::exchange(data_->shared, std::make_shared<const SharedWorld>(*std::move(world)));
    const bool newMarkers = !before->markers.sharesWith(data_->shared->markers) ||
                            !before->links.sharesWith(data_->shared->links);
    // Indexes wait aside. If memory runs out as they catch up, A* answers for those that have not.
    std::vector<std::pair<std::unique_ptr<Index>, std::vector<CellId>>> behind;
    for (const auto& profile : data_->profiles) {
        profile->revision += newMarkers ? 1 : 0;
        behind.emplace_back(std::move(profile->index), refreshGraph(*profile, data_->shared));
    }
    data_->gate.setWhole(true);
    Crew crew(data_->threads);
    for (std::size_t i = 0; i < behind.size(); ++i) {
        BakedProfile& profile = *data_->profiles[i];
        profile.index = updated(std::move(behind[i].first), profile, behind[i].second, crew);
    }
    return {};
}

Result<> NavMap::rebuildIndex(const BakeOptions& options) {
    NAVLIB_TRY(checkOptions(options));
    const std::scoped_lock editing(data_->editing);
    data_->gate.checkWhole();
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
