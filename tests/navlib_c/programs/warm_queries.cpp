// Once a query has answered some requests, it answers them again with no allocation, from C++ and C.
// It replaces the global allocator, and so is a program of its own.
#include "support/random_world.h"

#include <navlib/navlib.h>
#include <navlib/navlib_c.h>

#include <atomic>
#include <iostream>

using namespace navlib;

namespace {

std::atomic<std::size_t> allocations = 0;
int failures = 0;

/// `action` returns whether it succeeded.
template <class Action> void expectNoneWhenWarm(const char* what, const Action& action) {
    bool succeeded = action();
    const std::size_t before = allocations;
    succeeded = action() && succeeded;
    if (const std::size_t made = allocations - before; made != 0 || !succeeded) {
        std::cerr << what << ": " << made << " allocations" << (succeeded ? "\n" : ", and it failed\n");
        ++failures;
    }
}

void tryCpp(const NavMap& map, int profile, const std::vector<Cell>& cells) {
    Query query = *Query::forProfile(map, profile);
    Path path;
    const Cell start = cells[0];
    const Cell goal = cells[1];
    const auto others = std::span(cells).subspan(2);
    const auto tryRequest = [&](const char* what, const PathRequest& request) {
        expectNoneWhenWarm(what, [&] { return query.findPath(request, path).ok(); });
        expectNoneWhenWarm(what, [&] {
            const bool begun = static_cast<bool>(query.beginPath(request));
            while (query.resumePath(20, path) == PathStatus::InProgress) {
            }
            return begun;
        });
    };
    tryRequest("a path", {start, goal});
    tryRequest("A*", {.start = start, .goal = goal, .engine = Engine::AStar});
    tryRequest("many goals", {start, others});
    tryRequest("a tag", {start, Tag{"fuel"}});
    tryRequest("a predicate", {start, [goal](Cell cell) { return cell.x == goal.x; }});
    const PathRequest wide{start, [start, goal, others](Cell cell) {
                               return cell == goal || (cell != start && cell == others[0]);
                           }};
    expectNoneWhenWarm("a predicate with many captures", [&] { return query.findPath(wide, path).ok(); });
    tryRequest("a radius", {start, goal, 3});
    tryRequest("blocked cells", {.start = start, .goal = goal, .blocked = others});
    const std::vector<DoorState> keys{{0, true}, {1, false}};
    const std::vector<double> worth(others.size(), 1);
    tryRequest("keys", {.start = start, .goal = goal, .doors = keys});
    tryRequest("a zone", {start, InZone{"Camp"}});
    tryRequest("a shot", {.start = start, .goal = goal, .radius = 4, .maxCost = 50, .inSight = true});
    tryRequest("many starts", {.start = {}, .goal = others, .goalCosts = worth, .starts = cells});
    PathFollower follower;
    expectNoneWhenWarm("a follower", [&] {
        return follower.follow(query, {start, others}).ok() && follower.repair(query, others).ok();
    });
    tryRequest("a smooth partial path", {.start = start, .goal = goal, .allowPartial = true, .smooth = true});

    CostBreakdown breakdown;
    std::vector<ReachedCell> reached;
    Field field;
    std::vector<double> table(cells.size() * cells.size());
    expectNoneWhenWarm("explain", [&] { return static_cast<bool>(query.explain(path, breakdown)); });
    expectNoneWhenWarm("a range", [&] { return static_cast<bool>(query.findRange({start, 20}, reached)); });
    expectNoneWhenWarm("a field", [&] { return static_cast<bool>(query.findField({others}, field)); });
    expectNoneWhenWarm("a tactics move", [&] {
        const bool found =
            query.findRange({.start = start, .budget = 20, .blocked = cells, .allies = others}, reached).ok();
        query.pathInRange(goal, path);
        return found;
    });
    expectNoneWhenWarm("a flee map", [&] {
        return query.findField({.sources = others, .flow = Flow::Flee, .blocked = cells}, field).ok();
    });
    query.findField({.sources = {&goal, 1}, .blocked = {&start, 1}, .repair = true}, field).orThrow();
    expectNoneWhenWarm("a repair for units that move", [&] {
        return query.findField({.sources = {&goal, 1}, .blocked = others, .repair = true}, field).ok() &&
               query.findField({.sources = {&goal, 1}, .blocked = {&start, 1}, .repair = true}, field).ok();
    });
    std::vector<Cell> found;
    expectNoneWhenWarm("cuts", [&] {
        query.wouldCutOff({&start, 1}, {&goal, 1}, others);
        query.findMustPass(others, {&goal, 1}, found);
        return query.randomReachable(start, 1).ok();
    });
    const Point from = map.world().grid.centreOf(start);
    const Point to = map.world().grid.centreOf(goal);
    expectNoneWhenWarm("sight and slides", [&] {
        query.canSee(start, goal);
        return query.findView(start, 20, found).ok() && query.castRay(from, to).ok() &&
               query.slide({from, to, 2}).ok();
    });
    expectNoneWhenWarm("a table", [&] { return static_cast<bool>(query.findCosts(cells, cells, table)); });
    expectNoneWhenWarm("small questions", [&] {
        query.isReachable(start, goal);
        query.hasLineOfSight(start, goal);
        query.inspect(start);
        return query.findCost(start, goal) >= 0 && query.nearestOpen(start).ok();
    });
}

void tryC(const World& world, Cell start, Cell goal) {
    const std::vector<std::byte> bytes = *encodeNav(world);
    NavlibMap* map = nullptr;
    NavlibQuery* query = nullptr;
    navlib_map_load_memory(bytes.data(), static_cast<int>(bytes.size()), nullptr, &map);
    navlib_query_create(map, nullptr, &query);
    constexpr int kRoom = 4096;
    std::vector<NavlibWaypoint> points(kRoom);
    std::vector<NavlibReachedCell> reached(kRoom);
    NavlibPath path{};
    path.points = points.data();
    path.capacity = kRoom;
    NavlibCell target{goal.x, goal.y, goal.floor};
    NavlibPathRequest request = navlib_default_path_request();
    request.start = {start.x, start.y, start.floor};
    request.goal_kind = NAVLIB_GOAL_PREDICATE;
    request.is_goal = [](void* wanted, NavlibCell cell) {
        return cell.x == static_cast<NavlibCell*>(wanted)->x;
    };
    request.context = &target;
    request.blocked = &target;
    request.blocked_count = 1;
    NavlibRangeRequest range = navlib_default_range_request();
    range.budget = 20;
    NavlibBreakdown breakdown;
    int count = 0;
    expectNoneWhenWarm("the C API", [&] {
        return navlib_find_path_between(query, request.start, target, &path) == NAVLIB_OK &&
               navlib_find_path(query, &request, &path) == NAVLIB_OK &&
               navlib_explain_path(query, &path, &breakdown, nullptr, 0) == NAVLIB_OK &&
               navlib_find_range(query, &range, reached.data(), kRoom, &count) == NAVLIB_OK;
    });
    navlib_query_destroy(query);
    navlib_map_destroy(map);
}

/// The changes allocate, and the repairs after them must not.
void tryRepairs() {
    NavMap map = *NavMap::bake({.grid = {48, 48}});
    Query query(map);
    const Cell goal{0, 0};
    Field field;
    for (int round = 0; round < 8; ++round) {
        map.apply(change::Walls{{{5, 5, 2, 2}, {static_cast<std::uint8_t>(round % 2)}}}).orThrow();
        const std::size_t before = allocations;
        query.findField({.sources = {&goal, 1}, .repair = true}, field).orThrow();
        if (round >= 4 && allocations != before) {
            std::cerr << "a repair after a tower allocates\n";
            ++failures;
        }
    }
}

/// Agents that walk to and fro for ever, and so keep finding new routes.
void tryCrowd() {
    World world{.grid = {48, 48}};
    for (std::size_t i = 0; i < world.grid.cellCount(); ++i)
        world.walls.push_back(i % 48 == 24 && i / 48 % 8 > 1 ? 1 : 0);
    const NavMap map = *NavMap::bake(world);
    Crowd crowd(map);
    for (int i = 0; i < 192; ++i) {
        const std::array ends{Cell{47 - i % 4, 47 - i / 4}, Cell{i % 4, i / 4}};
        crowd.setGoal(*crowd.add(ends[1]), Waypoints{ends, true}).orThrow();
    }
    std::vector<AgentState> states;
    expectNoneWhenWarm("a crowd's ticks", [&] {
        for (int tick = 0; tick < 200; ++tick) {
            crowd.step();
            crowd.states(states);
        }
        return std::ranges::count(states, AgentStatus::Moving, &AgentState::status) > 0;
    });
}

} // namespace

void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size == 0 ? 1 : size))
        return memory;
    throw std::bad_alloc();
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(size == 0 ? 1 : size);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

int main() {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        testing::Random rng(seed);
        World world = rng.world(64);
        world.profiles[1].turnCost = rng.pick({0.0, 1.0});
        world.zones = {{"Camp", "", rng.cells(world.grid, 12)}};
        const NavMap map = *NavMap::bake(world);
        const std::vector<Cell> cells = rng.cells(world.grid, 5);
        tryCpp(map, 0, cells);
        tryCpp(map, 1, cells);
        const World plain = rng.plainWorld(64);
        tryC(plain, rng.cell(plain.grid), rng.cell(plain.grid));
    }
    tryRepairs();
    tryCrowd();
    // A count of 0 would mean that the replaced allocator is not in use.
    return failures == 0 && allocations > 0 ? 0 : 1;
}
