#include "helpers.h"

using namespace testing;

class PathsTest : public QObject {
    Q_OBJECT

private slots:
    void goesRoundACostlyCell() {
        QCOMPARE(solveBothWays(worldOf("1 4 1 1 / 1 1 1 1", Moves::Four), {{0, 0}, Cell{3, 0}}).cost, 5.0);
    }

    void takesARoadCheaperThanOne() {
        const World world = worldOf("1 1 1 1 1 1 1 / .2 .2 .2 .2 .2 .2 .2", Moves::Four);
        QVERIFY(sameCost(solveBothWays(world, {{0, 0}, Cell{6, 0}}).cost, 2.4));
    }

    void noEngineIgnoresACostlyStrip() {
        World world = openWorld(60, 60);
        world.layers.push_back({"Fire", 9});
        fill(world, world.layers[0].values, {30, 0, 2, 60}, 255);
        QCOMPARE(solveBothWays(world, {{0, 30}, Cell{59, 30}}).cost, 77.0);
        QCOMPARE(solve(world, {.start = {0, 30}, .goal = Cell{59, 30}, .smooth = true}).cost, 77.0);
        QCOMPARE(
            solve(world, {.start = {0, 30}, .goal = Cell{59, 30}, .strategy = Strategy::dijkstra()}).cost,
            77.0);
        QVERIFY(sameCost(queryOf(world).findCost({0, 30}, {59, 30}), 77));
    }

    void prefersFewTurnsOnOpenGround() {
        for (const Engine engine : {Engine::Auto, Engine::AStar}) {
            Query small = queryOf(openWorld(10, 10));
            QCOMPARE(solve(small, {.start = {0, 0}, .goal = Cell{7, 0}, .engine = engine}).points.size(), 2U);
            QCOMPARE(solve(small, {.start = {0, 0}, .goal = Cell{7, 3}, .engine = engine}).points.size(), 3U);
            for (const Moves moves : {Moves::Eight, Moves::Four}) {
                const Path path = solve(openWorld(200, 200, moves),
                                        {.start = {3, 190}, .goal = Cell{195, 70}, .engine = engine});
                QCOMPARE(path.points.size(), 3U);
            }
        }
    }

    void followsTheCornerRule() {
        const auto costBy = [](const char* rows, Corners corners) {
            World world = worldOf(rows);
            world.profiles[0].corners = corners;
            const Path path = solveBothWays(world, {{0, 0}, Cell{1, 1}});
            return path.status == PathStatus::Unreachable ? -1 : path.cost;
        };
        QCOMPARE(costBy("1 # / 1 1", Corners::Never), 2.0);
        QCOMPARE(costBy("1 # / 1 1", Corners::OneOpen), std::numbers::sqrt2);
        QCOMPARE(costBy("1 # / 1 1", Corners::Always), std::numbers::sqrt2);
        QCOMPARE(costBy("1 # / # 1", Corners::Never), -1.0);
        QCOMPARE(costBy("1 # / # 1", Corners::OneOpen), -1.0);
        QCOMPARE(costBy("1 # / # 1", Corners::Always), std::numbers::sqrt2);
    }

    void aSealedGoalNeedsNoSearch() {
        const Path path = solve(worldOf("1 1 # 1 / 1 1 # 1"),
                                {.start = {0, 0}, .goal = Cell{3, 0}, .engine = Engine::AStar});
        QCOMPARE(path.status, PathStatus::Unreachable);
        QCOMPARE(path.expansions, 0U);
    }

    void ranksItsStatuses() {
        Query query = queryOf(worldOf("1 # / # 1"));
        Path path;
        QCOMPARE(query.findPath({1, 0}, {0, 0}, path), PathStatus::StartBlocked);
        QCOMPARE(query.findPath({0, 0}, {1, 0}, path), PathStatus::GoalBlocked);
        QCOMPARE(query.findPath({1, 0}, {0, 1}, path), PathStatus::StartBlocked);
        QCOMPARE(query.findPath({-1, 0}, {0, 0}, path), PathStatus::OutOfBounds);
        QCOMPARE(query.findPath({1, 0}, {0, 2}, path), PathStatus::OutOfBounds);
        QCOMPARE(query.findPath({1, 1}, {1, 1}, path), PathStatus::Found);
        QCOMPARE(path.cost, 0.0);
        QCOMPARE(path.points.size(), 1U);
    }

    void largeAgentsTakeTheGate() {
        World world = openWorld(7, 9);
        for (const Rect wall : {Rect{3, 0, 1, 1}, Rect{3, 2, 1, 5}})
            fill(world, world.walls, wall);
        world.profiles.push_back({"Ogre", 2});
        const NavMap map = *NavMap::load(*encodeNav(world));
        Query small(map);
        Query large = *Query::forProfile(map, "Ogre");
        QCOMPARE(std::ranges::count(cellsOf(solve(small, {{0, 1}, Cell{5, 1}})), Cell{3, 1}), 1);
        QCOMPARE(std::ranges::count(cellsOf(solve(large, {{0, 1}, Cell{5, 1}})), Cell{3, 7}), 1);
    }

    void aDropIsOneWay() {
        World world = worldOf("1 1 1 / # # # / 1 1 1");
        world.links.push_back({"Drop", {1, 0}, {1, 2}, 0.5});
        const Path down = solveBothWays(world, {{0, 0}, Cell{2, 2}});
        QCOMPARE(down.cost, 2.5);
        QVERIFY((down.points == std::vector<Waypoint>{{{0, 0}}, {{1, 0}}, {{1, 2}, 0}, {{2, 2}}}));
        QCOMPARE(solveBothWays(world, {{2, 2}, Cell{0, 0}}).status, PathStatus::Unreachable);
    }

    void paysToTurn() {
        World world = openWorld(2, 2, Moves::Four);
        world.profiles[0].turnCost = 1;
        QCOMPARE(solve(world, {.start = {0, 0}, .goal = Cell{0, 1}, .startHeading = Direction::East}).cost,
                 2.0);
    }

    void eachProfileHasItsOwnTasteInLight() {
        World world = openWorld(21, 9);
        world.layers.push_back({"Sunlight", 0});
        fill(world, world.layers[0].values, {0, 0, 21, 7}, 255);
        world.profiles = {{"Human"},
                          {.name = "Vampire", .layerWeights = {{0, 8}}},
                          {.name = "Robot", .terrainCosts = {{0, 4}}, .layerWeights = {{0, -3}}}};
        const auto rowHalfway = [&](int profile, int y) {
            const std::vector<Cell> cells = cellsOf(solveBothWays(world, {{0, y}, Cell{20, y}}, profile));
            return std::ranges::find(cells, 10, &Cell::x)->y;
        };
        QCOMPARE(rowHalfway(0, 4), 4);
        QCOMPARE(rowHalfway(1, 4), 7);
        QCOMPARE(rowHalfway(2, 8), 6);
    }

    void bothEnginesEqualDijkstra() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(rng.pick({6, 30, 90}));
            const int profile = rng.between(0, 1);
            const Reference reference(world, profile);
            Query query = queryOf(world, profile);
            const Cell start = rng.cell(world.grid);
            const std::vector<double> costs = reference.costsFrom(start);
            for (const Cell goal : rng.cells(world.grid, 20)) {
                for (const Engine engine : {Engine::Auto, Engine::AStar}) {
                    const PathRequest request{.start = start, .goal = goal, .engine = engine};
                    assertOptimal(reference, request, solve(query, request), costs[reference.at(goal)]);
                }
                RC_ASSERT(sameCost(query.findCost(start, goal), costs[reference.at(goal)]));
                RC_ASSERT(query.isReachable(start, goal) == (costs[reference.at(goal)] != kUnreachable));
            }
        }));
    }

    void headingsAndBlockedCellsEqualDijkstra() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(rng.pick({5, 24, 50}));
            world.profiles[0].turnCost = rng.pick({0.0, 0.3, 5.0});
            const auto heading = [&] { return rng.oneIn(3) ? Reference::Heading() : rng.heading(world); };
            const std::vector<Cell> blocked = rng.cells(world.grid, rng.pick({0, 3, 40}));
            const Cell start = !blocked.empty() && rng.oneIn(2) ? blocked[0] : rng.cell(world.grid);
            const Reference reference(world, 0, besidesOwn(world, start, blocked));
            PathRequest request{.start = start,
                                .goal = {},
                                .startHeading = heading(),
                                .goalHeading = heading(),
                                .blocked = blocked};
            const std::vector<double> costs =
                reference.costsFrom(request.start, request.startHeading, request.goalHeading);
            Query query = queryOf(world);
            for (const Cell goal : rng.cells(world.grid, 10)) {
                request.goal = goal;
                request.engine = rng.oneIn(3) ? Engine::AStar : Engine::Auto;
                assertOptimal(reference, request, solve(query, request), costs[reference.at(goal)]);
            }
        }));
    }

    void turnsOverOpenGroundEqualDijkstra() {
        QVERIFY(holds([](Random& rng) {
            const World random = rng.world(14);
            World world{.grid = random.grid};
            world.profiles[0].moves = random.profiles[0].moves;
            world.profiles[0].turnCost = rng.pick({0.01, 1.0, 100.0});
            world.walls.resize(world.grid.cellCount());
            for (const Cell cell : rng.cells(world.grid, rng.pick({0, 4})))
                world.walls[world.grid.indexOf(cell)] = 1;
            const Reference reference(world, 0);
            const auto heading = [&] { return rng.oneIn(4) ? Reference::Heading() : rng.heading(world); };
            PathRequest request{.start = rng.cell(world.grid),
                                .goal = {},
                                .startHeading = heading(),
                                .goalHeading = heading()};
            const std::vector<double> costs =
                reference.costsFrom(request.start, request.startHeading, request.goalHeading);
            Query query = queryOf(world);
            for (const Cell goal : rng.cells(world.grid, 30)) {
                request.goal = goal;
                assertOptimal(reference, request, solve(query, request), costs[reference.at(goal)]);
            }
        }));
    }

    void twoRunsWithTheFewestTurnsTakeNoSearch() {
        World world = openWorld(200, 200);
        world.profiles[0].turnCost = 1;
        const Path path =
            solve(world, {.start = {0, 0}, .goal = Cell{199, 80}, .startHeading = Direction::East});
        QVERIFY((path.points == std::vector<Waypoint>{{{0, 0}}, {{119, 0}}, {{199, 80}}}));
        QCOMPARE(path.expansions, 0U);
    }

    void turnsEqualDijkstraAmongLinksThatCostNothing() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(16);
            world.profiles[0].turnCost = rng.pick({0.001, 1.0, 1000.0});
            const std::vector<Cell> ring = rng.cells(world.grid, 4);
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const Cell next = ring[(i + 1) % ring.size()];
                world.links.insert(world.links.end(), {{"On", ring[i], next, 0}, {"Back", next, ring[i], 0}});
            }
            const Reference reference(world, 0);
            PathRequest request{.start = rng.oneIn(3) ? ring[0] : rng.cell(world.grid),
                                .goal = {},
                                .startHeading = rng.heading(world),
                                .goalHeading = rng.heading(world)};
            const std::vector<double> costs =
                reference.costsFrom(request.start, request.startHeading, request.goalHeading);
            Query query = queryOf(world);
            for (const Cell goal : rng.cells(world.grid, 10)) {
                request.goal = goal;
                assertOptimal(reference, request, solve(query, request), costs[reference.at(goal)]);
            }
        }));
    }

    void aTurnIsNotSplitByAFreeLinkThereAndBack() {
        for (const double turnCost : {0.1, 0.2, 0.3, 0.7}) {
            World world = openWorld(6, 9);
            fill(world, world.walls, {1, 0, 5, 8}, 1);
            fill(world, world.walls, {4, 2, 1, 1}, 0);
            world.profiles[0].turnCost = turnCost;
            world.links = {{"There", {0, 8}, {4, 2}, 0}, {"Back", {4, 2}, {0, 8}, 0}};
            for (int y = 0; y < 8; ++y)
                QCOMPARE(solve(world, {{0, y}, Cell{5, 8}}).points.size(), 3U);
        }
    }

    void refusesBadRequestsAndLeavesThePath() {
        const NavMap map = *NavMap::bake(openWorld(4, 4));
        Query query(map);
        Path path = solve(query, {{0, 0}, Cell{3, 0}});
        const std::vector<DoorState> noSuchDoor{{0, true}};
        const std::vector<double> costs{1};
        const std::vector<PathRequest> requests{
            {.start = {}, .goal = {}, .radius = -1},
            {.start = {}, .goal = {}, .radius = std::nan("")},
            {.start = {}, .goal = Tag{"none"}},
            {.start = {}, .goal = CellPredicate()},
            {.start = {}, .goal = {}, .startHeading = std::bit_cast<Direction>(std::uint8_t{8})},
            {.start = {}, .goal = {}, .doors = noSuchDoor},
            {.start = {}, .goal = {}, .maxCost = -1},
            {.start = {}, .goal = {}, .radius = 2, .minRadius = 3},
            {.start = {}, .goal = {}, .goalCosts = costs},
            {.start = {}, .goal = InZone{"none"}},
            {.start = {}, .goal = {}, .strategy = Strategy::weighted(0.5)}};
        for (const PathRequest& request : requests) {
            QVERIFY(!query.findPath(request, path).ok());
            QCOMPARE(path.cost, 3.0);
        }
        QCOMPARE(Query::forProfile(map, "Ghost").error().code, ErrorCode::UnknownName);
        QVERIFY(!Query::forProfile(map, 1));
    }
};

WAYPAINT_TEST(PathsTest)
#include "paths_test.moc"
