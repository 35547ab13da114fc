#include "navlib/c/area.h"

#include "capi/handles.h"

using namespace navlib;
using namespace navlib::capi;

static_assert(NAVLIB_STEP_NONE == Field::kNoStep && NAVLIB_STEP_BY_LINK == Field::kByLink &&
              NAVLIB_FLOW_FLEE == static_cast<int>(Flow::Flee));

NavlibRangeRequest navlib_default_range_request() {
    NavlibRangeRequest request{};
    request.struct_size = sizeof request;
    request.start_heading = NAVLIB_NONE;
    return request;
}

NavlibFieldRequest navlib_default_field_request() {
    NavlibFieldRequest request{};
    request.struct_size = sizeof request;
    request.max_cost = kUnreachable;
    request.flee_weight = FieldRequest().fleeWeight;
    return request;
}

NavlibStatus navlib_find_range(NavlibQuery* query, const NavlibRangeRequest* request,
                               NavlibReachedCell* cells, int32_t capacity, int32_t* count) {
    return withQuery(query, [&](Call& call, QueryScratch& s) {
        if (!call.hasSettings(request, "the request"))
            return;
        const RangeRequest converted{
            .start = fromC(request->start),
            .budget = request->budget,
            .startHeading = headingFromC(call, request->start_heading),
            .blocked =
                copyIn(call, s.otherCells, request->blocked, request->blocked_count, "the blocked list"),
            .cutsPastBlocked = request->cuts_past_blocked,
            .doors = copyIn(call, s.doors, request->doors, request->door_count, "the door list"),
            .allies = copyIn(call, s.goals, request->allies, request->ally_count, "the ally list")};
        if (call.has(count, "the place for the count") && call.hasArray(cells, capacity, "the buffer") &&
            call.accepts(query->query.findRange(converted, s.reached)))
            copyOut(call, s.reached, cells, capacity, count,
                    [](const ReachedCell& r) { return NavlibReachedCell{toC(r.cell), r.cost}; });
    });
}

NavlibStatus navlib_random_reachable(NavlibQuery* query, NavlibCell start, uint64_t seed, double max_cost,
                                     bool* found, NavlibCell* cell) {
    return withHandle(query, "the query", [&](Call& call) {
        if (const auto picked = query->query.randomReachable(fromC(start), seed, max_cost);
            call.accepts(picked))
            giveOptional(call, *picked, found, cell);
    });
}

NavlibStatus navlib_would_cut_off(NavlibQuery* query, const NavlibCell* starts, int32_t start_count,
                                  const NavlibCell* goals, int32_t goal_count, const NavlibCell* walls,
                                  int32_t wall_count, bool* cuts) {
    return withQuery(query, [&](Call& call, QueryScratch& s) {
        const auto from = copyIn(call, s.starts, starts, start_count, "the start list");
        const auto to = copyIn(call, s.goals, goals, goal_count, "the goal list");
        const auto built = copyIn(call, s.otherCells, walls, wall_count, "the wall list");
        if (call.has(cuts, "the place for the answer"))
            *cuts = query->query.wouldCutOff(from, to, built);
    });
}

NavlibStatus navlib_find_must_pass(NavlibQuery* query, const NavlibCell* starts, int32_t start_count,
                                   const NavlibCell* goals, int32_t goal_count, NavlibCell* cells,
                                   int32_t capacity, int32_t* count) {
    return withQuery(query, [&](Call& call, QueryScratch& s) {
        const auto from = copyIn(call, s.starts, starts, start_count, "the start list");
        const auto to = copyIn(call, s.goals, goals, goal_count, "the goal list");
        if (call.ok())
            query->query.findMustPass(from, to, s.found);
        copyOut(call, s.found, cells, capacity, count);
    });
}

NavlibStatus navlib_field_create(NavlibField** field) {
    return guarded([&](Call& call) { call.create(field); });
}

void navlib_field_destroy(NavlibField* field) { delete field; }

NavlibStatus navlib_find_field(NavlibQuery* query, const NavlibFieldRequest* request, NavlibField* field) {
    return withQuery(query, [&](Call& call, QueryScratch& s) {
        if (!call.hasSettings(request, "the request"))
            return;
        const FieldRequest converted{
            .sources = copyIn(call, s.goals, request->sources, request->source_count, "the source list"),
            .flow = call.choice(request->flow, Flow::Flee, "the flow"),
            .maxCost = request->max_cost,
            .blocked =
                copyIn(call, s.otherCells, request->blocked, request->blocked_count, "the blocked list"),
            .cutsPastBlocked = request->cuts_past_blocked,
            .doors = copyIn(call, s.doors, request->doors, request->door_count, "the door list"),
            .sourceCosts =
                call.array(request->source_costs,
                           request->source_costs == nullptr ? 0 : request->source_count, "the source costs"),
            .fleeWeight = request->flee_weight,
            .repair = request->repair};
        if (call.has(field, "the field"))
            call.accepts(query->query.findField(converted, field->field));
    });
}

NavlibStatus navlib_field_cost(const NavlibField* field, NavlibCell cell, double* cost) {
    return withHandle(field, "the field",
                      [&](Call& call) { call.give(cost, field->field.costAt(fromC(cell))); });
}

NavlibStatus navlib_field_next(const NavlibField* field, NavlibCell cell, bool* found, NavlibWaypoint* next) {
    return withHandle(field, "the field",
                      [&](Call& call) { giveOptional(call, field->field.next(fromC(cell)), found, next); });
}

NavlibStatus navlib_field_copy(const NavlibField* field, float* costs, uint8_t* steps, int32_t capacity) {
    return withHandle(field, "the field", [&](Call& call) {
        const Field& source = field->field;
        const std::size_t count = source.grid.cellCount();
        if (costs != nullptr && call.hasRoom(costs, capacity, count, "the buffer"))
            std::copy_n(source.costs.data(), count, costs);
        if (steps != nullptr && call.hasRoom(steps, capacity, count, "the buffer"))
            std::copy_n(source.steps.data(), count, steps);
    });
}
