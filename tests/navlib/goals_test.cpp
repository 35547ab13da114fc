#include "helpers.h"

using namespace testing;

namespace {

/// To the nearest goal. Any distance on its own floor is less than one on the next.
double airDistance(const Reference& reference, Cell cell, std::span<const Cell> goals) {
    constexpr double kStorey = 4096;
    double nearest = kUnreachable;
    for (const Cell goal : goals)
        nearest = std::min(nearest, reference.grid().distance(cell, goal) +
                                        kStorey * std::abs(cell.floor - goal.floor));
    return nearest;
}

std::optional<Cell> nearestFitting(const Reference& reference, Cell centre, double limit) {
    std::optional<Cell> nearest;
    for (const Cell cell : reference.cells()) {
        const double distance = reference.grid().distance(cell, centre);
        if (cell.floor == centre.floor && reference.fits(cell) && distance <= limit &&
            (!nearest || distance < reference.grid().distance(*nearest, centre)))
            nearest = cell;
    }
    return nearest;
}

/// Asserts the answer to a request with a list of goals that allows a partial path.
void assertNearestAndCheapest(Query& query, const Reference& reference, const std::vector<double>& costs,
                              const PathRequest& request) {
    const auto goals = std::get<std::span<const Cell>>(request.goal);
    const double radius = request.radius;
    std::pair best(kUnreachable, kUnreachable); // How far outside the radius, then the cost.
    for (const Cell cell : reference.cells()) {
        if (costs[reference.at(cell)] != kUnreachable)
            best = std::min(
                best, {std::max(radius, airDistance(reference, cell, goals)), costs[reference.at(cell)]});
    }
    const Path path = solve(query, request);
    RC_ASSERT(path.status == (best.first == radius ? PathStatus::Found : PathStatus::Partial));
    RC_ASSERT(std::max(radius, airDistance(reference, path.points.back().cell,
                                           goals.subspan(path.goal, 1))) == best.first);
    RC_ASSERT(sameCost(path.cost, best.second));
    RC_ASSERT(sameCost(reference.walk(path.points), best.second));
}

/// The cells 1 to `reach` steps from `centre`, less one in `gapsOneIn`.
std::vector<Cell> crowdRound(Cell centre, int reach, int gapsOneIn, const Grid& grid, Random& rng) {
    std::vector<Cell> crowd;
    for (int y = centre.y - reach; y <= centre.y + reach; ++y) {
        for (int x = centre.x - reach; x <= centre.x + reach; ++x) {
            if (grid.contains({x, y}) && Cell{x, y, centre.floor} != centre && !rng.oneIn(gapsOneIn))
                crowd.push_back({x, y, centre.floor});
        }
    }
    return crowd;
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
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(rng.pick({10, 50}));
            world.profiles[0].turnCost = rng.pick({0.0, 0.0, 2.0});
            const std::vector<Cell> blocked = rng.cells(world.grid, rng.pick({0, 0, 30}));
            Query query = queryOf(world);
            const Cell start = query.nearestOpen(rng.cell(world.grid))->value_or(Cell{});
            const Reference reference(world, 0, besidesOwn(world, start, blocked));
            const std::vector<double> costs = reference.costsFrom(start);
            for (int round = 0; round < 8 && reference.fits(start); ++round) {
                const std::vector<Cell> goals = rng.cells(world.grid, rng.pick({1, 1, 3, 20}));
                assertNearestAndCheapest(query, reference, costs,
                                         {.start = start,
                                          .goal = goals,
                                          .radius = rng.pick({0.0, 0.0, 1.0, 2.5, 7.0}),
                                          .allowPartial = true,
                                          .blocked = blocked,
                                          .engine = rng.pick({Engine::Auto, Engine::AStar})});
            }
        }));
    }

    void crowdsRoundEitherEndEqualDijkstra() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(90);
            world.profiles[0].turnCost = rng.pick({0.0, 0.0, 0.0, 2.0});
            Query query = queryOf(world);
            const Cell start = query.nearestOpen(rng.cell(world.grid))->value_or(Cell{});
            const Cell goal = query.nearestOpen(rng.cell(world.grid))->value_or(Cell{});
            const std::vector<Cell> crowd = crowdRound(rng.oneIn(4) ? start : goal, rng.between(1, 8),
                                                       rng.pick({2, 4, 99}), world.grid, rng);
            const Reference reference(world, 0, besidesOwn(world, start, crowd));
            if (!reference.fits(start))
                return;
            const PathRequest request{.start = start,
                                      .goal = std::span(&goal, 1),
                                      .radius = rng.pick({0.0, 1.5}),
                                      .allowPartial = true,
                                      .blocked = crowd,
                                      .engine = rng.pick({Engine::Auto, Engine::AStar})};
            assertNearestAndCheapest(query, reference, reference.costsFrom(start), request);
            const Path whole = solve(query, request);
            Path sliced;
            query.beginPath(request).orThrow();
            for (const int slice = rng.pick({7, 500});
                 query.resumePath(slice, sliced) == PathStatus::InProgress;) {
            }
            RC_ASSERT(sliced.points == whole.points && sliced.expansions == whole.expansions);
        }));
    }

    void aRingedGoalFloodsNothing() {
        const World world = openWorld(300, 300);
        std::vector<Cell> ring(kSteps.size());
        std::ranges::transform(kSteps, ring.begin(), [](Cell step) { return Cell{200, 9} + step; });
        Query query(*NavMap::bake(world, {.memoryBudget = 0}));
        for (const bool partial : {false, true}) {
            const Path path = solve(
                query, {.start = {0, 9}, .goal = Cell{200, 9}, .allowPartial = partial, .blocked = ring});
            QCOMPARE(path.status, partial ? PathStatus::Partial : PathStatus::Unreachable);
            QCOMPARE(path.cost, partial ? 198.0 : 0.0);
            QVERIFY(path.expansions < world.grid.cellCount() / 10);
        }
    }

    void farCellsAreFoundAcrossEmptyGround() {
        QVERIFY(holds([](Random& rng) {
            World world = openWorld(rng.between(1, 260), rng.between(1, 260));
            world.grid.shape = static_cast<Shape>(rng.between(0, 1) * rng.between(1, 4));
            fill(world, world.walls, world.grid.bounds());
            const std::vector<Cell> rooms = rng.cells(world.grid, 3);
            for (const Cell room : rooms)
                fill(world, world.walls,
                     Rect::of(room).grown(rng.between(0, 20)).intersected(world.grid.bounds()), 0);
            const Reference reference(world, 0);
            Query query(*NavMap::bake(world, {.memoryBudget = 0}));
            const std::vector<Cell> goals = rng.cells(world.grid, rng.between(1, 2));
            assertNearestAndCheapest(
                query, reference, reference.costsFrom(rooms[0]),
                {.start = rooms[0], .goal = goals, .radius = rng.pick({0.0, 90.0}), .allowPartial = true});
            const Cell centre{rng.between(-99, 400), rng.between(-99, 400)};
            RC_ASSERT(*query.nearestOpen(centre) == nearestFitting(reference, centre, kUnreachable));
        }));
    }

    void aPredicateEqualsDijkstra() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(30);
            const Reference reference(world, 0);
            const Cell start = rng.cell(world.grid);
            const CellPredicate wanted = [](Cell cell) {
                return (cell.x * 7 + cell.y * 13 + cell.floor) % 41 == 5;
            };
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
        const std::vector<Cell> goals{{1, 0}, {2, 0}};
        QCOMPARE(solve(world, {{0, 0}, goals}).goal, 1);
        QCOMPARE(solve(world, {{0, 0}, std::span(goals).first(1)}).status, PathStatus::GoalBlocked);
        QCOMPARE(solve(world, {{0, 0}, std::span(goals).first(0)}).status, PathStatus::Unreachable);
    }

    void findsTheNearestOpenCell() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(20);
            const Reference reference(world, 0);
            const Cell centre{rng.between(-9, 29), rng.between(-9, 29), rng.floor(world.grid)};
            const double limit = rng.pick({0.0, 3.0, kUnreachable});
            RC_ASSERT(*queryOf(world).nearestOpen(centre, limit) == nearestFitting(reference, centre, limit));
        }));
    }
};

WAYPAINT_TEST(GoalsTest)
#include "goals_test.moc"
