#include "helpers.h"

#include <atomic>
#include <future>

using namespace testing;

class ThreadsTest : public QObject {
    Q_OBJECT

private slots:
    void twoThreadsShareOneMap() {
        World world = openWorld(60, 60);
        fill(world, world.walls, {30, 0, 1, 50});
        const NavMap map = *NavMap::bake(world);
        for (const Engine engine : {Engine::Auto, Engine::AStar}) {
            const PathRequest request{.start = {0, 0}, .goal = Cell{59, 3}, .engine = engine};
            const Path expected = solve(world, request);
            const auto countSame = [&] {
                Query query(map);
                int same = 0;
                for (int i = 0; i < 500; ++i)
                    same += solve(query, request).points == expected.points ? 1 : 0;
                return same;
            };
            std::future<int> other = std::async(std::launch::async, countSame);
            QCOMPARE(countSame(), 500);
            QCOMPARE(other.get(), 500);
        }
    }

    void readersNeverSeeHalfAnUpdate() {
        // One of two gates is open after each update, and both ways cost the same.
        World world = openWorld(61, 61);
        fill(world, world.walls, {30, 1, 1, 59});
        world.doors = {{"North", {{30, 0}}, true}, {"South", {{30, 60}}, false}};
        NavMap map = *NavMap::bake(world);
        const double expected = solve(world, {{0, 30}, Cell{60, 30}}).cost;
        std::atomic<bool> done = false;
        const auto countWrong = [&] {
            Query query(map);
            int wrong = 0;
            while (!done)
                wrong += sameCost(solve(query, {{0, 30}, Cell{60, 30}}).cost, expected) ? 0 : 1;
            return wrong;
        };
        std::array readers{std::async(std::launch::async, countWrong),
                           std::async(std::launch::async, countWrong)};
        int failures = 0;
        for (int i = 0; i < 100; ++i) {
            failures += map.apply(std::vector<Change>{change::DoorState{i % 2, false},
                                                      change::DoorState{1 - i % 2, true}})
                            ? 0
                            : 1;
            failures += i % 25 != 0 || map.rebuildIndex({}) ? 0 : 1;
        }
        done = true;
        QCOMPARE(failures + readers[0].get() + readers[1].get(), 0);
    }

    // Each reader holds a revision by a sliced search, and has Dijkstra judge it on that revision's world.
    void readersAreExactWhileWritersPrepareRebuildAndEdit() {
        Random rng(7);
        World world = rng.world(50);
        while (world.grid.cellCount() < 1200 || world.profiles[0].size > 1)
            world = rng.world(50);
        NavMap map = *NavMap::bake(world, {.updateWork = 100});
        std::atomic<int> judged = 0;
        const auto countWrong = [&](std::uint64_t seed) {
            Random own(seed);
            Query query(map);
            int wrong = 0;
            for (Path path; judged < 60;) {
                const std::uint64_t revision = map.revision();
                const World then = map.copyWorld();
                const Cell start = own.cell(world.grid);
                const Cell goal = own.cell(world.grid);
                query.beginPath({start, goal}).orThrow();
                if (map.revision() != revision)
                    continue;
                const Reference reference(then, 0);
                const double optimum = reference.costsFrom(start)[reference.at(goal)];
                while (query.resumePath(10, path) == PathStatus::InProgress) {
                }
                wrong += sameCost(path.hasPoints() ? path.cost : kUnreachable, optimum) ? 0 : 1;
                ++judged;
            }
            return wrong;
        };
        const auto countFailedRebuilds = [&] {
            int failures = 0;
            for (int i = 0; judged < 60; ++i) {
                PreparedChange dusk = *map.prepare(change::TerrainCost{0, 1.0 + i % 3});
                failures += map.publish(std::move(dusk)) && map.rebuildIndex({.updateWork = 100}) ? 0 : 1;
            }
            return failures;
        };
        std::array others{std::async(std::launch::async, countWrong, 1),
                          std::async(std::launch::async, countWrong, 2),
                          std::async(std::launch::async, countFailedRebuilds)};
        int failures = 0;
        while (judged < 60) {
            failures += map.apply(rng.change(world)) && map.catchUp(50).ok() ? 0 : 1;
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        for (std::future<int>& other : others)
            failures += other.get();
        QCOMPARE(failures, 0);
    }

    void aWriterDoesNotWaitForAQueryNorForARebuild() {
        NavMap map = *NavMap::bake(openWorld(40, 40));
        const auto wallFromAnotherThread = [&](Cell cell) {
            return std::async(std::launch::async, [&] { return map.apply(change::wall(cell, true)).ok(); })
                .get();
        };
        const auto isGoal = [&](Cell cell) { return wallFromAnotherThread({2, 0}) && cell == Cell{4, 0}; };
        Query query(map);
        QCOMPARE(solve(query, {{0, 0}, isGoal}).cost, 4.0);
        QVERIFY(map.rebuildIndex({.progress = [&](double) { return wallFromAnotherThread({2, 1}); }}));
        QVERIFY(sameCost(query.findCost({0, 0}, {4, 0}), 4 + 2 * std::numbers::sqrt2));
    }

    void aCallbackMayCallTheMapAndItsOwnQuery() {
        NavMap map = *NavMap::bake(openWorld(20, 20));
        Query query(map);
        const auto isNearTheEnd = [&](Cell cell) {
            return map.apply(change::wall({9, 9}, true)) && query.findCost(cell, {10, 0}) <= 3;
        };
        QCOMPARE(solve(query, {{0, 0}, isNearTheEnd}).cost, 7.0);
    }

    void theGameMaySupplyTheThreads() {
        const World world = openWorld(200, 200);
        std::optional<NavMap> map;
        int tasks = 0;
        int refusals = 0;
        const auto lastFirst = [&](int count, const std::function<void(int)>& task) {
            refusals += map && !map->apply(change::wall({0, 0}, true)) ? 1 : 0;
            for (tasks += count; count > 0;)
                task(--count);
        };
        map = *NavMap::bake(world, {.threads = 3, .runTasks = lastFirst});
        QCOMPARE_GT(tasks, 10);
        QVERIFY(map->apply(change::TerrainCost{0, 2}));
        QCOMPARE_GT(refusals, 0);
        QCOMPARE(Query(*map).findCost({0, 0}, {199, 0}), 398.0);

        tasks = 0;
        map.reset();
        QVERIFY(NavMap::bake(world, {.threads = 1, .runTasks = lastFirst}));
        QCOMPARE(tasks, 0);
    }
};

WAYPAINT_TEST(ThreadsTest)
#include "threads_test.moc"
