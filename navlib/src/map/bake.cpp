#include "map/bake.h"

#include "data/validate.h"

namespace navlib::detail {
namespace {

// Rough shares of a bake's time, for its progress.
constexpr double kGraphShare = 0.1;
constexpr double kPlanShare = 0.4;
constexpr double kPlanEffortPerCell = 150;

Error cancelledBake() { return {ErrorCode::Cancelled, "the bake was cancelled"}; }

} // namespace

Result<> checkOptions(const BakeOptions& options) {
    if (options.threads < 0)
        return invalid("the number of threads must be 0 or more");
    return options.updateWork >= 0 ? Result<>() : invalid("the work of an update must be 0 or more");
}

Result<std::shared_ptr<Revision>> bakeGraphs(const World& world, Workers& workers) {
    NAVLIB_TRY(validate(world));
    auto revision = std::make_shared<Revision>();
    revision->world = std::make_shared<const SharedWorld>(world);
    const auto count = static_cast<int>(world.profiles.size());
    for (int profile = 0; profile < count && !workers.cancelled(); ++profile) {
        revision->profiles.push_back({.graph = std::make_shared<const Graph>(revision->world, profile)});
        workers.beginStage(kGraphShare * (profile + 1) / count, 0);
    }
    if (workers.cancelled())
        return cancelledBake();
    revision->ages.resize(world.profiles.size());
    revision->budgets.resize(world.profiles.size());
    return revision;
}

Result<std::vector<BakedIndex>> bakeIndexes(const Revision& revision, const BakeOptions& options,
                                            Extent extent, Workers& workers) {
    const std::size_t count = revision.profiles.size();
    std::vector<BakedIndex> baked(count);
    std::size_t left = options.memoryBudget;
    IndexBuilder builder;
    for (std::size_t i = 0; i < count; ++i) {
        const auto shareAfter = [&](double part) {
            return kGraphShare +
                   (1 - kGraphShare) * (static_cast<double>(i) + part) / static_cast<double>(count);
        };
        const std::shared_ptr<const Graph>& graph = revision.profiles[i].graph;
        const auto earlier = std::span(baked).first(i);
        const auto twin = std::ranges::find_if(earlier, [&](const BakedIndex& other) {
            return other.index && haveSameEdges(other.index->graph(), *graph);
        });
        const std::size_t budget = left / (count - i);
        baked[i].memory.graphBytes = graph->byteCount();
        workers.beginStage(shareAfter(kPlanShare), effortOf(graph->positionCount(), kPlanEffortPerCell));
        if (!workers.finish(builder.plan(graph, {budget, options.expectUpdates}, workers,
                                         twin != earlier.end() ? twin->index.get() : nullptr)))
            return cancelledBake();
        if (builder.planned() == nullptr)
            continue;
        left -= budget;
        baked[i].budget = budget;
        baked[i].memory.indexBytes = builder.planned()->byteCount();
        baked[i].memory.index = builder.planned()->kind();
        workers.beginStage(shareAfter(1), builder.plannedEffort());
        if (extent == Extent::Fill && !workers.finish(builder.fill(workers)))
            return cancelledBake();
        baked[i].index = builder.take();
    }
    // Edits may yet make an index affordable for the others, with what is left.
    const auto without = static_cast<std::size_t>(std::ranges::count(baked, nullptr, &BakedIndex::index));
    for (BakedIndex& each : baked)
        each.budget = each.index ? each.budget : left / without;
    workers.beginStage(1, 0);
    if (workers.cancelled())
        return cancelledBake();
    return baked;
}

} // namespace navlib::detail
