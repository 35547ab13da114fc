#include "navlib/c/path.h"

#include "capi/handles.h"

using namespace navlib;
using namespace navlib::capi;

namespace {

static_assert(NAVLIB_MAX_TERRAINS == kMaxTerrains && NAVLIB_MAX_LAYERS == kMaxLayers);

bool readPath(Call& call, const NavlibPath* given, const Grid& grid, Path& path) {
    if (!call.has(given, "the path"))
        return false;
    copyIn(call, path.points, given->points, given->count, "the path's buffer");
    if (!std::ranges::all_of(path.points, [&](Waypoint point) { return grid.contains(point.cell); }))
        call.refuse("the path", "leaves the grid");
    path.smoothed = given->smoothed;
    path.startHeading = headingFromC(call, given->start_heading);
    path.goalHeading = headingFromC(call, given->goal_heading);
    path.shape = grid.shape;
    return call.ok();
}

} // namespace

NavlibStatus navlib_expand_path(NavlibQuery* query, const NavlibPath* path, NavlibWaypoint* cells,
                                int32_t capacity, int32_t* count) {
    return withQuery(query, [&](Call& call, QueryScratch& s) {
        if (!readPath(call, path, query->grid, s.given))
            return;
        s.given.expand(s.expanded);
        copyOut(call, s.expanded, cells, capacity, count, [](Waypoint point) { return toC(point); });
    });
}

NavlibStatus navlib_explain_path(NavlibQuery* query, const NavlibPath* path, NavlibBreakdown* breakdown,
                                 NavlibStepCost* steps, int32_t capacity) {
    return navlib_explain_path_with_doors(query, path, nullptr, 0, breakdown, steps, capacity);
}

NavlibStatus navlib_explain_path_with_doors(NavlibQuery* query, const NavlibPath* path,
                                            const NavlibDoorState* doors, int32_t door_count,
                                            NavlibBreakdown* breakdown, NavlibStepCost* steps,
                                            int32_t capacity) {
    return withQuery(query, [&](Call& call, QueryScratch& s) {
        const auto states = copyIn(call, s.doors, doors, door_count, "the door list");
        if (!call.has(breakdown, "the breakdown") || !readPath(call, path, query->grid, s.given) ||
            !call.accepts(query->query.explain(s.given, s.breakdown, states)))
            return;
        const CostBreakdown& found = s.breakdown;
        NavlibBreakdown& out = *breakdown;
        if (steps != nullptr)
            copyOut(call, found.steps, steps, capacity, &out.step_count,
                    [](const StepCost& step) { return NavlibStepCost{toC(step.to), step.cost}; });
        if (!call.ok())
            return;
        out = {};
        out.total = found.total;
        out.distance = found.sources.distance;
        out.adjustments = found.sources.adjustments;
        out.turns = found.sources.turns;
        out.links = found.sources.links;
        out.near_walls = found.sources.nearWalls;
        std::ranges::copy(found.sources.terrains, out.terrains);
        std::ranges::copy(found.sources.layers, out.layers);
        std::ranges::copy(found.exposure, out.exposure);
        out.step_count = countOf(found.steps);
    });
}
