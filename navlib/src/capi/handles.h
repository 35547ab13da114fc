#pragma once

#include "capi/convert.h"
#include "navlib/c/path.h"
#include "navlib/query.h"

#include <mutex>
#include <shared_mutex>

namespace navlib::capi {

class CallbackListener final : public SearchListener {
public:
    CallbackListener() = default;
    explicit CallbackListener(const NavlibPathRequest& request)
        : opened_(request.opened), expanded_(request.expanded), context_(request.context) {}

    /// Null if there is nobody to tell, which leaves the index free to answer.
    SearchListener* ifWanted() { return opened_ != nullptr || expanded_ != nullptr ? this : nullptr; }

    void opened(Cell cell, Cell parent, double g, double h) override {
        const CallbackScope scope;
        if (opened_ != nullptr)
            opened_(context_, toC(cell), toC(parent), g, h);
    }

    void expanded(Cell cell, double g) override {
        const CallbackScope scope;
        if (expanded_ != nullptr)
            expanded_(context_, toC(cell), g);
    }

private:
    NavlibOpened* opened_ = nullptr;
    NavlibExpanded* expanded_ = nullptr;
    void* context_ = nullptr;
};

/// For a map or a query, whose calls take locks.
template <class Handle> Handle& enter(Handle* handle, const char* what) {
    CallbackScope::refuseInside();
    return need(handle, what);
}

} // namespace navlib::capi

/// Each lock keeps readers of `map.world()` apart from `apply`, which takes both, in this order.
/// With one lock, a call that takes seconds would hold up a look at the revision in every frame.
struct NavlibMap {
    navlib::NavMap map;
    mutable std::shared_mutex slowCalls = {};
    mutable std::mutex quickCalls = {};
    /// By door: what `navlib_map_door` points to. `quickCalls` guards it.
    mutable std::map<int, std::vector<NavlibCell>> doorCells = {};
};

struct NavlibChanges {
    std::vector<navlib::Change> list;
};

struct NavlibField {
    navlib::Field field;
};

struct NavlibQuery {
    navlib::Query query;
    navlib::Grid grid;
    navlib::Path answer = {};
    navlib::capi::CallbackListener slicedListener = {};

    // Scratch, kept so that a warm call allocates nothing.
    std::vector<navlib::Cell> goals = {};
    std::vector<navlib::Cell> otherCells = {};
    navlib::Path given = {};
    std::vector<navlib::Waypoint> expanded = {};
    navlib::CostBreakdown breakdown = {};
    std::vector<navlib::ReachedCell> reached = {};
    std::vector<navlib::CellInfo> inspected = {};
};

namespace navlib::capi {

/// `guarded`, for an action that takes a quick look at the map's world.
template <class Action> NavlibStatus withWorld(const NavlibMap* map, const Action& action) noexcept {
    return guarded([&] {
        const std::scoped_lock lock(enter(map, "the map").quickCalls);
        action(map->map.world());
    });
}

/// `guarded`, for an action that goes through the whole world.
template <class Action> NavlibStatus withWorldForLong(const NavlibMap* map, const Action& action) noexcept {
    return guarded([&] {
        const std::shared_lock lock(enter(map, "the map").slowCalls);
        action(map->map.world());
    });
}

/// `guarded`, for an action on a query.
template <class Action> NavlibStatus withQuery(NavlibQuery* query, const Action& action) noexcept {
    return guarded([&] { action(enter(query, "the query")); });
}

} // namespace navlib::capi
