#include "navlib/c/query.h"

#include "capi/handles.h"

using namespace navlib;
using namespace navlib::capi;

namespace {

/// Gives what a method of the query says of two cells.
template <class Answer>
NavlibStatus askOfPair(NavlibQuery* query, Answer (Query::*ask)(Cell, Cell), NavlibCell from, NavlibCell to,
                       Answer* answer) {
    return withHandle(query, "the query", [&](Call& call) {
        if (call.has(answer, "the place for the answer"))
            *answer = (query->query.*ask)(fromC(from), fromC(to));
    });
}

} // namespace

NavlibStatus navlib_query_create(const NavlibMap* map, const char* profile, NavlibQuery** query) {
    return withHandle(map, "the map", [&](Call& call) {
        Result<Query> made =
            profile == nullptr ? Query::forProfile(map->map, 0) : Query::forProfile(map->map, profile);
        if (call.accepts(made))
            call.create(query, *std::move(made), map->map.world().grid);
    });
}

void navlib_query_destroy(NavlibQuery* query) { delete query; }

NavlibStatus navlib_find_cost(NavlibQuery* query, NavlibCell start, NavlibCell goal, double* cost) {
    return askOfPair(query, &Query::findCost, start, goal, cost);
}

NavlibStatus navlib_find_costs(NavlibQuery* query, const NavlibCell* starts, int32_t start_count,
                               const NavlibCell* goals, int32_t goal_count, double* costs, int32_t capacity) {
    return withQuery(query, [&](Call& call, QueryScratch& s) {
        const auto from = copyIn(call, s.otherCells, starts, start_count, "the start list");
        const auto to = copyIn(call, s.goals, goals, goal_count, "the goal list");
        if (const std::size_t count = from.size() * to.size();
            call.hasRoom(costs, capacity, count, "the cost table"))
            call.accepts(query->query.findCosts(from, to, {costs, count}));
    });
}

NavlibStatus navlib_is_reachable(NavlibQuery* query, NavlibCell start, NavlibCell goal, bool* reachable) {
    return askOfPair(query, &Query::isReachable, start, goal, reachable);
}

NavlibStatus navlib_has_line_of_sight(NavlibQuery* query, NavlibCell from, NavlibCell to, bool* clear) {
    return askOfPair(query, &Query::hasLineOfSight, from, to, clear);
}

NavlibStatus navlib_can_see(NavlibQuery* query, NavlibCell from, NavlibCell to, bool* sees) {
    return askOfPair(query, &Query::canSee, from, to, sees);
}

NavlibStatus navlib_find_view(NavlibQuery* query, NavlibCell viewer, double radius, NavlibCell* cells,
                              int32_t capacity, int32_t* count) {
    return withQuery(query, [&](Call& call, QueryScratch& s) {
        if (call.accepts(query->query.findView(fromC(viewer), radius, s.found)))
            copyOut(call, s.found, cells, capacity, count);
    });
}

NavlibStatus navlib_cast_ray(NavlibQuery* query, NavlibPoint from, NavlibPoint to, int32_t floor, bool* found,
                             NavlibRayHit* hit) {
    return withHandle(query, "the query", [&](Call& call) {
        if (const auto first = query->query.castRay(fromC(from), fromC(to), floor); call.accepts(first))
            giveOptional(call, *first, found, hit);
    });
}

NavlibStatus navlib_slide(NavlibQuery* query, NavlibPoint from, NavlibPoint to, double radius, int32_t floor,
                          NavlibPoint* end) {
    return withHandle(query, "the query", [&](Call& call) {
        if (const auto slid = query->query.slide({fromC(from), fromC(to), radius, floor}); call.accepts(slid))
            call.give(end, toC(*slid));
    });
}

NavlibStatus navlib_nearest_open(NavlibQuery* query, NavlibCell cell, double max_distance, bool* found,
                                 NavlibCell* nearest) {
    return withHandle(query, "the query", [&](Call& call) {
        if (const auto open = query->query.nearestOpen(fromC(cell), max_distance); call.accepts(open))
            giveOptional(call, *open, found, nearest);
    });
}

NavlibStatus navlib_inspect(NavlibQuery* query, NavlibRect area, NavlibCellInfo* cells, int32_t capacity) {
    return withQuery(query, [&](Call& call, QueryScratch& s) {
        if (area.width < 0 || area.height < 0)
            call.refuse("the area", "has a negative size");
        if (!call.hasRoom(cells, capacity, fromC(area).area(), "the buffer"))
            return;
        s.inspected.resize(fromC(area).area());
        if (!call.accepts(query->query.inspect(fromC(area), s.inspected, area.floor)))
            return;
        std::ranges::transform(s.inspected, cells, [](const CellInfo& info) {
            return NavlibCellInfo{info.cost,           info.clearance, info.region,
                                  info.separatorDepth, info.moves,     info.fits};
        });
    });
}
