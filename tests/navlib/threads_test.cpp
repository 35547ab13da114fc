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
};

WAYPAINT_TEST(ThreadsTest)
#include "threads_test.moc"
