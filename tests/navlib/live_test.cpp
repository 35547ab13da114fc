#include "helpers.h"

using namespace testing;

namespace {

/// Asserts that paths from one start agree with Dijkstra, some of them with units in the way.
void assertPathsAreExact(const NavMap& map, Random& rng) {
    const int profile = rng.between(0, 1);
    const World& world = map.world();
    Query query = *Query::forProfile(map, profile);
    const Cell start = query.nearestOpen(rng.cell(world.grid))->value_or(Cell{});
    const Reference reference(world, profile);
    const std::vector<double> costs = reference.costsFrom(start);
    const std::vector<Cell> goals = rng.cells(world.grid, 12);
    std::vector<double> table(goals.size());
    RC_ASSERT(query.findCosts({&start, 1}, goals, table).ok());
    for (std::size_t i = 0; i < goals.size(); ++i) {
        const double optimum = costs[reference.at(goals[i])];
        assertOptimal(reference, {start, goals[i]}, solve(query, {start, goals[i]}), optimum);
        RC_ASSERT(sameCost(query.findCost(start, goals[i]), optimum));
        RC_ASSERT(sameCost(table[i], optimum));
        RC_ASSERT(query.isReachable(start, goals[i]) == (optimum != kUnreachable));
    }

    // A radius and a list are answered from the same index, so A* alone is their reference.
    PathRequest request{.start = start,
                        .goal = std::span(goals).first(rng.pick<std::size_t>({1, 3})),
                        .radius = rng.pick({0.0, 3.0}),
                        .allowPartial = rng.oneIn(2)};
    const Path path = solve(query, request);
    request.engine = Engine::AStar;
    RC_ASSERT(path.status == solve(query, request).status);
    RC_ASSERT(sameCost(path.cost, solve(query, request).cost));

    const std::vector<Cell> way = cellsOf(solve(query, {start, goals[0]}));
    if (way.size() < 8 || profile != 0)
        return;
    std::vector<Cell> units;
    for (int count = rng.between(1, 3); count > 0; --count)
        units.push_back(way[static_cast<std::size_t>(rng.between(1, static_cast<int>(way.size()) - 2))]);
    const Reference crowded(world, 0, besidesOwn(world, start, units));
    request = {.start = start, .goal = goals[0], .blocked = units};
    assertOptimal(crowded, request, solve(query, request), crowded.costsFrom(start)[reference.at(goals[0])]);
}

/// Rooms of 16 x 16 with doorways, on uneven ground.
World roomsOf(int side, Random& rng) {
    World world = openWorld(side, side);
    world.layers.push_back({"Mud", 3, BytePlane(world.grid.cellCount())});
    std::ranges::generate(world.layers[0].values, [&] { return rng.byte(); });
    for (int line = 16; line < side; line += 16) {
        for (int along = 0; along + 16 <= side; along += 16) {
            fill(world, world.walls, {line, along + 3, 1, 13});
            fill(world, world.walls, {along + 3, line, 13, 1});
        }
    }
    return world;
}

std::vector<int> separatorDepths(const NavMap& map) {
    std::vector<CellInfo> cells(map.world().grid.bounds().area());
    Query(map).inspect(map.world().grid.bounds(), cells).orThrow();
    std::vector<int> depths(cells.size());
    std::ranges::transform(cells, depths.begin(), &CellInfo::separatorDepth);
    return depths;
}

} // namespace

class LiveTest : public QObject {
    Q_OBJECT

private slots:
    void pathsAreExactAtEveryStageOfCatchingUp() {
        int stagesBehind = 0;
        QVERIFY(holds([&](Random& rng) {
            const World world = rng.world(rng.pick({24, 64}));
            // What the full indexes take leaves no room for baking them, so they are reduced.
            const MemoryUse full = *estimateMemory(world);
            const std::size_t tight = full.profiles[0].indexBytes + full.profiles[1].indexBytes;
            NavMap map = *NavMap::bake(world, {.memoryBudget = rng.oneIn(3) ? tight : kDefaultMemoryBudget,
                                               .expectUpdates = rng.oneIn(2),
                                               .updateWork = rng.pick({0, 0, 5, 60})});
            for (int round = 0; round < 5; ++round) {
                RC_ASSERT(map.apply(rng.change(map.world())).ok());
                stagesBehind += map.catchUp(rng.pick({0, 20, 300})) == IndexState::Behind ? 1 : 0;
                assertPathsAreExact(map, rng);
            }
            catchUpWholly(map);
            assertPathsAreExact(map, rng);
        }));
        QCOMPARE_GT(stagesBehind, 200);
    }

    void aPreparedChangeTakesInWhatWasAppliedMeanwhile() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(48);
            NavMap map = *NavMap::bake(world, {.updateWork = rng.pick({0, 2000})});
            NavMap twin = *NavMap::bake(world, {.memoryBudget = 0});
            const std::vector<Change> dusk{change::TerrainCost{0, rng.cost()}, rng.change(world)};
            PreparedChange prepared = *map.prepare(dusk);
            for (int round = rng.between(0, 3); round > 0; --round) {
                prepared.advance(rng.pick({10, 500}));
                const Change other = rng.change(world);
                RC_ASSERT(map.apply(other).ok() && twin.apply(other).ok());
            }
            RC_ASSERT(map.world() == twin.world());
            RC_ASSERT(map.publish(std::move(prepared)).ok() && twin.apply(dusk).ok());
            RC_ASSERT(map.world() == twin.world());
            RC_ASSERT(map.copyWorld() == twin.world());
            assertPathsAreExact(map, rng);
            catchUpWholly(map);
            assertPathsAreExact(map, rng);
        }));
    }

    void aPreparedChangeComesWithItsIndex() {
        Random rng(1);
        NavMap map = *NavMap::bake(roomsOf(128, rng), {.updateWork = 0});
        PreparedChange dusk = *map.prepare(change::LayerWeight{0, 9});
        int frames = 1;
        for (; !dusk.advance(200); ++frames)
            QCOMPARE(map.revision(), 0U);
        QCOMPARE_GT(frames, 10);
        QVERIFY(map.publish(std::move(dusk)));
        QVERIFY(map.catchUp(1) == IndexState::Current || map.catchUp(100) == IndexState::Current);
        QCOMPARE(solve(*std::make_unique<Query>(map), {{0, 0}, Cell{120, 99}}).expansions, 0U);

        QVERIFY(!map.prepare(change::LayerWeight{1, 9}).ok());
        NavMap other = *NavMap::bake(openWorld(4, 4));
        QVERIFY(!other.publish(*map.prepare(change::wall({1, 1}, true))));
    }

    void buildingsThatComeAndGoLeaveNoTrace() {
        Random rng(2);
        const World world = roomsOf(160, rng);
        NavMap map = *NavMap::bake(world, {.expectUpdates = true});
        const std::vector<int> before = separatorDepths(map);
        const std::size_t bytes = map.memory().profiles[0].indexBytes;
        for (int i = 0; i < 300; ++i) {
            const Rect site = rng.area(world.grid, 4);
            change::Patch ground{site, {}};
            for (int y = site.y; y < site.bottom(); ++y) {
                for (int x = site.x; x < site.right(); ++x)
                    ground.values.push_back(world.grid.valueAt(world.walls, {x, y}));
            }
            QVERIFY(map.apply(change::Walls{{site, {1}}}) && map.apply(change::Walls{ground}));
        }
        catchUpWholly(map);
        QVERIFY(separatorDepths(map) == before);
        QCOMPARE_LE(map.memory().profiles[0].indexBytes, bytes + bytes / 4);
    }

    void aSpoiltSeparatorIsReplacedWhileEditsGoOn() {
        // The narrowest passage between three halls is dug wider, row by row, until the other is narrower.
        World world = openWorld(200, 100);
        fill(world, world.walls, {70, 1, 4, 99});
        fill(world, world.walls, {120, 10, 1, 90});
        world.layers.push_back({"Mud", 3, BytePlane(world.grid.cellCount())});
        Random rng(3);
        std::ranges::generate(world.layers[0].values, [&] { return rng.byte(); });
        NavMap map = *NavMap::bake(world, {.expectUpdates = true});
        const auto isInFirstSeparator = [&](Cell cell) {
            return Query(map).inspect(cell).separatorDepth == 0;
        };
        const auto rootCellsInRock = [&] {
            int count = 0;
            for (int i = 0; i < 800; ++i)
                count += isInFirstSeparator({68 + i % 8, i / 8}) ? 1 : 0;
            return count;
        };
        QCOMPARE(rootCellsInRock(), 1);
        Query query(map);
        for (int y = 1; y < 400; ++y) {
            QVERIFY(map.apply(change::Walls{{{70, y % 100, 4, 1}, {0}}}));
            QVERIFY(solve(query, {{0, 99}, Cell{199, 99}}).usedIndex);
        }
        QCOMPARE(rootCellsInRock(), 0);
    }

    void anIndexStepsAsideOnOpenGroundAndComesBack() {
        NavMap map = *NavMap::bake(openWorld(256, 256), {.updateWork = 100});
        Random rng(4);
        for (const Cell cell : rng.cells(map.world().grid, 40))
            QVERIFY(map.apply(change::wall(cell, true)));
        QCOMPARE(map.memory().profiles[0].index, IndexKind::None);
        for (int i = 0; i < 2000 && map.memory().profiles[0].index == IndexKind::None; ++i)
            QVERIFY(map.apply(change::Walls{{rng.area(map.world().grid, 12), {1}}}));
        QCOMPARE(map.memory().profiles[0].index, IndexKind::Full);
    }

    void blockedCellsCostOnlyTheDetour() {
        Random rng(5);
        World world = roomsOf(256, rng);
        fill(world, world.walls, {200, 200, 20, 20});
        fill(world, world.walls, {201, 201, 18, 18}, 0);
        fill(world, world.walls, {197, 205, 4, 1}, 0);
        Query query = queryOf(world);
        const std::vector<Cell> way = cellsOf(solve(query, {{5, 5}, Cell{250, 180}}));
        for (const Cell unit : {way[1], way[way.size() - 2]}) {
            const Path path = solve(query, {.start = {5, 5}, .goal = Cell{250, 180}, .blocked = {&unit, 1}});
            QCOMPARE(path.status, PathStatus::Found);
            QCOMPARE_LT(path.expansions, 40U);
        }
        const Cell doorway{200, 205};
        const Path path =
            solve(query, {.start = {198, 205}, .goal = Cell{210, 210}, .blocked = {&doorway, 1}});
        QCOMPARE(path.status, PathStatus::Unreachable);
        QCOMPARE_LT(path.expansions, 1000U);
    }

    void manyLongLinksGetNoIndex() {
        Random rng(6);
        World world = openWorld(256, 256);
        for (int i = 0; i < 6000; ++i)
            world.links.push_back({"Portal", rng.cell(world.grid), rng.cell(world.grid), 50});
        QCOMPARE(estimateMemory(world, {.memoryBudget = std::size_t{1} << 40})->profiles[0].index,
                 IndexKind::None);
    }

    void oneObjectIsAddedOrRemoved() {
        NavMap map = *NavMap::bake(worldOf("1 1 1 1 1"));
        Query query(map);
        Path path;
        QVERIFY(map.apply(std::vector<Change>{
            change::AddDoor{{"Gate", {{2, 0}}, false}}, change::AddLink{{"Back", {4, 0}, {0, 0}, 9}},
            change::AddLink{{"Jump", {1, 0}, {3, 0}, 5}}, change::AddMarker{{"Well", "water", {4, 0}}}}));
        QVERIFY(query.findPath({{0, 0}, Tag{"water"}}, path) == PathStatus::Found);
        QCOMPARE(path.cost, 7.0);
        QVERIFY(map.apply(change::RemoveLink{0}));
        QCOMPARE(map.world().links[solve(query, {{0, 0}, Cell{4, 0}}).points[2].link].name, "Jump");
        QVERIFY(!map.apply(change::AddDoor{{"Gate", {{1, 0}}}}));
        QVERIFY(!map.apply(change::RemoveLink{1}));
        QVERIFY(map.apply(std::vector<Change>{change::RemoveDoor{0}, change::RemoveMarker{0}}));
        QCOMPARE(query.findCost({0, 0}, {4, 0}), 4.0);
        QVERIFY(map.world().markers.empty());
    }
};

WAYPAINT_TEST(LiveTest)
#include "live_test.moc"
