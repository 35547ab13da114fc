// The part of `Query` that answers for many cells at once.
#include "map/kept_field.h"
#include "map/query_data.h"

namespace navlib {

using namespace detail;

namespace {

Result<> checkFieldRequest(const SharedWorld& world, const FieldRequest& request) {
    NAVLIB_TRY(checkLimit(request.maxCost, "the cost limit"));
    if (request.flow > Flow::Flee)
        return invalid("the flow is unknown");
    if (!request.sourceCosts.empty() && request.sourceCosts.size() != request.sources.size())
        return invalid("there must be one source cost for each source, or none");
    if (!std::ranges::all_of(request.sourceCosts, [](double cost) { return std::abs(cost) <= 1e9; }))
        return invalid("a source cost must be from -1e9 to 1e9");
    if (const bool isInRange = request.fleeWeight >= 1 && request.fleeWeight <= 100; !isInRange)
        return invalid("the flee weight must be from 1 to 100");
    return checkDoorStates(world, request.doors);
}

/// Replaces `ids` by the cells where the agent fits.
std::span<const CellId> positionsOf(const Graph& graph, std::span<const Cell> cells,
                                    std::vector<CellId>& ids) {
    ids.clear();
    for (const Cell given : cells) {
        if (const Cell cell = graph.embedding().toPlane(given); graph.fits(cell))
            ids.push_back(graph.layout().idOf(cell));
    }
    return ids;
}

} // namespace

Result<> Query::findRange(const RangeRequest& request, std::vector<ReachedCell>& cells) {
    const Call call(*data_);
    NAVLIB_TRY(checkLimit(request.budget, "the budget"));
    NAVLIB_TRY(checkHeading(call.world().grid, request.startHeading));
    NAVLIB_TRY(checkCell(call.world().grid, request.start, "the start"));
    NAVLIB_TRY(checkDoorStates(call.world(), request.doors));
    call.startSearch(call->range.obstacles(call.graph().embedding(), request),
                     call->translator.toPlane(request.start), request.doors, request.cutsPastBlocked);
    call->range.find(request, call->translator.othersToPlane(request.allies), cells);
    return {};
}

PathStatus Query::pathInRange(Cell cell, Path& path) {
    const Call call(*data_);
    call->range.trace(call->translator.toPlane(cell), path);
    call->translator.toGrid(path);
    return path.status;
}

Result<> Query::findField(const FieldRequest& request, Field& field) {
    const Call call(*data_);
    NAVLIB_TRY(checkFieldRequest(call.world(), request));
    // A copy of the field shares what is kept, and still needs it as it is.
    if (!request.repair || request.flow == Flow::Flee)
        field.kept = nullptr;
    else if (field.kept.use_count() != 1 || !field.kept->serves(call->map, call.graph().profile()))
        field.kept = std::make_shared<KeptField>(call->map, call.graph());
    FieldFlood& flood = field.kept ? field.kept->flood : call->fieldFlood;
    if (request.flow == Flow::Flee) {
        call.startSearch({}, {}, request.doors); // Units move, and so give no shelter.
        flood.fill(call->view, request, field);
        call.startSearch(request.blocked, {}, request.doors, request.cutsPastBlocked);
        flood.flee(request.fleeWeight, field);
    } else {
        call.bind(request.blocked, call->translator.goalsToPlane(request.sources), request.doors,
                  request.cutsPastBlocked);
        if (field.kept)
            field.kept->update(call->view, request, call.revision(), call->changes, field);
        else
            flood.fill(call->view, request, field);
    }
    const std::span<const Cell> units = request.flow == Flow::FromSources ? ListRef<Cell>() : request.blocked;
    (field.kept ? field.kept->units : call->unitSteps)
        .add(call->view, call->doors, flood, request, call->translator.othersToPlane(units), field);
    return {};
}

Result<std::optional<Cell>> Query::randomReachable(Cell start, std::uint64_t seed, double maxCost) {
    NAVLIB_TRY(checkLimit(maxCost, "the cost limit"));
    const Call call(*data_);
    call.startSearch();
    start = call->translator.toPlane(start);
    if (!call->view.fits(start))
        return std::optional<Cell>();
    return std::optional(call.graph().embedding().toGrid(
        pickReachable(call->view, call->search, call->finder, start, seed, maxCost)));
}

bool Query::wouldCutOff(std::span<const Cell> starts, std::span<const Cell> goals,
                        std::span<const Cell> walls) {
    const Call call(*data_);
    call.startSearch();
    const auto reachesGoal = [&call](CellId start) {
        const Layout& layout = call.graph().layout();
        return std::ranges::any_of(call->goalIds, [&](CellId goal) {
            return call->finder.isReachable(layout.cellOf(start), layout.cellOf(goal));
        });
    };
    return call->cutFinder.cutsOff(call.graph(), positionsOf(call.graph(), starts, call->startIds),
                                   positionsOf(call.graph(), goals, call->goalIds),
                                   call->translator.othersToPlane(walls), reachesGoal);
}

void Query::findMustPass(std::span<const Cell> starts, std::span<const Cell> goals,
                         std::vector<Cell>& cells) {
    const Call call(*data_);
    call.startSearch();
    const Graph& graph = call.graph();
    const std::span<const CellId> found = call->mustPass.find(
        graph, positionsOf(graph, starts, call->startIds), positionsOf(graph, goals, call->goalIds));
    cells.clear();
    for (const CellId id : found)
        cells.push_back(graph.embedding().toGrid(graph.layout().cellOf(id)));
    const auto order = [](Cell cell) { return std::tuple(cell.floor, cell.y, cell.x); };
    std::ranges::sort(cells, {}, order);
    for (const std::span<const Cell> ends : {starts, goals}) {
        for (const Cell end : ends) {
            const auto same = std::ranges::equal_range(cells, order(end), {}, order);
            cells.erase(same.begin(), same.end());
        }
    }
}

} // namespace navlib
