#include "navlib/c/path.h"

#include "capi/handles.h"
#include "navlib/c/area.h"

#include <utility>

using namespace navlib;
using namespace navlib::capi;

namespace {

static_assert(NAVLIB_PATH_TOO_FAR == static_cast<int>(PathStatus::TooFar) &&
              NAVLIB_ENGINE_ASTAR == static_cast<int>(Engine::AStar) &&
              NAVLIB_STRATEGY_RANDOM == static_cast<int>(Strategy::Kind::Random) &&
              NAVLIB_HEURISTIC_ZERO == static_cast<int>(Heuristic::Zero) && NAVLIB_NONE == kNoLink);

Goal goalFromC(Call& call, QueryScratch& s, const NavlibPathRequest& request) {
    switch (request.goal_kind) {
    case NAVLIB_GOAL_CELL:
        if (request.goal_count != 0 || request.goal_tag != nullptr || request.is_goal != nullptr ||
            request.goal_zone != nullptr || request.goal_costs != nullptr)
            call.refuse("goal_kind", "must be set for a list, a tag, a zone or a predicate");
        return fromC(request.goal);
    case NAVLIB_GOAL_LIST:
        return copyIn(call, s.goals, request.goals, request.goal_count, "the goal list");
    case NAVLIB_GOAL_TAG:
        return Tag{s.tag = call.text(request.goal_tag, "the tag")};
    case NAVLIB_GOAL_ZONE:
        return InZone{s.tag = call.text(request.goal_zone, "the zone")};
    case NAVLIB_GOAL_PREDICATE:
        call.has(request.is_goal, "the predicate");
        return [isGoal = request.is_goal, context = request.context](Cell cell) {
            return isGoal(context, toC(cell));
        };
    default:
        call.refuse("goal_kind", "is not one of its constants");
        return {};
    }
}

/// Checks the caller's path, runs `search`, and copies the query's answer out.
template <class Run> NavlibStatus answerWith(NavlibQuery* query, NavlibPath* path, const Run& search) {
    return withQuery(query, [&](Call& call, QueryScratch& s) {
        if (!call.has(path, "the path") || !call.hasArray(path->points, path->capacity, "the path's buffer"))
            return;
        search(call, s);
        const Path& found = s.answer;
        if (!call.hasRoom(path->points, path->capacity, found.points.size(), "the path's buffer"))
            return;
        std::ranges::transform(found.points, path->points, [](Waypoint point) { return toC(point); });
        *path = {.points = path->points,
                 .capacity = path->capacity,
                 .count = countOf(found.points),
                 .status = static_cast<NavlibPathStatus>(found.status),
                 .goal = found.goal,
                 .cost = found.cost,
                 .expansions = found.expansions,
                 .start_heading = toC(found.startHeading),
                 .goal_heading = toC(found.goalHeading),
                 .optimal = found.optimal,
                 .smoothed = found.smoothed,
                 .used_index = found.usedIndex,
                 .current = found.current,
                 .start = found.start};
    });
}

} // namespace

PathRequest capi::requestFromC(Call& call, QueryScratch& s, const NavlibPathRequest* given) {
    if (!call.hasSettings(given, "the request"))
        return {};
    const NavlibPathRequest& request = *given;
    return {.start = fromC(request.start),
            .goal = goalFromC(call, s, request),
            .radius = request.radius,
            .startHeading = headingFromC(call, request.start_heading),
            .goalHeading = headingFromC(call, request.goal_heading),
            .allowPartial = request.allow_partial,
            .smooth = request.smooth,
            .blocked = copyIn(call, s.otherCells, request.blocked, request.blocked_count, "the blocked list"),
            .cutsPastBlocked = request.cuts_past_blocked,
            .doors = copyIn(call, s.doors, request.doors, request.door_count, "the door list"),
            .maxCost = request.max_cost,
            .minRadius = request.min_radius,
            .inSight = request.in_sight,
            .goalCosts = call.array(request.goal_costs,
                                    request.goal_costs == nullptr ? 0 : request.goal_count, "the goal costs"),
            .starts = copyIn(call, s.starts, request.starts, request.start_count, "the start list"),
            .allowBlockedStart = request.allow_blocked_start,
            .engine = call.choice(request.engine, Engine::AStar, "the engine"),
            .strategy = {call.choice(request.strategy, Strategy::Kind::Random, "the strategy"),
                         request.weight, request.seed},
            .heuristic = optionalChoice(call, request.heuristic, Heuristic::Zero, "the heuristic")};
}

NavlibPathRequest navlib_default_path_request() {
    NavlibPathRequest request{};
    request.struct_size = sizeof request;
    request.start_heading = request.goal_heading = request.heuristic = NAVLIB_NONE;
    request.weight = 1;
    request.max_cost = kUnreachable;
    return request;
}

const char* navlib_path_status_name(NavlibPathStatus status) {
    if (status < 0 || status > NAVLIB_PATH_TOO_FAR)
        return "unknown";
    return nameOf(static_cast<PathStatus>(status)).data(); // The names are literals, and so end in a 0.
}

NavlibStatus navlib_can_overestimate(NavlibHeuristic heuristic, NavlibMoves moves, NavlibMetric metric,
                                     bool* can) {
    return guarded([&](Call& call) {
        call.give(can, canOverestimate(call.choice(heuristic, Heuristic::Zero, "the heuristic"),
                                       call.choice(moves, Moves::Eight, "the move rule"),
                                       call.choice(metric, Metric::Classic, "the metric")));
    });
}

NavlibStatus navlib_find_path(NavlibQuery* query, const NavlibPathRequest* request, NavlibPath* path) {
    return answerWith(query, path, [&](Call& call, QueryScratch& s) {
        withRequest(call, s, request, [&](const PathRequest& converted) {
            call.accepts(query->query.findPath(converted, s.answer));
        });
    });
}

NavlibStatus navlib_find_path_between(NavlibQuery* query, NavlibCell start, NavlibCell goal,
                                      NavlibPath* path) {
    return answerWith(query, path, [&](Call&, QueryScratch& s) {
        query->query.findPath(fromC(start), fromC(goal), s.answer);
    });
}

NavlibStatus navlib_begin_path(NavlibQuery* query, const NavlibPathRequest* request) {
    return withQuery(query, [&](Call& call, QueryScratch& s) {
        PathRequest converted = requestFromC(call, s, request);
        if (!call.ok())
            return;
        const CallbackListener before = std::exchange(s.slicedListener, CallbackListener(*request));
        converted.listener = s.slicedListener.ifWanted();
        if (!call.accepts(query->query.beginPath(converted)))
            s.slicedListener = before; // The search that was under way goes on.
    });
}

NavlibStatus navlib_resume_path(NavlibQuery* query, uint64_t max_expansions, NavlibPath* path) {
    return answerWith(query, path, [&](Call& call, QueryScratch& s) {
        call.accepts(query->query.resumePath(max_expansions, s.answer));
    });
}

NavlibStatus navlib_path_in_range(NavlibQuery* query, NavlibCell cell, NavlibPath* path) {
    return answerWith(query, path,
                      [&](Call&, QueryScratch& s) { query->query.pathInRange(fromC(cell), s.answer); });
}

NavlibStatus navlib_copy_last_path(NavlibQuery* query, NavlibPath* path) {
    return answerWith(query, path, [](Call&, QueryScratch&) {});
}
