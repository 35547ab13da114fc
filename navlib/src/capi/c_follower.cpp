#include "navlib/c/follower.h"

#include "capi/handles.h"
#include "navlib/path_follower.h"

using namespace navlib;
using namespace navlib::capi;

struct NavlibFollower {
    PathFollower follower;
    std::vector<DoorState> doors; ///< Scratch.
};

namespace {

template <class Action> NavlibStatus withFollower(const NavlibFollower* follower, const Action& action) {
    return withHandle(follower, "the follower", action);
}

/// Runs `action(call, scratch)` once the follower, the query and the place for the answer are checked.
template <class Action>
NavlibStatus askFollower(NavlibFollower* follower, NavlibQuery* query, const void* answer,
                         const Action& action) {
    return withQuery(query, [&](Call& call, QueryScratch& s) {
        if (call.has(follower, "the follower") && call.has(answer, "the place for the answer"))
            action(call, s);
    });
}

void giveStatus(Call& call, const Result<PathStatus>& result, NavlibPathStatus* status) {
    if (call.accepts(result))
        *status = static_cast<NavlibPathStatus>(*result);
}

} // namespace

NavlibStatus navlib_follower_create(NavlibFollower** follower) {
    return guarded([&](Call& call) { call.create(follower); });
}

void navlib_follower_destroy(NavlibFollower* follower) { delete follower; }

NavlibStatus navlib_follower_follow(NavlibFollower* follower, NavlibQuery* query,
                                    const NavlibPathRequest* request, NavlibPathStatus* status) {
    return askFollower(follower, query, status, [&](Call& call, QueryScratch& s) {
        withRequest(call, s, request, [&](const PathRequest& converted) {
            giveStatus(call, follower->follower.follow(query->query, converted), status);
        });
    });
}

NavlibStatus navlib_follower_move_to(NavlibFollower* follower, NavlibCell cell) {
    return withFollower(follower, [&](Call&) { follower->follower.moveTo(fromC(cell)); });
}

NavlibStatus navlib_follower_set_doors(NavlibFollower* follower, const NavlibDoorState* doors,
                                       int32_t count) {
    return withFollower(follower, [&](Call& call) {
        if (const auto states = copyIn(call, follower->doors, doors, count, "the door list"); call.ok())
            follower->follower.setDoors(states);
    });
}

NavlibStatus navlib_follower_state(const NavlibFollower* follower, NavlibFollowerState* state) {
    return withFollower(follower, [&](Call& call) {
        const PathFollower& own = follower->follower;
        const std::optional<Waypoint> next = own.next();
        call.give(state, {.position = toC(own.position()),
                          .next = toC(next.value_or(Waypoint{own.position()})),
                          .status = static_cast<NavlibPathStatus>(own.path().status),
                          .goal = own.path().goal,
                          .cost = own.path().cost,
                          .has_next = next.has_value(),
                          .has_arrived = own.hasArrived()});
    });
}

NavlibStatus navlib_follower_ahead(const NavlibFollower* follower, NavlibWaypoint* points, int32_t capacity,
                                   int32_t* count) {
    return withFollower(follower, [&](Call& call) {
        copyOut(call, follower->follower.ahead(), points, capacity, count,
                [](Waypoint point) { return toC(point); });
    });
}

NavlibStatus navlib_follower_is_clear(NavlibFollower* follower, NavlibQuery* query, const NavlibCell* blocked,
                                      int32_t blocked_count, bool* clear) {
    return askFollower(follower, query, clear, [&](Call& call, QueryScratch& s) {
        if (const auto cells = copyIn(call, s.otherCells, blocked, blocked_count, "the blocked list");
            call.ok())
            *clear = follower->follower.isClear(query->query, cells);
    });
}

NavlibStatus navlib_follower_repair(NavlibFollower* follower, NavlibQuery* query, const NavlibCell* blocked,
                                    int32_t blocked_count, NavlibPathStatus* status) {
    return askFollower(follower, query, status, [&](Call& call, QueryScratch& s) {
        if (const auto cells = copyIn(call, s.otherCells, blocked, blocked_count, "the blocked list");
            call.ok())
            giveStatus(call, follower->follower.repair(query->query, cells), status);
    });
}
