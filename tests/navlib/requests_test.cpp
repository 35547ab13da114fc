#include "helpers.h"
#include "support/reference_line.h"

using namespace testing;

namespace {

static_assert(std::is_convertible_v<std::vector<Cell>&, Goal> &&
              !std::is_convertible_v<std::vector<Cell>, Goal>);
static_assert(std::is_convertible_v<std::vector<Cell>&, ListRef<Cell>> &&
              std::is_convertible_v<std::span<Cell>, ListRef<Cell>> &&
              !std::is_convertible_v<std::vector<Cell>, ListRef<Cell>>);

/// A random world that walls cross, with doors in them.
World worldWithDoors(Random& rng) {
    World world = rng.world(rng.pick({10, 36}));
    const Grid& grid = world.grid;
    world.profiles[0].turnCost = rng.pick({0.0, 0.0, 0.0, 2.0});
    world.walls.resize(grid.cellCount());
    for (int wall = rng.between(0, 4); wall > 0; --wall) {
        const Cell on = rng.cell(grid);
        const bool isThin = rng.oneIn(3);
        for (int y = 0; y < grid.height; ++y) {
            if (y == 0 || rng.oneIn(4))
                world.doors.push_back({std::to_string(world.doors.size()),
                                       {},
                                       rng.oneIn(4),
                                       {},
                                       rng.oneIn(4) ? 2U : kAllProfiles});
            if (isThin)
                world.doors.back().edges.push_back(
                    {{on.x, y, on.floor}, rng.direction(world.lattice().sides() & 0x83)});
            else if (rng.oneIn(3))
                world.walls[grid.indexOf({on.x, y, on.floor})] = 1;
            else
                world.doors.back().cells.push_back({on.x, y, on.floor});
        }
    }
    return world;
}

/// A random world that walls cut into wards. Each stretch of wall has a gap, and most gaps have an open door.
/// So rooms have odd shapes, and the best way across one may lead through its neighbours.
World worldWithWards(Random& rng) {
    World world = rng.world(40);
    const Grid& grid = world.grid;
    world.profiles[0].size = 1;
    world.profiles[0].turnCost = world.profiles[0].wallCost = 0;
    world.walls.assign(grid.cellCount(), 0);
    const int ward = rng.pick({5, 9});
    const auto addStretch = [&](Cell first, Cell step) {
        const int gap = rng.between(1, ward - 2);
        Door door{"Ward " + std::to_string(world.doors.size()), {}};
        Cell cell = first;
        for (int along = 0; along < ward && grid.contains(cell); ++along, cell = cell + step) {
            if (along == gap || along == gap + 1)
                door.cells.push_back(cell);
            else
                world.walls[grid.indexOf(cell)] = 1;
        }
        if (!rng.oneIn(3))
            world.doors.push_back(door);
    };
    for (int y = 0; y < grid.height; y += ward) {
        for (int x = 0; x < grid.width; x += ward) {
            addStretch({x, y}, {1, 0});
            addStretch({x, y}, {0, 1});
        }
    }
    return world;
}

std::vector<DoorState> statesFor(const World& world, Random& rng) {
    std::vector<DoorState> states;
    const int oneIn = rng.pick({1, 2, 1000});
    for (int i = rng.between(0, 2) * static_cast<int>(world.doors.size()); i > 0; --i)
        states.push_back({rng.between(0, static_cast<int>(world.doors.size()) - 1), !rng.oneIn(oneIn)});
    return states;
}

World withStates(World world, std::span<const DoorState> states) {
    for (const DoorState state : states)
        world.doors[state.door].open = state.open;
    return world;
}

/// A world whose agent can follow a line exactly where it can see `goal` along it.
World seeingWorld(const World& world, Cell goal) {
    World seen{.grid = world.grid, .walls = world.walls, .doors = world.doors, .thinWalls = world.thinWalls};
    seen.profiles[0].corners = Corners::OneOpen;
    seen.walls[world.grid.indexOf(goal)] = 0;
    for (Door& door : seen.doors) {
        door.profiles = kAllProfiles;
        std::erase(door.cells, goal);
    }
    return seen;
}

/// By goal and cell: whether a path may end there.
std::vector<std::vector<bool>> endsOf(const World& world, const Reference& reference,
                                      const PathRequest& request, std::span<const Cell> goals) {
    std::vector<std::vector<bool>> ends;
    for (const Cell goal : goals) {
        ends.emplace_back(world.grid.cellCount());
        if (!world.grid.contains(goal))
            continue;
        const World seen = request.inSight ? seeingWorld(world, goal) : World{.grid = {1, 1}};
        const Reference sight(seen, 0);
        for (const Cell cell : reference.cells()) {
            const double distance = reference.grid().distance(cell, goal);
            ends.back()[reference.at(cell)] =
                cell.floor == goal.floor && reference.fits(cell) && distance <= request.radius + 1e-9 &&
                distance >= request.minRadius - 1e-9 &&
                (!request.inSight || cell == goal || ReferenceLine(sight, cell, goal).cost() != kUnreachable);
        }
    }
    return ends;
}

/// Asserts the answer to a request for any of `goals`, by Dijkstra on a world that has the request's doors.
void assertBest(Query& query, const World& given, const PathRequest& request, std::span<const Cell> goals) {
    const World world = withStates(given, request.doors);
    const std::span<const Cell> starts =
        request.starts.empty() ? ListRef<Cell>(&request.start, 1) : request.starts;
    std::vector<Cell> blocked(request.blocked.begin(), request.blocked.end());
    std::erase_if(blocked, [&](Cell cell) { return !world.grid.contains(cell); });
    for (const Cell start : starts)
        blocked = world.grid.contains(start) ? besidesOwn(world, start, blocked) : blocked;
    const Reference reference(world, 0, blocked);
    const auto ends = endsOf(world, reference, request, goals);
    const auto extra = [&](std::size_t goal) {
        return request.goalCosts.empty() ? 0 : request.goalCosts[goal] + 10;
    };
    double best = kUnreachable;
    double uncapped = kUnreachable;
    for (const Cell start : starts) {
        const std::vector<double> costs = reference.costsFrom(start);
        for (std::size_t i = 0; i < costs.size() * goals.size(); ++i) {
            const std::size_t goal = i / costs.size();
            const double cost = ends[goal][i % costs.size()] ? costs[i % costs.size()] : kUnreachable;
            uncapped = std::min(uncapped, cost + extra(goal));
            best = std::min(best, cost <= request.maxCost ? cost + extra(goal) : kUnreachable);
        }
    }

    const Path path = solve(query, request);
    RC_LOG() << nameOf(path.status) << " for " << path.cost << ", best " << best << '\n';
    RC_ASSERT(path.hasPoints() == (best != kUnreachable));
    if (!path.hasPoints()) {
        RC_ASSERT(uncapped == kUnreachable || path.status == PathStatus::TooFar);
        RC_ASSERT(request.maxCost != kUnreachable || path.status != PathStatus::TooFar);
        return;
    }
    const std::size_t goal =
        std::holds_alternative<InZone>(request.goal)
            ? static_cast<std::size_t>(
                  std::ranges::find_if(
                      ends, [&](const auto& each) { return each[reference.at(path.points.back().cell)]; }) -
                  ends.begin())
            : static_cast<std::size_t>(path.goal);
    RC_ASSERT(path.points.front().cell == starts[path.start]);
    RC_ASSERT(static_cast<bool>(ends.at(goal)[reference.at(path.points.back().cell)]));
    RC_ASSERT(sameCost(path.cost + extra(goal), best));
    RC_ASSERT(sameCost(reference.walk(path.points), path.cost));
    CostBreakdown breakdown;
    RC_ASSERT(query.explain(path, breakdown, request.doors).ok());
}

/// Calls `ask(query, world, request)` a few times with a random start and engine, while the map changes.
template <class Ask> void askOften(Random& rng, const World& world, const Ask& ask) {
    NavMap map = *NavMap::bake(world, {.threads = 1, .updateWork = rng.pick({0, kDefaultWork})});
    Query query(map);
    for (int round = 0; round < 6; ++round) {
        if (round > 2 && rng.oneIn(2))
            RC_ASSERT(map.apply(rng.change(map.world())).ok());
        const Cell start = query.nearestOpen(rng.cell(world.grid))->value_or(Cell{});
        ask(query, map.world(),
            PathRequest{.start = start, .goal = {}, .engine = rng.oneIn(6) ? Engine::AStar : Engine::Auto});
    }
}

} // namespace

class RequestsTest : public QObject {
    Q_OBJECT

private slots:
    void ownDoorsEqualAWorldWithThoseDoors() {
        QVERIFY(holds([](Random& rng) {
            askOften(rng, worldWithDoors(rng), [&](Query& query, const World& world, PathRequest request) {
                const std::vector<DoorState> states = statesFor(world, rng);
                const Cell goal = rng.cell(world.grid);
                request.goal = goal;
                request.doors = states;
                assertBest(query, world, request, {&goal, 1});

                request.smooth = true;
                CostBreakdown breakdown;
                const NavMap changed = *NavMap::bake(withStates(world, states), {.memoryBudget = 0});
                RC_ASSERT(Query(changed).explain(solve(query, request), breakdown).ok());
            });
        }));
    }

    void shutDoorsAmongWardsEqualDijkstraInAnySlices() {
        QVERIFY(holds([](Random& rng) {
            askOften(rng, worldWithWards(rng), [&](Query& query, const World& world, PathRequest request) {
                std::vector<DoorState> states(world.doors.size());
                for (int door = 0; door < std::ssize(states); ++door)
                    states[door] = {door, !rng.oneIn(3)};
                const std::vector<Cell> goals = rng.cells(world.grid, rng.pick({1, 1, 3}));
                const std::vector<Cell> blocked = rng.cells(world.grid, rng.pick({0, 0, 12}));
                request.goal = goals;
                request.radius = rng.pick({0.0, 0.0, 2.0});
                request.blocked = blocked;
                request.doors = states;
                assertBest(query, world, request, goals);

                const Path whole = solve(query, request);
                Path sliced;
                RC_ASSERT(query.beginPath(request).ok());
                for (std::uint64_t spent = 3; query.resumePath(3, sliced) == PathStatus::InProgress;
                     spent += 3)
                    RC_ASSERT(sliced.expansions == spent && sliced.points.empty());
                RC_ASSERT(sliced.points == whole.points && sliced.expansions == whole.expansions);
            });
        }));
    }

    void aShutShortcutMakesOnlyItsOwnRoomBeSearched() {
        // A hall on the left has a door to a room on the right. A long wall in that has a door too.
        World world = openWorld(120, 60);
        fill(world, world.walls, {100, 0, 1, 60});
        fill(world, world.walls, {110, 0, 1, 59});
        for (const Cell cell : {Cell{100, 0}, Cell{110, 0}}) {
            world.walls[world.grid.indexOf(cell)] = 0;
            world.doors.push_back({std::to_string(cell.x), {cell}});
        }
        const std::vector<DoorState> states{{1, false}};
        const Path path = solveBothWays(world, {.start = {0, 59}, .goal = Cell{119, 0}, .doors = states});
        QVERIFY(sameCost(path.cost, solve(withStates(world, states), {{0, 59}, Cell{119, 0}}).cost));
        QCOMPARE_LT(path.expansions, 20U * 60U);
    }

    void aShutShortcutToARadiusMayChangeTheFirstDoor() {
        World world = openWorld(120, 60);
        fill(world, world.walls, {100, 0, 1, 60});
        fill(world, world.walls, {110, 0, 1, 59});
        for (const Cell cell : {Cell{100, 0}, Cell{100, 59}, Cell{110, 0}}) {
            world.walls[world.grid.indexOf(cell)] = 0;
            world.doors.push_back({std::to_string(world.doors.size()), {cell}});
        }
        const std::vector<DoorState> states{{2, false}};
        const Path path =
            solve(world, {.start = {0, 20}, .goal = Cell{116, 4}, .radius = 2, .doors = states});
        QVERIFY(sameCost(path.cost, solve(withStates(world, states), {{0, 20}, Cell{116, 4}, 2}).cost));
    }

    void everyOptionTogetherEqualsDijkstra() {
        QVERIFY(holds([](Random& rng) {
            askOften(rng, worldWithDoors(rng), [&](Query& query, const World& world, PathRequest request) {
                const Grid larger{
                    .width = world.grid.width + 1, .height = world.grid.height, .floors = world.grid.floors};
                const std::vector<DoorState> states = statesFor(world, rng);
                const std::vector<Cell> goals = rng.cells(larger, rng.pick({1, 1, 4}));
                const std::vector<Cell> starts = rng.cells(larger, rng.pick({0, 0, 3}));
                const std::vector<Cell> blocked = rng.cells(larger, rng.pick({0, 0, 12}));
                std::vector<double> costs(rng.oneIn(3) ? goals.size() : 0);
                std::ranges::generate(costs, [&] { return rng.pick({-5.0, 0.0, 3.0, 40.0, kImpassable}); });
                request.goal = goals;
                request.radius = rng.pick({0.0, 0.0, 2.0, 5.5});
                request.blocked = blocked;
                request.doors = states;
                request.maxCost = rng.pick({kUnreachable, kUnreachable, 7.123, 31.987, 222.22});
                request.minRadius = rng.oneIn(3) ? request.radius / 2 : 0;
                request.inSight = rng.oneIn(2);
                request.goalCosts = costs;
                request.starts = starts;
                assertBest(query, world, request, goals);
            });
        }));
    }

    void aZoneEqualsTheListOfItsCells() {
        QVERIFY(holds([](Random& rng) {
            World start = worldWithDoors(rng);
            std::vector<Cell> cells;
            for (const char* name : {"Camp", "Fort"}) {
                const Rect area = rng.area(start.grid, 8);
                Zone zone{name, "safe", rng.cells(start.grid, rng.between(0, 1))};
                for (int i = 0, floor = rng.floor(start.grid); i < area.width * area.height; ++i)
                    zone.cells.push_back({area.x + i % area.width, area.y + i / area.width, floor});
                cells.insert(cells.end(), zone.cells.begin(), zone.cells.end());
                start.zones.push_back(zone);
            }
            askOften(rng, start, [&](Query& query, const World& world, PathRequest request) {
                const std::vector<DoorState> states = statesFor(world, rng);
                const std::vector<Cell> blocked = rng.cells(world.grid, rng.pick({0, 0, 12}));
                const bool byTag = rng.oneIn(3);
                request.goal = InZone{byTag ? "safe" : "Fort"};
                request.radius = rng.pick({0.0, 0.0, 0.0, 2.0});
                request.blocked = blocked;
                request.doors = states;
                assertBest(query, world, request, byTag ? cells : world.zones[1].cells);
            });
        }));
    }

    void aUnitThatIsCutPastBarsOnlyItsOwnCell() {
        QVERIFY(holds([](Random& rng) {
            World start = worldWithDoors(rng);
            start.profiles[0].size = 1;
            start.profiles[0].turnCost = 0;
            askOften(rng, start, [&](Query& query, const World& world, PathRequest request) {
                const std::vector<DoorState> states = statesFor(world, rng);
                const std::vector<Cell> units = besidesOwn(world, request.start, rng.cells(world.grid, 30));
                const Cell goal = rng.cell(world.grid);
                request.goal = goal;
                request.blocked = units;
                request.cutsPastBlocked = true;
                request.doors = states;
                const World own = withStates(world, states);
                const Reference reference(own, 0);
                const double best = reference.costsFrom(request.start, {}, {}, units)[reference.at(goal)];
                const Path path = solve(query, request);
                RC_ASSERT(sameCost(path.hasPoints() ? path.cost : kUnreachable, best));
            });
        }));
    }

    void anArcherWalksRoundTheWallThatHidesItsTarget() {
        World world = openWorld(9, 5);
        fill(world, world.walls, {4, 1, 1, 3});
        PathRequest request{.start = {0, 2}, .goal = {5, 2}, .radius = 3};
        QCOMPARE(solveBothWays(world, request).cost, 2.0);
        request.inSight = true;
        const Path path = solveBothWays(world, request);
        QVERIFY(sameCost(path.cost, 3 + 2 * std::numbers::sqrt2));
        QCOMPARE(path.points.back().cell.x, 5);
    }

    void theGreatestCostIsInclusiveAndSavesTheSearch() {
        const World world = openWorld(100, 100);
        QCOMPARE(solveBothWays(world, {.start = {0, 0}, .goal = {7, 0}, .maxCost = 7}).cost, 7.0);
        const Path refused =
            solve(world, {.start = {0, 0}, .goal = {90, 0}, .maxCost = 3, .strategy = Strategy::dijkstra()});
        QCOMPARE(nameOf(refused.status), "too-far");
        QCOMPARE(refused.expansions, 1U);
    }

    void aUnitThatWasBuiltOverLeavesFromTheBestOfTheNearestCells() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(14);
            world.thinWalls.clear();
            world.doors.clear();
            const Cell start = rng.cell(world.grid);
            const Cell goal = rng.cell(world.grid);
            world.walls.resize(world.grid.cellCount());
            world.walls[world.grid.indexOf(start)] = 1;
            const Reference reference(world, 0);
            std::pair best(kUnreachable, kUnreachable); // The distance to a cell, and the cost from there.
            for (const Cell cell : reference.cells()) {
                const double distance = reference.grid().distance(start, cell);
                if (cell.floor == start.floor && reference.fits(cell) && distance <= best.first)
                    best = std::min(best, {distance, reference.costsFrom(cell)[reference.at(goal)]});
            }
            const Path path = solve(world, {.start = start, .goal = goal, .allowBlockedStart = true});
            RC_ASSERT(sameCost(path.hasPoints() ? path.cost : kUnreachable, best.second));
        }));
    }

    void aUnitThatWasBuiltOverLeavesAcrossNoThinWall() {
        World world = worldOf("1 # # 1 1");
        PathRequest request{.start = {1, 0}, .goal = {4, 0}};
        QCOMPARE(solve(world, request).status, PathStatus::StartBlocked);
        request.allowBlockedStart = true;
        QCOMPARE(solve(world, request).status, PathStatus::Unreachable);
        world.setThinWall({{0, 0}, Direction::East});
        QVERIFY((cellsOf(solve(world, request)) == std::vector<Cell>{{3, 0}, {4, 0}}));
    }

    void cellsOffTheMapAreSkipped() {
        Query query = queryOf(openWorld(4, 1));
        const std::vector<Cell> cells{{-9, 0}, {3, 0}, {1 << 30, 0, 5}};
        QCOMPARE(solve(query, {.start = {0, 0}, .goal = cells}).goal, 1);
        QCOMPARE(solve(query, {.start = {0, 0}, .goal = std::span(cells).first(1)}).status,
                 PathStatus::OutOfBounds);
        std::vector<double> costs(9);
        QVERIFY(query.findCosts(cells, cells, costs));
        QCOMPARE(std::ranges::count(costs, kUnreachable), 8);
    }
};

WAYPAINT_TEST(RequestsTest)
#include "requests_test.moc"
