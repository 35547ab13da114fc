#include "twins.h"

namespace bench {
namespace {

/// Enough for every cell of any path here.
constexpr int kMostPoints = 1 << 17;

struct PathBuffers {
    PathBuffers() {
        cPath.points = points.data();
        cPath.capacity = kMostPoints;
    }

    Path path;
    std::vector<NavlibWaypoint> points = std::vector<NavlibWaypoint>(kMostPoints);
    NavlibPath cPath{};
};

NavlibPathRequest requestForC(const Trip& trip) {
    NavlibPathRequest request = navlib_default_path_request();
    request.start = toC(trip.start);
    request.goal = toC(trip.goal);
    return request;
}

/// Each of the two adjusts the request for a plain trip.
template <class Adjust, class AdjustC>
Job requestJob(Twins& t, const Adjust& adjust, const AdjustC& adjustC) {
    const auto out = std::make_shared<PathBuffers>();
    return {[=, &t](std::size_t turn) {
                PathRequest request{t.trip(turn).start, t.trip(turn).goal};
                adjust(request);
                static_cast<void>(*t.query.findPath(request, out->path));
                return out->path.cost;
            },
            [=, &t](std::size_t turn) {
                NavlibPathRequest request = requestForC(t.trip(turn));
                adjustC(request);
                check(navlib_find_path(t.cQuery.get(), &request, &out->cPath));
                return out->cPath.cost;
            }};
}

template <class Adjust, class AdjustC>
NamedJob withRequest(const char* name, Adjust adjust, AdjustC adjustC) {
    return {name, [=](Twins& t) { return requestJob(t, adjust, adjustC); }};
}

Job betweenCells(Twins& t) {
    const auto out = std::make_shared<PathBuffers>();
    return {[=, &t](std::size_t turn) {
                t.query.findPath(t.trip(turn).start, t.trip(turn).goal, out->path);
                return out->path.cost;
            },
            [=, &t](std::size_t turn) {
                check(navlib_find_path_between(t.cQuery.get(), toC(t.trip(turn).start),
                                               toC(t.trip(turn).goal), &out->cPath));
                return out->cPath.cost;
            }};
}

Job toTenGoals(Twins& t) {
    const CellList goals(t, 10);
    return requestJob(
        t, [=](PathRequest& r) { r.goal = goals.cpp; },
        [=](NavlibPathRequest& r) {
            r.goal_kind = NAVLIB_GOAL_LIST;
            r.goals = goals.c.data();
            r.goal_count = countOf(goals.c);
        });
}

Job fromTenStarts(Twins& t) {
    const CellList starts(t, 10);
    return requestJob(
        t, [=](PathRequest& r) { r.starts = starts.cpp; },
        [=](NavlibPathRequest& r) {
            r.starts = starts.c.data();
            r.start_count = countOf(starts.c);
        });
}

Job withDoorShut(Twins& t) {
    return requestJob(
        t, [shut = DoorState{0, false}](PathRequest& r) { r.doors = {&shut, 1}; },
        [shut = NavlibDoorState{0, false}](NavlibPathRequest& r) {
            r.doors = &shut;
            r.door_count = 1;
        });
}

Job amongUnits(Twins& t) {
    const CellList units(t, 50);
    return requestJob(
        t, [=](PathRequest& r) { r.blocked = units.cpp; },
        [=](NavlibPathRequest& r) {
            r.blocked = units.c.data();
            r.blocked_count = countOf(units.c);
        });
}

struct DeafListener : SearchListener {
    void opened(Cell /*cell*/, Cell /*parent*/, double /*g*/, double /*h*/) override {}
    void expanded(Cell /*cell*/, double /*g*/) override {}
};

Job withListener(Twins& t) {
    return requestJob(
        t, [listener = std::make_shared<DeafListener>()](PathRequest& r) { r.listener = listener.get(); },
        [](NavlibPathRequest& r) {
            r.opened = [](void*, NavlibCell, NavlibCell, double, double) {};
            r.expanded = [](void*, NavlibCell, double) {};
        });
}

Job inSlices(Twins& t) {
    constexpr std::uint64_t kSlice = 100;
    const auto out = std::make_shared<PathBuffers>();
    return {[=, &t](std::size_t turn) {
                check(t.query.beginPath(
                    {.start = t.trip(turn).start, .goal = t.trip(turn).goal, .engine = Engine::AStar}));
                while (t.query.resumePath(kSlice, out->path) == PathStatus::InProgress) {
                }
                return out->path.cost;
            },
            [=, &t](std::size_t turn) {
                NavlibPathRequest request = requestForC(t.trip(turn));
                request.engine = NAVLIB_ENGINE_ASTAR;
                check(navlib_begin_path(t.cQuery.get(), &request));
                do
                    check(navlib_resume_path(t.cQuery.get(), kSlice, &out->cPath));
                while (out->cPath.status == NAVLIB_PATH_IN_PROGRESS);
                return out->cPath.cost;
            }};
}

std::shared_ptr<PathBuffers> firstPath(Twins& t) {
    auto found = std::make_shared<PathBuffers>();
    const auto [start, goal] = t.trip(0);
    t.query.findPath(start, goal, found->path);
    check(navlib_find_path_between(t.cQuery.get(), toC(start), toC(goal), &found->cPath));
    return found;
}

Job expanding(Twins& t) {
    const auto found = firstPath(t);
    return {[=, cells = std::vector<Waypoint>()](std::size_t) mutable {
                found->path.expand(cells);
                return countOf(cells);
            },
            [=, &t, cells = std::vector<NavlibWaypoint>(kMostPoints)](std::size_t) mutable {
                int count = 0;
                check(navlib_expand_path(t.cQuery.get(), &found->cPath, cells.data(), kMostPoints, &count));
                return count;
            }};
}

Job explaining(Twins& t) {
    const auto found = firstPath(t);
    return {
        [=, &t, breakdown = CostBreakdown()](std::size_t) mutable {
            check(t.query.explain(found->path, breakdown));
            return breakdown.total;
        },
        [=, &t, steps = std::vector<NavlibStepCost>(kMostPoints)](std::size_t) mutable {
            NavlibBreakdown breakdown;
            check(navlib_explain_path(t.cQuery.get(), &found->cPath, &breakdown, steps.data(), kMostPoints));
            return breakdown.total;
        }};
}

bool isPost(int x, int y) { return x % 25 == 3 && y % 25 == 3; }

} // namespace

std::vector<NamedJob> pathJobs() {
    using Cpp = PathRequest;
    using C = NavlibPathRequest;
    return {
        {"path", betweenCells},
        withRequest(
            "request", [](Cpp&) {}, [](C&) {}),
        withRequest(
            "astar", [](Cpp& r) { r.engine = Engine::AStar; }, [](C& r) { r.engine = NAVLIB_ENGINE_ASTAR; }),
        withRequest(
            "radius", [](Cpp& r) { r.radius = 5; }, [](C& r) { r.radius = 5; }),
        withRequest(
            "smooth", [](Cpp& r) { r.smooth = true; }, [](C& r) { r.smooth = true; }),
        withRequest(
            "partial",
            [](Cpp& r) {
                r.goal = Cell{};
                r.allowPartial = true;
            },
            [](C& r) {
                r.goal = {};
                r.allow_partial = true;
            }),
        withRequest(
            "tag", [](Cpp& r) { r.goal = Tag{"goal"}; },
            [](C& r) {
                r.goal_kind = NAVLIB_GOAL_TAG;
                r.goal_tag = "goal";
            }),
        withRequest(
            "predicate", [](Cpp& r) { r.goal = [](Cell cell) { return isPost(cell.x, cell.y); }; },
            [](C& r) {
                r.goal_kind = NAVLIB_GOAL_PREDICATE;
                r.is_goal = [](void*, NavlibCell cell) { return isPost(cell.x, cell.y); };
            }),
        withRequest(
            "zone", [](Cpp& r) { r.goal = InZone{"Camp"}; },
            [](C& r) {
                r.goal_kind = NAVLIB_GOAL_ZONE;
                r.goal_zone = "Camp";
            }),
        {"goals", toTenGoals},
        {"starts", fromTenStarts},
        {"shut-door", withDoorShut},
        {"blocked", amongUnits},
        {"listener", withListener},
        {"sliced", inSlices},
        {"expand", expanding},
        {"explain", explaining},
    };
}

} // namespace bench
