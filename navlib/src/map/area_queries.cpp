// The part of `Query` that answers for many cells at once.
#include "map/query_data.h"

namespace navlib {

using namespace detail;

Result<> Query::findRange(const RangeRequest& request, std::vector<ReachedCell>& cells) {
    const Call call(*data_);
    NAVLIB_TRY(checkLimit(request.budget, "the budget"));
    NAVLIB_TRY(checkHeading(call.world().grid, request.startHeading));
    NAVLIB_TRY(checkCells(call.world().grid, {&request.start, 1}, "the start"));
    NAVLIB_TRY(checkCells(call.world().grid, request.blocked, "the blocked cell"));
    const Embedding& embedding = call.graph().embedding();
    const Cell start = embedding.toPlane(request.start);
    call.startSearch(request.blocked, start);
    cells.clear();
    if (!call->view.fits(start))
        return {};
    floodFrom(call->search, start, embedding.toPlane(request.startHeading), [&](Cell cell, double cost) {
        if (cost <= inclusive(request.budget))
            cells.push_back({embedding.toGrid(cell), cost});
        return cost <= inclusive(request.budget);
    });
    return {};
}

Result<> Query::findField(const FieldRequest& request, Field& field) {
    const Call call(*data_);
    const Grid& grid = call.world().grid;
    NAVLIB_TRY(checkLimit(request.maxCost, "the cost limit"));
    NAVLIB_TRY(checkCells(grid, request.sources, "the source"));
    NAVLIB_TRY(checkCells(grid, request.blocked, "the blocked cell"));
    if (request.flow > Flow::FromSources)
        return invalid("the flow is unknown");
    call.startSearch(request.blocked);
    call->fieldFlood.fill(request, field);
    return {};
}

} // namespace navlib
