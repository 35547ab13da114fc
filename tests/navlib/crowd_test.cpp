#include "crowd_watch.h"

using namespace testing;

#define VERIFY_CROWD(watch, call) \
    do { \
        const bool held = (watch).call; \
        QVERIFY2(held, (watch).fault.c_str()); \
    } while (false)

class CrowdTest : public QObject {
    Q_OBJECT

    /// From rows in which # is a wall.
    static World sketched(std::initializer_list<std::string_view> rows, Moves moves = Moves::Four) {
        World world = openWorld(static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size()), moves);
        auto wall = world.walls.begin();
        for (const std::string_view row : rows)
            wall = std::ranges::transform(row, wall, [](char c) {
                       return static_cast<std::uint8_t>(c == '#');
                   }).out;
        return world;
    }

    /// Two rooms of 30 x 30, with doors at these rows.
    static World twoRooms(std::initializer_list<int> doors, Moves moves) {
        World world = openWorld(61, 30, moves);
        fill(world, world.walls, {30, 0, 1, 30});
        for (const int y : doors)
            fill(world, world.walls, {30, y, 1, 1}, 0);
        return world;
    }

    /// One thing that a game might do between two ticks.
    static void meddle(Random& rng, CrowdWatch& watch) {
        const Grid& grid = watch.map.world().grid;
        const AgentOptions options{rng.between(0, 1), rng.pick({1.0, 1.0, 1.0, 0.7, 0.5, 0.2}),
                                   rng.between(0, 2), rng.oneIn(8)};
        const std::vector<Cell> cells = rng.cells(grid, 4);
        const auto goal = rng.pick<CrowdGoal>({cells[1], cells[1], Cell{}, std::span<const Cell>(cells),
                                               Tag{"fuel"}, Waypoints{cells, rng.oneIn(2)}});
        if (watch.crowd.hasRoom(cells[0], options.profile)) {
            watch.add(cells[0], goal, options);
        } else if (const std::optional<AgentId> agent = watch.crowd.agentAt(cells[0])) {
            (rng.oneIn(6)   ? watch.crowd.remove(*agent)
             : rng.oneIn(6) ? watch.crowd.clearGoal(*agent)
                            : watch.crowd.setGoal(*agent, goal, rng.pick({Arrival::Near, Arrival::Exact})))
                .orThrow();
        }
    }

private slots:
    void bodiesKeepApartWhateverTheGameDoes() {
        QVERIFY(holds([](Random& rng) {
            CrowdWatch watch(rng.world(20), {.evenPace = rng.oneIn(4)});
            for (int tick = 0; tick < 50; ++tick) {
                for (int i = tick == 0 ? rng.between(0, 300) : rng.between(0, 3); i > 0; --i)
                    meddle(rng, watch);
                if (rng.oneIn(8))
                    watch.map.apply(rng.change(watch.map.world())).orThrow();
                watch.step();
                RC_ASSERT(watch.fault == "");
            }
        }));
    }

    void aCopyGoesOnAlikeOnAnyThreadCount() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(24);
            const std::size_t memory = rng.oneIn(2) ? 0 : kDefaultMemoryBudget;
            const CrowdOptions options{.effort = rng.pick({0.01, 1.0})};
            CrowdWatch one(world, options, {.memoryBudget = memory, .threads = 1});
            CrowdWatch two(world, options, {.memoryBudget = memory, .threads = 2});
            Random same = rng;
            for (int i = 0; i < 60; ++i) {
                meddle(rng, one);
                meddle(same, two);
            }
            for (int tick = 0; tick < 20; ++tick) {
                if (tick % 4 == 1)
                    two.crowd = Crowd(two.crowd);
                RC_ASSERT(one.step() && two.step());
                RC_ASSERT(one.states == two.states);
            }
        }));
    }

    void aLoneAgentTakesTheCheapestPath() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(24);
            world.profiles[0].turnCost = rng.pick({0.0, 0.0, 2.0});
            world.links.clear(); // Cells alone would not say which link was taken.
            const Reference reference(world, 0);
            const Cell start = rng.cell(world.grid);
            const Cell goal = rng.cell(world.grid);
            if (!reference.fits(start))
                return;
            CrowdWatch watch(world);
            const AgentId agent = watch.add(start, goal, {.speed = rng.pick({1.0, 0.6})});
            const double optimum = reference.costsFrom(start)[reference.at(goal)];
            if (optimum == Reference::kNever) {
                RC_ASSERT(watch.run(2) && watch.state(agent).status == AgentStatus::Stuck);
                return;
            }
            RC_ASSERT(watch.settles(2000) && watch.state(agent).optimal);
            std::vector<Waypoint> points;
            for (const Cell cell : watch.trail(agent)) {
                if (points.empty() || points.back().cell != cell)
                    points.push_back({cell});
            }
            RC_ASSERT(points.back().cell == goal);
            RC_ASSERT(sameCost(reference.walk(points), optimum));
        }));
    }

    void aLongRouteHasNoPause() {
        CrowdWatch watch(openWorld(1200, 1));
        const AgentId agent = watch.add({0, 0}, Cell{1199, 0});
        VERIFY_CROWD(watch, run(1199));
        QCOMPARE(watch.state(agent).status, AgentStatus::Arrived);
    }

    void twoPassInACorridorWithOneBay() {
        for (int bay = 1; bay < 20; ++bay) {
            for (const double speed : {1.0, 0.4}) {
                World world = openWorld(21, 2, Moves::Four);
                fill(world, world.walls, {0, 1, 21, 1});
                fill(world, world.walls, {bay, 1, 1, 1}, 0);
                CrowdWatch watch(world);
                const AgentId east = watch.add({0, 0}, Cell{20, 0});
                const AgentId west = watch.add({20, 0}, Cell{0, 0}, {.speed = speed});
                VERIFY_CROWD(watch, settles(300));
                QVERIFY(watch.state(east).cell == (Cell{20, 0}) && watch.state(west).cell == (Cell{0, 0}));
            }
        }
    }

    void agentsInADeadEndSwapByBackingOut() {
        for (const Moves moves : {Moves::Four, Moves::Eight}) {
            for (const int count : {2, 3, 4}) {
                CrowdWatch watch(sketched({"...#######", "..........", "...#######"}, moves));
                for (int i = 0; i < count; ++i)
                    watch.add({9 - i, 1}, Cell{10 - count + i, 1});
                VERIFY_CROWD(watch, settles(100 * count));
                for (int i = 0; i < count; ++i)
                    QCOMPARE(watch.states[i].cell.x, 10 - count + i);
            }
        }
    }

    void twoHundredEachWayGetThroughADoor() {
        for (const Moves moves : {Moves::Four, Moves::Eight}) {
            CrowdWatch watch(twoRooms({15}, moves));
            for (int i = 0; i < 200; ++i) {
                const Cell west{i % 10, 5 + i / 10};
                const Cell east{51 + i % 10, 5 + i / 10};
                watch.add(west, east);
                watch.add(east, west);
            }
            VERIFY_CROWD(watch, settles(2500));
            for (const AgentState& agent : watch.states)
                QCOMPARE(std::abs(agent.cell.x - watch.trail(agent.id)[0].x), 51);
        }
    }

    void aLargeAgentGetsThroughSmallOnesWhoReturn() {
        for (const int size : {2, 3, 4}) {
            World world = openWorld(30, 7);
            world.profiles.push_back({"Large", size});
            CrowdWatch watch(world);
            const AgentId large = watch.add({2, 3}, Cell{27, 3}, {.profile = 1, .speed = 0.5});
            for (int i = 0; i < 42; ++i)
                watch.add({12 + i % 6, i / 6});
            for (int y = 0; y < 7; ++y)
                watch.add({22, y}, Cell{7, y});
            VERIFY_CROWD(watch, settles(600));
            QCOMPARE(watch.state(large).cell, (Cell{27, 3}));
            for (const AgentState& agent : std::span(watch.states).subspan(1, 42))
                QCOMPARE(agent.cell, watch.trail(agent.id)[0]);
        }
    }

    void aPinnedAgentIsWalkedRoundOrBarsTheWay() {
        CrowdWatch watch(twoRooms({2, 27}, Moves::Eight));
        const AgentId guard = watch.add({30, 2}, {}, {.pinned = true});
        const AgentId walker = watch.add({25, 2}, Cell{35, 2});
        VERIFY_CROWD(watch, settles(80));
        QVERIFY(!watch.state(walker).optimal);

        watch.add({30, 27}, {}, {.pinned = true});
        QVERIFY(watch.crowd.setGoal(walker, Cell{25, 2}));
        VERIFY_CROWD(watch, run(20));
        QCOMPARE(watch.state(walker).status, AgentStatus::Stuck);
        QCOMPARE(std::ranges::count(watch.trail(guard), Cell{30, 2}), std::ssize(watch.trail(guard)));

        QVERIFY(watch.crowd.setOptions(guard, {}));
        VERIFY_CROWD(watch, settles(80));
        QCOMPARE(watch.state(walker).cell, (Cell{25, 2}));
        QCOMPARE(watch.state(guard).cell, (Cell{30, 2}));
    }

    void aGroupSettlesRoundOneCell() {
        for (const Moves moves : {Moves::Four, Moves::Eight}) {
            CrowdWatch watch(openWorld(60, 30, moves));
            for (int i = 0; i < 150; ++i)
                watch.add({i % 10, i / 10}, Cell{45, 15}, {.speed = i % 3 == 0 ? 0.5 : 1});
            VERIFY_CROWD(watch, settles(300));
            QVERIFY(watch.crowd.agentAt({45, 15}));
            for (const AgentState& agent : watch.states) // A full disc would have a radius of 7.
                QVERIFY(std::hypot(agent.cell.x - 45, agent.cell.y - 15) < 10);
        }
    }

    void aGroupFillsAListOfCells() {
        CrowdWatch watch(openWorld(30, 12));
        std::vector<Cell> zone;
        zone.reserve(24);
        for (int i = 0; i < 24; ++i)
            zone.push_back({20 + i % 8, 5 + i / 8});
        for (int i = 0; i < 24; ++i)
            watch.add({i % 2, i / 2}, std::span<const Cell>(zone));
        VERIFY_CROWD(watch, settles(150));
        QVERIFY(std::ranges::all_of(zone, [&](Cell cell) { return watch.crowd.agentAt(cell).has_value(); }));
    }

    void trafficSpreadsToASecondDoor() {
        CrowdWatch watch(twoRooms({15, 27}, Moves::Eight));
        for (int i = 0; i < 200; ++i)
            watch.add({i % 20, 10 + i / 20}, Cell{40 + i % 20, 10 + i / 20});
        VERIFY_CROWD(watch, settles(600));
        const auto tookFarDoor = [&](const AgentState& agent) {
            return std::ranges::count(watch.trail(agent.id), Cell{30, 27}) > 0;
        };
        QVERIFY(std::ranges::count_if(watch.states, tookFarDoor) > 40);
    }

    void theHigherPriorityGoesFirst() {
        for (const int favoured : {0, 1}) {
            CrowdWatch watch(sketched({"#.###", ".....", "#.###"}));
            watch.add({1, 0}, Cell{4, 1}, {.priority = 1 - favoured});
            watch.add({1, 2}, Cell{0, 1}, {.priority = favoured});
            VERIFY_CROWD(watch, run(1));
            QCOMPARE(watch.states[favoured].cell, (Cell{1, 1}));
        }
    }

    void agentsFollowTheMapAsItChanges() {
        World world = twoRooms({2}, Moves::Eight);
        world.doors = {{"Gate", {{30, 2}}, false}};
        world.markers = {{"Out", "exit", {40, 2}}};
        CrowdWatch watch(world);
        const AgentId agent = watch.add({20, 2}, Tag{"exit"});
        VERIFY_CROWD(watch, run(2));
        QCOMPARE(watch.state(agent).status, AgentStatus::Stuck);
        QVERIFY(watch.map.apply(change::DoorState{0, true}));
        VERIFY_CROWD(watch, run(3));
        QCOMPARE(watch.state(agent).cell, (Cell{23, 2}));
        QVERIFY(watch.map.apply(change::Walls{{{23, 0, 1, 9}, {1}}})); // On top of it.
        QVERIFY(watch.map.apply(change::Markers{{{"Out", "exit", {50, 20}}}}));
        VERIFY_CROWD(watch, settles(60));
        QCOMPARE(watch.state(agent).cell, (Cell{50, 20}));
    }

    void twoStreamsShareStairs() {
        World world = twoRooms({}, Moves::Eight);
        world.links = {{"Up", {20, 15}, {40, 15}}, {"Down", {40, 15}, {20, 15}}};
        CrowdWatch watch(world);
        for (int y = 5; y < 25; ++y) {
            watch.add({10, y}, Cell{50, y});
            watch.add({50, y}, Cell{10, y});
        }
        VERIFY_CROWD(watch, settles(400));
    }

    void aLoopIsWalkedForEver() {
        CrowdWatch watch(openWorld(6, 6, Moves::Four));
        const std::array corners{Cell{5, 0}, Cell{5, 5}, Cell{0, 5}, Cell{0, 0}};
        const AgentId agent = watch.add({0, 0}, Waypoints{corners, true});
        VERIFY_CROWD(watch, run(60));
        for (int leg = 0; leg < 12; ++leg)
            QCOMPARE(watch.trail(agent)[5 * leg + 5], corners[leg % 4]);
        QVERIFY(watch.crowd.setGoal(agent, Waypoints{std::span(corners).first(2)}));
        VERIFY_CROWD(watch, settles(10));
        QCOMPARE(watch.state(agent).cell, corners[1]);
    }

    void aSlowAgentGlidesAtItsSpeed() {
        World world = openWorld(9, 2);
        world.grid.cellSize = {10, 10};
        world.profiles[0].size = 2;
        CrowdWatch watch(world);
        const AgentId agent = watch.add({7, 0}, Cell{0, 0}, {.speed = 0.7});
        for (int tick = 0; tick < 10; ++tick) {
            QVERIFY(watch.step());
            for (const double share : {0.0, 0.25, 1.0}) {
                const Point position = watch.crowd.state(agent, share)->position;
                QVERIFY(std::abs(position.x - (80 - 7 * (tick + share))) < 1e-6 && position.y == 10);
            }
            QCOMPARE(watch.state(agent).heading, Direction::West);
            QCOMPARE(watch.state(agent).status, tick < 9 ? AgentStatus::Moving : AgentStatus::Arrived);
        }
    }

    void manyOrdersAtOnceAreTakenUpOverSomeTicks() {
        CrowdWatch watch(openWorld(200, 100), {.effort = 0.1});
        for (int i = 0; i < 100; ++i)
            watch.add({0, i});
        QVERIFY(watch.step());
        for (const AgentState& agent : watch.states)
            QVERIFY(watch.crowd.setGoal(agent.id, Cell{199, agent.cell.y}));
        QVERIFY(watch.step());
        QVERIFY(watch.count(AgentStatus::Moving) > 0 && watch.count(AgentStatus::Waiting) > 50);
        VERIFY_CROWD(watch, settles(260));
    }

    void badCallsChangeNothing() {
        CrowdWatch watch(sketched({"..#"}));
        Crowd& crowd = watch.crowd;
        const AgentId gone = watch.add({0, 0});
        QVERIFY(crowd.remove(gone));
        const AgentId agent = watch.add({0, 0});
        const AgentState before = watch.state(agent);
        QVERIFY(!crowd.remove(gone) && !crowd.state(gone) && !crowd.clearGoal(AgentId{}));
        QVERIFY(!crowd.add({0, 0}).ok() && !crowd.add({2, 0}).ok() && !crowd.add({-1, 0}).ok());
        QVERIFY(!crowd.add({1, 0}, {.profile = 1}).ok() && !crowd.add({1, 0}, {.speed = std::nan("")}).ok());
        QVERIFY(!crowd.setGoal(agent, Cell{3, 0}) && !crowd.setGoal(agent, Waypoints{}));
        QCOMPARE(crowd.setGoal(agent, Tag{"none"}).error().code, ErrorCode::UnknownName);
        QVERIFY(!crowd.setOptions(agent, {.speed = 0}) && !Crowd::create(watch.map, {.effort = 0}));
        QVERIFY(watch.step() && watch.states == std::vector{before});
    }
};

WAYPAINT_TEST(CrowdTest)
#include "crowd_test.moc"
