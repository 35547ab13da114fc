#include "navlib/c/path.h"

#include "capi/handles.h"

#include <utility>

using namespace navlib;
using namespace navlib::capi;

namespace {

static_assert(NAVLIB_PATH_WORLD_CHANGED == static_cast<int>(PathStatus::WorldChanged) &&
              NAVLIB_ENGINE_ASTAR == static_cast<int>(Engine::AStar) &&
              NAVLIB_STRATEGY_RANDOM == static_cast<int>(Strategy::Kind::Random) &&
              NAVLIB_HEURISTIC_ZERO == static_cast<int>(Heuristic::Zero) && NAVLIB_NONE == kNoLink);

Goal goalFromC(NavlibQuery& q, const NavlibPathRequest& request) {
    switch (request.goal_kind) {
    case NAVLIB_GOAL_CELL:
        if (request.goal_count != 0 || request.goal_tag != nullptr || request.is_goal != nullptr)
            refuse("goal_kind", "must be set for a list, a tag or a predicate");
        return fromC(request.goal);
    case NAVLIB_GOAL_LIST:
        return copyIn(q.goals, request.goals, request.goal_count, "the goal list");
    case NAVLIB_GOAL_TAG:
        return Tag{needText(request.goal_tag, "the tag")};
    case NAVLIB_GOAL_PREDICATE:
        return [isGoal = &need(request.is_goal, "the predicate"), context = request.context](Cell cell) {
            const CallbackScope scope;
            return isGoal(context, toC(cell));
        };
    default:
        refuse("goal_kind", "is not one of its constants");
    }
}

PathRequest requestFromC(NavlibQuery& q, const NavlibPathRequest& request) {
    return {.start = fromC(request.start),
            .goal = goalFromC(q, request),
            .radius = request.radius,
            .startHeading = headingFromC(request.start_heading),
            .goalHeading = headingFromC(request.goal_heading),
            .allowPartial = request.allow_partial,
            .smooth = request.smooth,
            .blocked = copyIn(q.otherCells, request.blocked, request.blocked_count, "the blocked list"),
            .engine = needEnum(request.engine, Engine::AStar, "the engine"),
            .strategy = {needEnum(request.strategy, Strategy::Kind::Random, "the strategy"), request.weight,
                         request.seed},
            .heuristic = optionalEnum(request.heuristic, Heuristic::Zero, "the heuristic")};
}

/// Checks the caller's path, runs `search`, and copies the query's answer out.
template <class Run> NavlibStatus answerWith(NavlibQuery* query, NavlibPath* path, const Run& search) {
    return withQuery(query, [&](NavlibQuery& q) {
        NavlibPath& out = need(path, "the path");
        needArray(out.points, out.capacity, "the path's buffer");
        search(q);
        const Path& found = q.answer;
        std::ranges::transform(
            found.points,
            needRoom(out.points, out.capacity, found.points.size(), "the path's buffer").begin(),
            [](Waypoint point) { return toC(point); });
        out = {.points = out.points,
               .capacity = out.capacity,
               .count = countOf(found.points),
               .status = static_cast<NavlibPathStatus>(found.status),
               .goal = found.goal,
               .cost = found.cost,
               .expansions = found.expansions,
               .start_heading = toC(found.startHeading),
               .goal_heading = toC(found.goalHeading),
               .optimal = found.optimal,
               .smoothed = found.smoothed,
               .used_index = found.usedIndex};
    });
}

} // namespace

NavlibPathRequest navlib_default_path_request() {
    NavlibPathRequest request{};
    request.struct_size = sizeof request;
    request.start_heading = request.goal_heading = request.heuristic = NAVLIB_NONE;
    request.weight = 1;
    return request;
}

const char* navlib_path_status_name(NavlibPathStatus status) {
    if (status < 0 || status > NAVLIB_PATH_WORLD_CHANGED)
        return "unknown";
    return nameOf(static_cast<PathStatus>(status)).data(); // The names are literals, and so end in a 0.
}

NavlibStatus navlib_can_overestimate(NavlibHeuristic heuristic, NavlibMoves moves, NavlibMetric metric,
                                     bool* can) {
    return guarded([&] {
        need(can, "the place for the answer") = canOverestimate(
            needEnum(heuristic, Heuristic::Zero, "the heuristic"),
            needEnum(moves, Moves::Eight, "the move rule"), needEnum(metric, Metric::Classic, "the metric"));
    });
}

NavlibStatus navlib_find_path(NavlibQuery* query, const NavlibPathRequest* request, NavlibPath* path) {
    return answerWith(query, path, [&](NavlibQuery& q) {
        PathRequest converted = requestFromC(q, needSettings(request, "the request"));
        CallbackListener listener(*request);
        converted.listener = listener.ifWanted();
        take(q.query.findPath(converted, q.answer));
    });
}

NavlibStatus navlib_find_path_between(NavlibQuery* query, NavlibCell start, NavlibCell goal,
                                      NavlibPath* path) {
    return answerWith(query, path,
                      [&](NavlibQuery& q) { q.query.findPath(fromC(start), fromC(goal), q.answer); });
}

NavlibStatus navlib_begin_path(NavlibQuery* query, const NavlibPathRequest* request) {
    return withQuery(query, [&](NavlibQuery& q) {
        PathRequest converted = requestFromC(q, needSettings(request, "the request"));
        const CallbackListener before = std::exchange(q.slicedListener, CallbackListener(*request));
        converted.listener = q.slicedListener.ifWanted();
        if (const Result<> begun = q.query.beginPath(converted); !begun) {
            q.slicedListener = before; // The search that was under way goes on.
            fail(begun.error());
        }
    });
}

NavlibStatus navlib_resume_path(NavlibQuery* query, uint64_t max_expansions, NavlibPath* path) {
    return answerWith(query, path,
                      [&](NavlibQuery& q) { take(q.query.resumePath(max_expansions, q.answer)); });
}

NavlibStatus navlib_copy_last_path(NavlibQuery* query, NavlibPath* path) {
    return answerWith(query, path, [](NavlibQuery&) {});
}
