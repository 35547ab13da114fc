#include "helpers.h"

using namespace testing;

namespace {

double airDistance(Cell cell, const std::vector<Cell>& goals) {
    double nearest = kUnreachable;
    for (const Cell goal : goals)
        nearest = std::min(nearest, std::sqrt((cell.x - goal.x) * (cell.x - goal.x) +
                                              (cell.y - goal.y) * (cell.y - goal.y)));
    return nearest;
}

} // namespace

class GoalsTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheCheapestOfATag() {
        World world = openWorld(20, 20);
        fill(world, world.walls, {3, 0, 1, 18});
        world.markers = {{"Near", "fuel", {5, 0}},
                         {"Start", "spawn", {1, 0}},
                         {"Cheap", "fuel", {1, 9}},
                         {"Far", "fuel", {19, 19}}};
        const Path path = solveBothWays(world, {{1, 0}, Tag{"fuel"}});
        QCOMPARE(path.goal, 2);
        QCOMPARE(path.cost, 9.0);
    }

    void stopsWhenCloseEnough() {
        const Path path = solveBothWays(openWorld(12, 5), {.start = {0, 0}, .goal = Cell{9, 0}, .radius = 3});
        QVERIFY((path.points.back().cell == Cell{6, 0}));
        QCOMPARE(path.cost, 6.0);
    }

    void aPartialPathEndsAtTheCheapestOfTheNearestCells() {
        const World world = worldOf("1 1 1 1 1 / 1 # # # 1 / 1 # 1 # 1 / 1 # # # 1 / 1 1 1 1 1");
        const Path sealed = solveBothWays(world, {.start = {4, 3}, .goal = Cell{2, 2}, .allowPartial = true});
        QCOMPARE(sealed.status, PathStatus::Partial);
        QVERIFY((sealed.points.back().cell == Cell{4, 2}));
        const Path onWall = solveBothWays(world, {.start = {0, 4}, .goal = Cell{1, 1}, .allowPartial = true});
        QCOMPARE(onWall.status, PathStatus::Partial);
        QVERIFY((onWall.points.back().cell == Cell{0, 1}));
    }

    void listsRadiiAndPartialPathsEqualDijkstra() {
        QVERIFY(holds([](Dice& dice) {
            World world = dice.world(dice.pick({10, 50}));
            world.profiles[0].turnCost = dice.pick({0.0, 0.0, 2.0});
            const std::vector<Cell> blocked = dice.cells(world.grid, dice.pick({0, 0, 30}));
            Query query = queryOf(world);
            const Cell start = query.nearestOpen(dice.cell(world.grid))->value_or(Cell{});
            const Reference reference(world, 0, besidesOwn(world, start, blocked));
            const std::vector<double> costs = reference.costsFrom(start);
            for (int round = 0; round < 8 && reference.fits(start); ++round) {
                const std::vector<Cell> goals = dice.cells(world.grid, dice.pick({1, 1, 3, 20}));
                const double radius = dice.pick({0.0, 0.0, 1.0, 2.5, 7.0});
                std::pair best(kUnreachable, kUnreachable); // How far outside the radius, then the cost.
                for (const Cell cell : reference.cells()) {
                    if (costs[reference.at(cell)] != kUnreachable)
                        best = std::min(
                            best, {std::max(radius, airDistance(cell, goals)), costs[reference.at(cell)]});
                }
                const Path path = solve(query, {.start = start,
                                                .goal = goals,
                                                .radius = radius,
                                                .allowPartial = true,
                                                .blocked = blocked,
                                                .engine = dice.pick({Engine::Auto, Engine::AStar})});
                RC_ASSERT(path.status == (best.first == radius ? PathStatus::Found : PathStatus::Partial));
                RC_ASSERT(std::max(radius, airDistance(path.points.back().cell, {goals.at(path.goal)})) ==
                          best.first);
                RC_ASSERT(sameCost(path.cost, best.second));
                RC_ASSERT(sameCost(reference.walk(path.points), best.second));
            }
        }));
    }

    void aPredicateEqualsDijkstra() {
        QVERIFY(holds([](Dice& dice) {
            const World world = dice.world(30);
            const Reference reference(world, 0);
            const Cell start = dice.cell(world.grid);
            const CellPredicate wanted = [](Cell cell) { return (cell.x * 7 + cell.y * 13) % 41 == 5; };
            const std::vector<double> costs = reference.costsFrom(start);
            double best = kUnreachable;
            for (const Cell cell : reference.cells())
                best = std::min(best, wanted(cell) ? costs[reference.at(cell)] : kUnreachable);
            const Path path = solve(world, {start, wanted});
            RC_ASSERT(sameCost(path.hasPoints() ? path.cost : kUnreachable, best));
        }));
    }

    void skipsBlockedGoalsInAList() {
        const World world = worldOf("1 # 1 / 1 1 1");
        QCOMPARE(solve(world, {{0, 0}, std::vector<Cell>{{1, 0}, {2, 0}}}).goal, 1);
        QCOMPARE(solve(world, {{0, 0}, std::vector<Cell>{{1, 0}}}).status, PathStatus::GoalBlocked);
        QCOMPARE(solve(world, {{0, 0}, std::vector<Cell>{}}).status, PathStatus::Unreachable);
    }

    void findsTheNearestOpenCell() {
        QVERIFY(holds([](Dice& dice) {
            const World world = dice.world(20);
            const Reference reference(world, 0);
            const Cell centre{dice.between(-9, 29), dice.between(-9, 29)};
            const double limit = dice.pick({0.0, 3.0, kUnreachable});
            std::optional<Cell> expected;
            for (const Cell cell : reference.cells()) {
                const double distance = airDistance(cell, {centre});
                if (reference.fits(cell) && distance <= limit &&
                    (!expected || distance < airDistance(*expected, {centre})))
                    expected = cell;
            }
            RC_ASSERT(*queryOf(world).nearestOpen(centre, limit) == expected);
        }));
    }
};

WAYPAINT_TEST(GoalsTest)
#include "goals_test.moc"
