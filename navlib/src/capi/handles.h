#pragma once

#include "capi/convert.h"
#include "navlib/c/path.h"
#include "navlib/query.h"

#include <memory>

namespace navlib::capi {

class CallbackListener final : public SearchListener {
public:
    CallbackListener() = default;
    explicit CallbackListener(const NavlibPathRequest& request)
        : opened_(request.opened), expanded_(request.expanded), context_(request.context) {}

    /// Null if there is nobody to tell, which leaves the index free to answer.
    SearchListener* ifWanted() { return opened_ != nullptr || expanded_ != nullptr ? this : nullptr; }

    void opened(Cell cell, Cell parent, double g, double h) override {
        if (opened_ != nullptr)
            opened_(context_, toC(cell), toC(parent), g, h);
    }

    void expanded(Cell cell, double g) override {
        if (expanded_ != nullptr)
            expanded_(context_, toC(cell), g);
    }

private:
    NavlibOpened* opened_ = nullptr;
    NavlibExpanded* expanded_ = nullptr;
    void* context_ = nullptr;
};

/// The C++ forms of what a query is given and gives, kept so that a warm call allocates nothing.
struct QueryScratch {
    Path answer;
    CallbackListener slicedListener;
    std::string tag;
    std::vector<Cell> goals;
    std::vector<Cell> otherCells;
    std::vector<Cell> starts;
    std::vector<DoorState> doors;
    Path given;
    std::vector<Waypoint> expanded;
    CostBreakdown breakdown;
    std::vector<ReachedCell> reached;
    std::vector<Cell> found;
    std::vector<CellInfo> inspected;
    Path batchPath;
    std::vector<Waypoint> batchPoints;

    bool busy = false;
    std::unique_ptr<QueryScratch> inner; ///< Serves calls from inside a predicate or a listener.

    QueryScratch& idle() {
        if (busy && !inner)
            inner = std::make_unique<QueryScratch>();
        return busy ? inner->idle() : *this;
    }
};

} // namespace navlib::capi

struct NavlibMap {
    navlib::NavMap map;
};

struct NavlibChanges {
    std::vector<navlib::Change> list;
};

struct NavlibPreparedChange {
    navlib::PreparedChange change;
};

struct NavlibField {
    navlib::Field field;
};

struct NavlibQuery {
    navlib::Query query;
    navlib::Grid grid;
    navlib::capi::QueryScratch scratch = {};
};

namespace navlib::capi {

/// Without its listener. It points into the scratch, and into the given request's lists.
PathRequest requestFromC(Call& call, QueryScratch& s, const NavlibPathRequest* given);

/// Runs `action(request)` with the request and its listener, unless a check fails.
template <class Action>
void withRequest(Call& call, QueryScratch& s, const NavlibPathRequest* given, const Action& action) {
    PathRequest request = requestFromC(call, s, given);
    if (!call.ok())
        return;
    CallbackListener listener(*given);
    request.listener = listener.ifWanted();
    action(request);
}

/// `guarded`, for `action(call, scratch)` on a query, with scratch that no other call is using.
template <class Action> NavlibStatus withQuery(NavlibQuery* query, const Action& action) noexcept {
    QueryScratch* taken = nullptr;
    const NavlibStatus status = guarded([&](Call& call) {
        if (!call.has(query, "the query"))
            return;
        taken = &query->scratch.idle();
        taken->busy = true;
        action(call, *taken);
    });
    if (taken != nullptr)
        taken->busy = false;
    return status;
}

/// `guarded`, for `action(call)` on any other handle.
template <class Handle, class Action>
NavlibStatus withHandle(Handle* handle, const char* what, const Action& action) noexcept {
    return guarded([&](Call& call) {
        if (call.has(handle, what))
            action(call);
    });
}

} // namespace navlib::capi
