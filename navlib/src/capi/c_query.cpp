#include "navlib/c/query.h"

#include "capi/handles.h"

using namespace navlib;
using namespace navlib::capi;

NavlibStatus navlib_query_create(const NavlibMap* map, const char* profile, NavlibQuery** query) {
    return guarded([&] {
        const NavMap& source = enter(map, "the map").map;
        NavlibQuery*& created = need(query, "the place for the query");
        created =
            new NavlibQuery{profile == nullptr ? Query(source) : take(Query::forProfile(source, profile)),
                            source.world().grid};
    });
}

void navlib_query_destroy(NavlibQuery* query) { delete query; }

NavlibStatus navlib_find_cost(NavlibQuery* query, NavlibCell start, NavlibCell goal, double* cost) {
    return withQuery(query, [&](NavlibQuery& q) {
        double& answer = need(cost, "the place for the cost");
        answer = q.query.findCost(fromC(start), fromC(goal));
    });
}

NavlibStatus navlib_find_costs(NavlibQuery* query, const NavlibCell* starts, int32_t start_count,
                               const NavlibCell* goals, int32_t goal_count, double* costs, int32_t capacity) {
    return withQuery(query, [&](NavlibQuery& q) {
        const auto from = copyIn(q.otherCells, starts, start_count, "the start list");
        const auto to = copyIn(q.goals, goals, goal_count, "the goal list");
        take(q.query.findCosts(from, to,
                               needRoom(costs, capacity, from.size() * to.size(), "the cost table")));
    });
}

NavlibStatus navlib_is_reachable(NavlibQuery* query, NavlibCell start, NavlibCell goal, bool* reachable) {
    return withQuery(query, [&](NavlibQuery& q) {
        bool& answer = need(reachable, "the place for the answer");
        answer = q.query.isReachable(fromC(start), fromC(goal));
    });
}

NavlibStatus navlib_has_line_of_sight(NavlibQuery* query, NavlibCell from, NavlibCell to, bool* clear) {
    return withQuery(query, [&](NavlibQuery& q) {
        need(clear, "the place for the answer") = q.query.hasLineOfSight(fromC(from), fromC(to));
    });
}

NavlibStatus navlib_nearest_open(NavlibQuery* query, NavlibCell cell, double max_distance, bool* found,
                                 NavlibCell* nearest) {
    return withQuery(query, [&](NavlibQuery& q) {
        NavlibCell& answer = need(nearest, "the place for the cell");
        const std::optional<Cell> open = take(q.query.nearestOpen(fromC(cell), max_distance));
        need(found, "the place for the answer") = open.has_value();
        if (open)
            answer = toC(*open);
    });
}

NavlibStatus navlib_inspect(NavlibQuery* query, NavlibRect area, NavlibCellInfo* cells, int32_t capacity) {
    return withQuery(query, [&](NavlibQuery& q) {
        if (area.width < 0 || area.height < 0)
            refuse("the area", "has a negative size");
        const auto room = needRoom(cells, capacity, fromC(area).area(), "the buffer");
        q.inspected.resize(room.size());
        take(q.query.inspect(fromC(area), q.inspected));
        std::ranges::transform(q.inspected, room.begin(), [](const CellInfo& info) {
            return NavlibCellInfo{info.cost,           info.clearance, info.region,
                                  info.separatorDepth, info.moves,     info.fits};
        });
    });
}
