#include "navlib/nav_map.h"

#include "data/edit_world.h"
#include "data/validate.h"
#include "map/bake.h"
#include "navlib/nav_file.h"

namespace navlib {

using namespace detail;

namespace {

/// A change to more cells than this leaves the index current, however long that takes.
constexpr std::size_t kSweepingCells = 4096;
/// Between the two, each further cell brings this many microseconds of work on the index.
constexpr std::size_t kSmallCells = 64;
constexpr std::int64_t kWorkPerCell = 8;

/// The latest revision's world, and the one that `NavMap::world` shows.
std::size_t bytesOf(const SharedWorld& world) { return world.byteCount() + world.plainByteCount(); }

void install(MapData& data, const Revision& baked, std::vector<BakedIndex>& indexes, BakeOptions options) {
    options.progress = nullptr;
    MapWriter writer(data);
    for (std::size_t profile = 0; profile < indexes.size(); ++profile) {
        writer.replaceIndex(profile, std::move(indexes[profile].index), baked.ages[profile],
                            indexes[profile].budget);
        writer.advanceIndex(profile, 0, true);
    }
    writer.publish();
    data.options = std::move(options);
}

Result<NavMap> bakeLoaded(Result<World> world, const BakeOptions& options) {
    if (!world)
        return world.error();
    return NavMap::bake(*std::move(world), options);
}

} // namespace

Result<MemoryUse> estimateMemory(const World& world, const BakeOptions& options) {
    NAVLIB_TRY(checkOptions(options));
    Workers workers(options);
    const auto revision = bakeGraphs(world, workers);
    NAVLIB_TRY(revision);
    const auto indexes = bakeIndexes(**revision, options, Extent::PlanOnly, workers);
    NAVLIB_TRY(indexes);
    MemoryUse use{.worldBytes = bytesOf(*(*revision)->world)};
    for (const BakedIndex& each : *indexes)
        use.profiles.push_back(each.memory);
    return use;
}

Result<NavMap> NavMap::bake(World world, const BakeOptions& options) {
    NAVLIB_TRY(checkOptions(options));
    Workers workers(options);
    const auto revision = bakeGraphs(world, workers);
    NAVLIB_TRY(revision);
    auto indexes = bakeIndexes(**revision, options, Extent::Fill, workers);
    NAVLIB_TRY(indexes);
    auto data = std::make_shared<MapData>(*revision);
    data->keepers.resize(world.profiles.size());
    data->world = std::move(world);
    install(*data, **revision, *indexes, options);
    return NavMap(std::move(data));
}

Result<NavMap> NavMap::load(const std::filesystem::path& path, const BakeOptions& options) {
    return bakeLoaded(readNav(path), options);
}

Result<NavMap> NavMap::load(std::span<const std::byte> bytes, const BakeOptions& options) {
    return bakeLoaded(decodeNav(bytes), options);
}

const World& NavMap::world() const { return data_->world; }

World NavMap::copyWorld() const { return data_->revisions.share()->world->toWorld(); }

Result<> NavMap::apply(std::span<const Change> changes) {
    NAVLIB_TRY(MapWriter::check(*data_));
    MapWriter writer(*data_);
    Result<SharedWorld> world = edited(*writer.next().world, changes);
    NAVLIB_TRY(world);
    writer.setWorld(*std::move(world));
    const std::int64_t work = data_->options.updateWork;
    for (std::size_t profile = 0; profile < data_->keepers.size(); ++profile) {
        const std::size_t cells = writer.refreshGraph(profile, *writer.next().profiles[profile].graph);
        const auto further = static_cast<std::int64_t>(cells - std::min(cells, kSmallCells));
        if (work > 0 && cells > kSweepingCells)
            writer.finishIndex(profile);
        else
            writer.advanceIndex(profile, work + std::min(work, kWorkPerCell) * further);
    }
    writer.publish();
    return {};
}

Result<IndexState> NavMap::catchUp(int work) {
    NAVLIB_TRY(MapWriter::check(*data_));
    if (work < 0)
        return invalid("the work must be 0 or more");
    MapWriter writer(*data_);
    IndexState state = IndexState::Current;
    for (std::size_t profile = 0; profile < data_->keepers.size(); ++profile) {
        const auto isBehind = [&] {
            return data_->keepers[profile].isBehind(*writer.next().profiles[profile].graph);
        };
        if (isBehind() && work > 0)
            writer.advanceIndex(profile, std::exchange(work, 0), true);
        state = isBehind() ? IndexState::Behind : state;
    }
    writer.publish();
    return state;
}

Result<> NavMap::rebuildIndex(const BakeOptions& options) {
    NAVLIB_TRY(MapWriter::check(*data_));
    NAVLIB_TRY(checkOptions(options));
    const std::shared_ptr<const Revision> revision = data_->revisions.share();
    Workers workers(options);
    auto indexes = bakeIndexes(*revision, options, Extent::Fill, workers);
    NAVLIB_TRY(indexes);
    install(*data_, *revision, *indexes, options);
    return {};
}

std::uint64_t NavMap::revision() const { return Published<Revision>::Reader(data_->revisions).pin().number; }

MemoryUse NavMap::memory() const {
    const std::shared_ptr<const Revision> revision = data_->revisions.share();
    MemoryUse use{.worldBytes = bytesOf(*revision->world)};
    for (const BakedProfile& profile : revision->profiles)
        use.profiles.push_back(profile.memory);
    return use;
}

} // namespace navlib
