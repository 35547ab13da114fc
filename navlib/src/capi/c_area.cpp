#include "navlib/c/area.h"

#include "capi/handles.h"

using namespace navlib;
using namespace navlib::capi;

static_assert(NAVLIB_STEP_NONE == Field::kNoStep && NAVLIB_STEP_BY_LINK == Field::kByLink &&
              NAVLIB_FLOW_FROM_SOURCES == static_cast<int>(Flow::FromSources));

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
    return request;
}

NavlibStatus navlib_find_range(NavlibQuery* query, const NavlibRangeRequest* request,
                               NavlibReachedCell* cells, int32_t capacity, int32_t* count) {
    return withQuery(query, [&](Call& call, QueryScratch& s) {
        if (!call.hasSettings(request, "the request"))
            return;
        const RangeRequest converted{
            fromC(request->start), request->budget, headingFromC(call, request->start_heading),
            copyIn(call, s.otherCells, request->blocked, request->blocked_count, "the blocked list")};
        if (call.has(count, "the place for the count") && call.hasArray(cells, capacity, "the buffer") &&
            call.accepts(query->query.findRange(converted, s.reached)))
            copyOut(call, s.reached, cells, capacity, count,
                    [](const ReachedCell& r) { return NavlibReachedCell{toC(r.cell), r.cost}; });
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
            copyIn(call, s.goals, request->sources, request->source_count, "the source list"),
            call.choice(request->flow, Flow::FromSources, "the flow"), request->max_cost,
            copyIn(call, s.otherCells, request->blocked, request->blocked_count, "the blocked list")};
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
