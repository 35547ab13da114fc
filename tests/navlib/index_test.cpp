#include "helpers.h"

#include <hwy/targets.h>

using namespace testing;

namespace {

/// Asserts that the map's index agrees with Dijkstra from one start to many goals.
void assertIndexIsExact(NavMap& map, Random& rng) {
    catchUpWholly(map);
    const int profile = rng.between(0, 1);
    const Reference reference(map.world(), profile);
    Query query = *Query::forProfile(map, profile);
    const Cell start = query.nearestOpen(rng.cell(map.world().grid))->value_or(Cell{});
    const std::vector<double> costs = reference.costsFrom(start);
    for (const Cell goal : rng.cells(map.world().grid, 25)) {
        const Path path = solve(query, {start, goal});
        assertOptimal(reference, {start, goal}, path, costs[reference.at(goal)]);
        RC_ASSERT(!path.hasPoints() ||
                  path.usedIndex == (map.memory().profiles[profile].index != IndexKind::None));
        RC_ASSERT(sameCost(query.findCost(start, goal), costs[reference.at(goal)]));
    }
}

std::size_t indexBytes(const MemoryUse& use) {
    return use.profiles[0].indexBytes + use.profiles[1].indexBytes;
}

/// A large world that uses every feature, edited, and the paths through it.
std::vector<std::vector<Waypoint>> samplePaths(int threads) {
    Random rng(11);
    World world = rng.world(200);
    while (world.grid.cellCount() < 25000 || world.links.empty() || world.profiles[0].size > 1)
        world = rng.world(200);
    NavMap map = *NavMap::bake(world, {.threads = threads});
    Query query(map);
    std::vector<std::vector<Waypoint>> paths;
    for (int i = 0; i < 200; ++i) {
        if (i % 20 == 19 && !map.apply(rng.change(map.world())))
            return {};
        paths.push_back(solve(query, {rng.cell(world.grid), rng.cell(world.grid)}).points);
    }
    return paths;
}

} // namespace

class IndexTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void equalsDijkstraAfterAnyEditsOnEachVectorWidth() {
        const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
        std::size_t run = 0;
        QVERIFY(holds([&](Random& rng) {
            hwy::SetSupportedTargetsForTest(targets[run++ % targets.size()]);
            NavMap map = *NavMap::bake(rng.world(rng.pick({20, 60, 100})), {.expectUpdates = rng.oneIn(2)});
            for (int round = 0; round < 4; ++round) {
                for (int edits = rng.between(1, 6); edits > 0; --edits)
                    RC_ASSERT(static_cast<bool>(
                        map.apply(std::vector{rng.change(map.world()), rng.change(map.world())})));
                assertIndexIsExact(map, rng);
            }
        }));
    }

    void staysExactAndWithinAnyBudget() {
        std::set<IndexKind> kinds;
        QVERIFY(holds([&](Random& rng) {
            const World world = rng.world(110);
            const std::size_t full = indexBytes(*estimateMemory(world));
            const BakeOptions options{.memoryBudget =
                                          full * static_cast<std::size_t>(rng.between(1, 12)) / 10};
            NavMap map = *NavMap::bake(world, options);
            RC_ASSERT(map.memory().total() == estimateMemory(world, options)->total());
            kinds.insert(map.memory().profiles[0].index);
            for (int round = 0; round < 3; ++round) {
                RC_ASSERT(indexBytes(map.memory()) <= options.memoryBudget);
                assertIndexIsExact(map, rng);
                for (int edits = 0; edits < 3; ++edits)
                    RC_ASSERT(static_cast<bool>(map.apply(rng.change(map.world()))));
            }
        }));
        QCOMPARE(kinds.size(), 3U);
    }

    void profilesThatDifferOnlyInCostsStayExact() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(80);
            world.profiles[1] = world.profiles[0];
            world.profiles[1].name = "Twin";
            world.layers.push_back({"Sun", 0, BytePlane(world.grid.cellCount())});
            std::ranges::generate(world.layers.back().values, [&] { return rng.byte(); });
            world.profiles[1].layerWeights[static_cast<int>(world.layers.size()) - 1] = 8;
            NavMap map = *NavMap::bake(world);
            for (int round = 0; round < 3; ++round) {
                assertIndexIsExact(map, rng);
                RC_ASSERT(static_cast<bool>(map.apply(rng.change(map.world()))));
            }
        }));
    }

    // Rectangles of even ground have no tables, and depend on the moves along their rims.
    void openGroundStaysExactThroughAnyEdits() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(70);
            world.walls.assign(world.grid.cellCount(), 0);
            world.terrain = world.exits = world.thinWalls = {};
            for (CostLayer& layer : world.layers)
                layer.values = {};
            world.profiles[1].turnCost = rng.pick({0.0, 0.0, 0.7});
            NavMap map = *NavMap::bake(world, {.expectUpdates = rng.oneIn(2)});
            for (int round = 0; round < 3; ++round) {
                RC_ASSERT(static_cast<bool>(map.apply(rng.change(map.world()))));
                for (int walls = 0; walls < 4; ++walls) {
                    if (const Edge edge = rng.edge(world.grid);
                        world.grid.contains(world.lattice().flipped(edge).cell))
                        RC_ASSERT(static_cast<bool>(map.apply(change::ThinWall{edge, true})));
                }
                assertIndexIsExact(map, rng);
            }
        }));
    }

    // Such paths run along the rims of open rectangles, past the ends of links.
    void pathsAlongSeparatorsAreExactUnderAnyBudget() {
        for (const Moves moves : {Moves::Four, Moves::Eight}) {
            World world = openWorld(160, 160, moves);
            world.terrains.push_back({"Road", 0.5});
            fill(world, world.terrain, {0, 0, 1, 1});
            for (const Cell rock : Random(2).cells(world.grid, 25))
                fill(world, world.walls, Rect::of(rock));
            std::vector<Cell> line;
            Query whole = queryOf(world);
            for (int i = 0; i < 160 * 160; ++i) {
                if (const Cell cell{i % 160, i / 160}; whole.inspect(cell).separatorDepth == 0)
                    line.push_back(cell);
            }
            world.links.push_back({"Up", line[60], line[40], 1});
            const Reference reference(world, 0);
            const std::size_t full = estimateMemory(world)->profiles[0].indexBytes;
            for (std::size_t budget = 2 * full; budget > full / 8; budget = budget * 3 / 4) {
                Query query(*NavMap::bake(world, {.memoryBudget = budget}));
                const Cell start = line[40];
                const std::vector<double> costs = reference.costsFrom(start);
                for (const Cell near : line) {
                    for (const Cell goal : {near, near - Cell{20, 0}, near - Cell{0, 20}}) {
                        const Path path = solve(query, {start, goal});
                        QVERIFY(!path.hasPoints() || (sameCost(path.cost, costs[reference.at(goal)]) &&
                                                      sameCost(reference.walk(path.points), path.cost)));
                    }
                }
            }
        }
    }

    void straighteningStaysOnTheGrid() {
        World world = openWorld(200, 100);
        world.profiles[0].corners = Corners::OneOpen;
        fill(world, world.walls, {100, 1, 1, 99});
        fill(world, world.walls, {102, 0, 1, 2});
        const Path path = solveBothWays(world, {{99, 1}, Cell{103, 1}});
        QVERIFY(sameCost(Reference(world, 0).walk(path.points), path.cost));
        QVERIFY(std::ranges::all_of(path.points,
                                    [&](const Waypoint& point) { return world.grid.contains(point.cell); }));
    }

    void openGroundTakesLittleMemory() {
        QCOMPARE_LT(estimateMemory(openWorld(512, 512))->profiles[0].indexBytes, 30'000'000U);
    }

    // A query remembers what it has unpacked. These paths are enough to fill that memory many times over.
    void pathsDoNotDependOnEarlierOnes() {
        for (const std::uint64_t seed : {1U, 2U, 3U, 4U, 5U, 6U}) {
            Random rng(seed);
            World world = rng.world(90);
            while (world.grid.cellCount() < 3000 || world.profiles[0].size > 1)
                world = rng.world(90);
            NavMap map = *NavMap::bake(world);
            Query seasoned(map);
            for (int i = 1; i <= 6000; ++i) {
                const PathRequest request{rng.cell(world.grid), rng.cell(world.grid)};
                const Path path = solve(seasoned, request);
                if (i % 20 == 0) {
                    Query fresh(map);
                    const Path expected = solve(fresh, request);
                    QVERIFY(path.points == expected.points && path.cost == expected.cost);
                }
                if (i > 5000 && i % 100 == 0)
                    QVERIFY(map.apply(rng.change(map.world())));
            }
        }
    }

    // Beside one dear cell a float barely holds the cheap steps, and many rows look like ties.
    void oneDearCellDoesNotHideCheapDetours() {
        Random rng(3);

        World world = openWorld(400, 400);
        for (const Cell rock : rng.cells(world.grid, 300))
            fill(world, world.walls, Rect{rock.x, rock.y, 9, 9}.intersected(world.grid.bounds()));
        const Cell start{1, 1};
        fill(world, world.walls, Rect::of(start).grown(1), 0);
        fill(world, world.terrain, Rect::of(start));
        for (const double ground : {0.01, 0.03, 0.2}) {
            world.terrains = {{"Ground", ground}, {"Lava", kMaxCost}};
            const Reference reference(world, 0);
            const std::vector<double> costs = reference.costsFrom(start);
            Query query = queryOf(world);
            for (const Cell goal : rng.cells(world.grid, 500)) {
                const double optimum = costs[reference.at(goal)];
                if (optimum == kUnreachable)
                    continue;
                QVERIFY(sameCost(solve(query, {start, goal}).cost, optimum));
                QVERIFY(sameCost(solve(query, {goal, start}).cost, optimum));
            }
        }
    }

    void aDearLinkBesideARunIsNotTaken() {
        World world = openWorld(120, 120);
        Random rng(5);
        for (const Cell rock : rng.cells(world.grid, 40))
            fill(world, world.walls, Rect{rock.x, rock.y, 6, 6}.intersected(world.grid.bounds()));
        Query plain = queryOf(world);
        // Each path gets a link over each of its runs, as a run's own ends are where one could be mistaken.
        for (int trip = 0; trip < 10; ++trip) {
            const PathRequest request{rng.cell(world.grid), rng.cell(world.grid)};
            const Path path = solve(plain, request);
            world.links.clear();
            for (std::size_t i = 1; i < path.points.size(); ++i)
                world.links.push_back({"Toll", path.points[i - 1].cell, path.points[i].cell, 1000});
            QVERIFY(sameCost(solve(world, request).cost, path.cost));
        }
    }

    void takingALongWallAwayLeavesSeparatorsShort() {
        World world = openWorld(300, 100);
        NavMap map = *NavMap::bake(world);
        const auto separatorCells = [&] {
            std::vector<CellInfo> cells(world.grid.cellCount());
            Query(map).inspect(world.grid.bounds(), cells).orThrow();
            return std::ranges::count_if(cells,
                                         [](const CellInfo& cell) { return cell.separatorDepth == 0; });
        };
        const auto before = separatorCells();
        QVERIFY(map.apply(change::Walls{{{120, 20, 60, 6}, {1}}}));
        QVERIFY(map.apply(change::Walls{{{120, 20, 60, 6}, {0}}}));
        catchUpWholly(map);
        // It may gain a few times the wall's thickness, but nothing like its length.
        QCOMPARE_LE(separatorCells(), before + 24);
    }

    void growsOutOfSolidRock() {
        World world = openWorld(300, 300);
        fill(world, world.walls, world.grid.bounds());
        NavMap map = *NavMap::bake(world);
        Query query(map);
        for (int x = 0; x < 300; x += 3)
            QVERIFY(map.apply(change::Walls{{{x, 0, 3, 3}, {0}}}));
        QCOMPARE(solve(query, {{0, 1}, Cell{299, 1}}).cost, 299.0);
        QVERIFY(map.apply(change::Walls{{world.grid.bounds(), {0}}}));
        const Path path = solve(query, {{0, 0}, Cell{299, 299}});
        QVERIFY(path.usedIndex);
        QVERIFY(sameCost(path.cost, 299 * std::numbers::sqrt2));
    }

    void pathsDependOnNeitherThreadsNorProcessor() {
        const auto expected = samplePaths(1);
        QVERIFY(std::ranges::count_if(expected, [](const auto& points) { return points.size() > 3; }) > 20);
        QVERIFY(samplePaths(5) == expected);
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            QVERIFY2(samplePaths(2) == expected, hwy::TargetName(target));
        }
    }

    void reportsProgressAndCanBeCancelled() {
        World world = openWorld(200, 200);
        for (const Cell rock : Random(1).cells(world.grid, 400))
            fill(world, world.walls, Rect::of(rock));
        std::vector<double> shares;
        QVERIFY(NavMap::bake(world, {.progress = [&](double share) {
                                 shares.push_back(share);
                                 return true;
                             }}));
        QVERIFY(shares.size() > 5);
        QVERIFY(std::ranges::is_sorted(shares));
        QCOMPARE(shares.back(), 1.0);
        NavMap map = *NavMap::bake(world);
        for (const double stop : {0.0, 0.3, 0.7}) {
            const BakeOptions options{.progress = [&](double share) { return share < stop; }};
            QCOMPARE(NavMap::bake(world, options).error().code, ErrorCode::Cancelled);
            QCOMPARE(map.rebuildIndex(options).error().code, ErrorCode::Cancelled);
            Query query(map);
            QVERIFY(solve(query, {{0, 0}, Cell{199, 7}}).usedIndex);
        }
    }
};

WAYPAINT_TEST(IndexTest)
#include "index_test.moc"
