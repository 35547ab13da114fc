#include "helpers.h"

using namespace testing;

class FieldsTest : public QObject {
    Q_OBJECT

private slots:
    void distanceFieldsEqualDijkstra() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(40);
            const std::vector<Cell> blocked = rng.cells(world.grid, rng.between(0, 3));
            const Reference reference(world, 0, blocked);
            const std::vector<Cell> sources = rng.cells(world.grid, 2);
            const double limit = rng.pick({kUnreachable, 17.123});
            const std::array costs{reference.costsFrom(sources[0]), reference.costsFrom(sources[1])};
            Field field;
            RC_ASSERT(static_cast<bool>(
                queryOf(world).findField({sources, Flow::FromSources, limit, blocked}, field)));
            for (const Cell cell : reference.cells()) {
                const double cost = std::min(costs[0][reference.at(cell)], costs[1][reference.at(cell)]);
                RC_ASSERT(sameCost(field.costAt(cell), cost <= limit ? cost : kUnreachable));
            }
        }));
    }

    void aRefilledFieldEqualsANewOne() {
        Field kept;
        QVERIFY(holds([&](Random& rng) {
            const World world = rng.world(30);
            Query query = queryOf(world);
            for (int round = 0; round < 4; ++round) {
                const std::vector<Cell> sources = rng.cells(world.grid, rng.between(0, 2));
                const FieldRequest request{.sources = sources, .maxCost = rng.pick({0.0, 5.0, kUnreachable})};
                Field fresh;
                query.findField(request, kept).orThrow();
                queryOf(world).findField(request, fresh).orThrow();
                RC_ASSERT(kept.costs == fresh.costs && kept.steps == fresh.steps);
            }
        }));
    }

    void aFlowFieldLeadsEveryAgentTheCheapestWay() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(30);
            const Reference reference(world, 0);
            const Cell goal = rng.cell(world.grid);
            Field field;
            RC_ASSERT(static_cast<bool>(queryOf(world).findField({{&goal, 1}}, field)));
            for (const Cell start : rng.cells(world.grid, 4)) {
                const double optimum = reference.costsFrom(start)[reference.at(goal)];
                RC_ASSERT(sameCost(field.costAt(start), optimum));
                std::vector<Waypoint> way{{start}};
                while (const auto next = field.next(way.back().cell))
                    way.push_back(*next);
                RC_ASSERT(way.back().cell == (optimum == kUnreachable ? start : goal));
                RC_ASSERT(sameCost(reference.walk(way), optimum == kUnreachable ? 0 : optimum));
            }
        }));
    }

    void aRangeHoldsAllThatTheBudgetReaches() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(24);
            world.profiles[0].turnCost = rng.pick({0.0, 1.0});
            const std::vector<Cell> units = rng.cells(world.grid, 9);
            const Reference reference(world, 0, besidesOwn(world, units[0], units));
            const RangeRequest request{units[0], rng.pick({0.0, 6.123, 40.123}), rng.heading(world), units};
            const std::vector<double> costs = reference.costsFrom(request.start, request.startHeading);
            std::vector<ReachedCell> cells;
            RC_ASSERT(static_cast<bool>(queryOf(world).findRange(request, cells)));
            RC_ASSERT(std::ssize(cells) ==
                      std::ranges::count_if(costs, [&](double cost) { return cost <= request.budget; }));
            for (const ReachedCell& reached : cells)
                RC_ASSERT(sameCost(reached.cost, costs[reference.at(reached.cell)]));
        }));
    }

    void aBudgetIsInclusive() {
        std::vector<ReachedCell> cells;
        QVERIFY(queryOf(worldOf(".1 .1 .1 .1 .1")).findRange({{0, 0}, 0.3}, cells));
        QCOMPARE(cells.size(), 4U);
    }

    void costTablesEqualDijkstra() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(40);
            world.profiles[0].turnCost = rng.pick({0.0, 0.0, 0.0, 1.0});
            const Reference reference(world, 0);
            const std::vector<Cell> starts = rng.cells(world.grid, 2);
            const std::vector<Cell> goals = rng.cells(world.grid, rng.pick({0, 1, 2, 3, 30, 300}));
            std::vector<double> table(starts.size() * goals.size());
            const NavMap map = *NavMap::bake(
                world, {.memoryBudget =
                            rng.pick({std::size_t{0}, 60 * world.grid.cellCount(), kDefaultMemoryBudget})});
            RC_ASSERT(static_cast<bool>(Query(map).findCosts(starts, goals, table)));
            auto entry = table.begin();
            for (const Cell start : starts) {
                const std::vector<double> costs = reference.costsFrom(start);
                for (const Cell goal : goals)
                    RC_ASSERT(sameCost(*entry++, costs[reference.at(goal)]));
                for (const Cell goal : rng.cells(world.grid, 5))
                    RC_ASSERT(Query(map).isReachable(start, goal) ==
                              (costs[reference.at(goal)] != kUnreachable));
            }
        }));
    }

    void refusesBadArguments() {
        Query query = queryOf(openWorld(3, 3));
        const std::vector<Cell> inside{{1, 1}};
        const std::vector<Cell> outside{{3, 1}};
        Field field;
        std::vector<ReachedCell> cells;
        std::vector<double> table(2);
        QVERIFY(!query.findField({outside}, field));
        QVERIFY(!query.findField({inside, Flow::ToSources, std::nan("")}, field));
        QVERIFY(!query.findRange({{1, 1}, -1}, cells));
        QVERIFY(!query.findCosts(inside, inside, table));
        QVERIFY(!query.nearestOpen({}, -1).ok());
    }
};

WAYPAINT_TEST(FieldsTest)
#include "fields_test.moc"
