#include "navlib/c/batch.h"

#include "capi/handles.h"

#include <limits>

using namespace navlib;
using namespace navlib::capi;

namespace {

template <class Given, class Answer, class Convert>
NavlibStatus convertEach(const NavlibGrid& given, const Given* items, int32_t count, Answer* answers,
                         int32_t capacity, const Convert& convert) {
    return guarded([&](Call& call) {
        const Grid grid = fromC(call, given);
        const std::span<const Given> list = call.array(items, count, "the list");
        if (call.hasRoom(answers, capacity, list.size(), "the buffer"))
            std::ranges::transform(list, answers,
                                   [&](Given item) { return toC(convert(grid, fromC(item))); });
    });
}

} // namespace

NavlibStatus navlib_find_paths(NavlibQuery* query, const NavlibPathRequest* request, const NavlibCell* starts,
                               int32_t start_count, const NavlibCell* goals, int32_t goal_count,
                               NavlibPathSummary* paths, int32_t capacity) {
    return withQuery(query, [&](Call& call, QueryScratch& s) {
        PathRequest each = requestFromC(call, s, request);
        const auto from = call.array(starts, start_count, "the start list");
        const auto to = call.array(goals, goal_count, "the goal list");
        const std::size_t count = from.size() == 1 ? to.size() : from.size();
        if (to.size() != 1 && to.size() != count)
            call.refuse("the goal list",
                        "must be as long as the start list, unless one of them has one cell");
        if (call.ok() && (request->goal_kind != NAVLIB_GOAL_CELL || request->start_count != 0))
            call.refuse("the request", "must have no goals or starts of its own");
        if (!call.hasRoom(paths, capacity, count, "the buffer"))
            return;
        CallbackListener listener(*request);
        each.listener = listener.ifWanted();
        s.batchPoints.clear();
        for (std::size_t i = 0; i < count; ++i) {
            each.start = fromC(from[i % from.size()]);
            each.goal = fromC(to[i % to.size()]);
            // Only the request can be at fault, so an error comes before the first answer is written.
            if (!call.accepts(query->query.findPath(each, s.batchPath)))
                return;
            const Path& found = s.batchPath;
            if (s.batchPoints.size() + found.points.size() > std::numeric_limits<int32_t>::max())
                return call.fail(NAVLIB_ERROR_LIMIT_EXCEEDED, "the paths have too many points");
            paths[i] = {static_cast<NavlibPathStatus>(found.status), countOf(s.batchPoints),
                        countOf(found.points), found.hasPoints() ? found.cost : kUnreachable};
            s.batchPoints.insert(s.batchPoints.end(), found.points.begin(), found.points.end());
        }
    });
}

NavlibStatus navlib_copy_last_paths(NavlibQuery* query, NavlibWaypoint* points, int32_t capacity) {
    return withQuery(query, [&](Call& call, QueryScratch& s) {
        if (call.hasRoom(points, capacity, s.batchPoints.size(), "the buffer"))
            std::ranges::transform(s.batchPoints, points, [](Waypoint point) { return toC(point); });
    });
}

NavlibStatus navlib_cells_at(NavlibGrid grid, const NavlibPoint* positions, int32_t count, NavlibCell* cells,
                             int32_t capacity) {
    return convertEach(grid, positions, count, cells, capacity,
                       [](const Grid& on, Point position) { return on.cellAt(position); });
}

NavlibStatus navlib_centres_of(NavlibGrid grid, const NavlibCell* cells, int32_t count, NavlibPoint* centres,
                               int32_t capacity) {
    return convertEach(grid, cells, count, centres, capacity,
                       [](const Grid& on, Cell cell) { return on.centreOf(cell); });
}
