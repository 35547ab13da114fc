#include "navlib/c/path.h"

#include "capi/handles.h"

using namespace navlib;
using namespace navlib::capi;

namespace {

static_assert(NAVLIB_MAX_TERRAINS == kMaxTerrains && NAVLIB_MAX_LAYERS == kMaxLayers);

const Path& pathFromC(NavlibQuery& q, const NavlibPath* given) {
    const NavlibPath& path = need(given, "the path");
    copyIn(q.given.points, path.points, path.count, "the path's buffer");
    if (!std::ranges::all_of(q.given.points, [&](Waypoint point) { return q.grid.contains(point.cell); }))
        refuse("the path", "leaves the grid");
    q.given.smoothed = path.smoothed;
    q.given.startHeading = headingFromC(path.start_heading);
    q.given.goalHeading = headingFromC(path.goal_heading);
    return q.given;
}

} // namespace

NavlibStatus navlib_expand_path(NavlibQuery* query, const NavlibPath* path, NavlibWaypoint* cells,
                                int32_t capacity, int32_t* count) {
    return withQuery(query, [&](NavlibQuery& q) {
        int32_t& written = need(count, "the place for the count");
        pathFromC(q, path).expand(q.expanded);
        std::ranges::transform(q.expanded, needRoom(cells, capacity, q.expanded.size(), "the buffer").begin(),
                               [](Waypoint point) { return toC(point); });
        written = countOf(q.expanded);
    });
}

NavlibStatus navlib_explain_path(NavlibQuery* query, const NavlibPath* path, NavlibBreakdown* breakdown,
                                 NavlibStepCost* steps, int32_t capacity) {
    return withQuery(query, [&](NavlibQuery& q) {
        NavlibBreakdown& out = need(breakdown, "the breakdown");
        take(q.query.explain(pathFromC(q, path), q.breakdown));
        const CostBreakdown& found = q.breakdown;
        if (steps != nullptr) {
            std::ranges::transform(
                found.steps, needRoom(steps, capacity, found.steps.size(), "the buffer").begin(),
                [](const StepCost& step) { return NavlibStepCost{toC(step.to), step.cost}; });
        }
        out = {};
        out.total = found.total;
        out.distance = found.sources.distance;
        out.adjustments = found.sources.adjustments;
        out.turns = found.sources.turns;
        out.links = found.sources.links;
        std::ranges::copy(found.sources.terrains, out.terrains);
        std::ranges::copy(found.sources.layers, out.layers);
        std::ranges::copy(found.exposure, out.exposure);
        out.step_count = countOf(found.steps);
    });
}
