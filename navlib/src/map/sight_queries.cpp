// The part of `Query` that follows straight lines: sight, shots and sliding bodies.
#include "map/query_data.h"
#include "search/ray.h"

namespace navlib {

using namespace detail;

namespace {

Result<> checkMove(Point from, Point to) {
    return std::isfinite(lengthOf(minus(to, from))) ? Result<>()
                                                    : invalid("a position is not a finite number");
}

} // namespace

bool Query::canSee(Cell from, Cell to) { return Call(*data_).sight().sees(from, to); }

Result<> Query::findView(Cell viewer, double radius, std::vector<Cell>& cells) {
    const Call call(*data_);
    NAVLIB_TRY(checkLimit(radius, "the radius"));
    NAVLIB_TRY(checkCell(call.world().grid, viewer, "the viewer"));
    call->shadowCaster.findView(call.sight(), viewer, radius, cells);
    return {};
}

Result<std::optional<RayHit>> Query::castRay(Point from, Point to, int floor) {
    const Call call(*data_);
    const Grid& grid = call.world().grid;
    NAVLIB_TRY(checkMove(from, to));
    NAVLIB_TRY(checkCell(grid, grid.cellAt(from, floor), "the ray's start"));
    return firstHit(call.sight(), from, to, floor);
}

Result<Point> Query::slide(const SlideRequest& request) {
    const Call call(*data_);
    const double unit = call->slider.unit();
    NAVLIB_TRY(checkMove(request.from, request.to));
    NAVLIB_TRY(checkLimit(request.radius, "the radius"));
    NAVLIB_TRY(checkIndex(request.floor, static_cast<std::size_t>(call.world().grid.floors), "floor"));
    if (request.radius > Slider::kMaxRadius * unit)
        return invalid("the radius is more than 8 cells");
    if (lengthOf(minus(request.to, request.from)) > Slider::kMaxLength * unit)
        return invalid("the move is longer than 100000 cells");
    return call->slider.slide(call.graph(), request);
}

} // namespace navlib
