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
    return withQuery(query, [&](NavlibQuery& q) {
        const NavlibRangeRequest& given = needSettings(request, "the request");
        int32_t& written = need(count, "the place for the count");
        needArray(cells, capacity, "the buffer");
        take(q.query.findRange({fromC(given.start), given.budget, headingFromC(given.start_heading),
                                copyIn(q.otherCells, given.blocked, given.blocked_count, "the blocked list")},
                               q.reached));
        std::ranges::transform(q.reached, needRoom(cells, capacity, q.reached.size(), "the buffer").begin(),
                               [](const ReachedCell& r) { return NavlibReachedCell{toC(r.cell), r.cost}; });
        written = countOf(q.reached);
    });
}

NavlibStatus navlib_field_create(NavlibField** field) {
    return guarded([&] {
        NavlibField*& created = need(field, "the place for the field");
        created = new NavlibField();
    });
}

void navlib_field_destroy(NavlibField* field) { delete field; }

NavlibStatus navlib_find_field(NavlibQuery* query, const NavlibFieldRequest* request, NavlibField* field) {
    return withQuery(query, [&](NavlibQuery& q) {
        const NavlibFieldRequest& given = needSettings(request, "the request");
        take(q.query.findField({copyIn(q.goals, given.sources, given.source_count, "the source list"),
                                needEnum(given.flow, Flow::FromSources, "the flow"), given.max_cost,
                                copyIn(q.otherCells, given.blocked, given.blocked_count, "the blocked list")},
                               need(field, "the field").field));
    });
}

NavlibStatus navlib_field_cost(const NavlibField* field, NavlibCell cell, double* cost) {
    return guarded(
        [&] { need(cost, "the place for the cost") = need(field, "the field").field.costAt(fromC(cell)); });
}

NavlibStatus navlib_field_next(const NavlibField* field, NavlibCell cell, bool* found, NavlibWaypoint* next) {
    return guarded([&] {
        const std::optional<Waypoint> step = need(field, "the field").field.next(fromC(cell));
        NavlibWaypoint& answer = need(next, "the place for the step");
        need(found, "the place for the answer") = step.has_value();
        if (step)
            answer = toC(*step);
    });
}

NavlibStatus navlib_field_copy(const NavlibField* field, float* costs, uint8_t* steps, int32_t capacity) {
    return guarded([&] {
        const Field& source = need(field, "the field").field;
        const std::size_t count = source.grid.cellCount();
        if (costs != nullptr)
            std::copy_n(source.costs.data(), count, needRoom(costs, capacity, count, "the buffer").data());
        if (steps != nullptr)
            std::copy_n(source.steps.data(), count, needRoom(steps, capacity, count, "the buffer").data());
    });
}
