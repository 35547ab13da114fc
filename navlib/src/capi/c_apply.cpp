#include "navlib/c/changes.h"

#include "capi/handles.h"

using namespace navlib;
using namespace navlib::capi;

static_assert(NAVLIB_DEFAULT_WORK == kDefaultWork);

NavlibStatus navlib_map_apply(NavlibMap* map, const NavlibChanges* changes) {
    return withHandle(map, "the map", [&](Call& call) {
        if (call.has(changes, "the change list"))
            call.accepts(map->map.apply(changes->list));
    });
}

NavlibStatus navlib_map_catch_up(NavlibMap* map, int32_t work, bool* caught_up) {
    return withHandle(map, "the map", [&](Call& call) {
        if (!call.has(caught_up, "the place for the answer"))
            return;
        if (const Result<IndexState> state = map->map.catchUp(work); call.accepts(state))
            *caught_up = *state == IndexState::Current;
    });
}

NavlibStatus navlib_map_prepare(const NavlibMap* map, const NavlibChanges* changes,
                                NavlibPreparedChange** prepared) {
    return withHandle(map, "the map", [&](Call& call) {
        if (!call.has(changes, "the change list"))
            return;
        if (Result<PreparedChange> change = map->map.prepare(changes->list); call.accepts(change))
            call.create(prepared, *std::move(change));
    });
}

NavlibStatus navlib_prepared_change_advance(NavlibPreparedChange* prepared, int32_t work, bool* ready) {
    return withHandle(prepared, "the prepared change", [&](Call& call) {
        if (work < 0)
            call.refuse("the work", "must be 0 or more");
        if (call.has(ready, "the place for the answer"))
            *ready = prepared->change.advance(work);
    });
}

NavlibStatus navlib_map_publish(NavlibMap* map, NavlibPreparedChange* prepared) {
    return withHandle(map, "the map", [&](Call& call) {
        if (call.has(prepared, "the prepared change"))
            call.accepts(map->map.publish(std::move(prepared->change)));
    });
}

void navlib_prepared_change_destroy(NavlibPreparedChange* prepared) { delete prepared; }
