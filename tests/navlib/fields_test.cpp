#include "helpers.h"

using namespace testing;

namespace {

/// Lowers each cell's cost by its moves and links until none can: a field from any starting costs.
/// Cells that start as NaN take no part.
std::vector<double> relaxed(const World& world, const Reference& reference, std::vector<double> costs) {
    const auto lower = [&](Cell from, Cell to, double step) {
        const bool lowers =
            step != kUnreachable && step + costs[reference.at(to)] < costs[reference.at(from)];
        if (lowers)
            costs[reference.at(from)] = step + costs[reference.at(to)];
        return lowers;
    };
    const std::vector<Cell> cells = reference.cells();
    for (bool changed = true; std::exchange(changed, false);) {
        for (const Cell cell : cells) {
            for (int d = 0; d < kDirectionCount; ++d)
                changed |= lower(cell, reference.grid().neighbour(cell, d), reference.moveCost(cell, d));
        }
        for (const Link& link : world.links)
            changed |= reference.allows(link) && lower(link.from, link.to, link.cost);
    }
    return costs;
}

/// For costs that may be negative, and so near 0 as the sum of far larger ones.
bool isNearCost(double a, double b, double scale) {
    return a == b || std::abs(a - b) <= 1e-5 * (std::min(std::abs(a), std::abs(b)) + scale);
}

/// Asserts that each step is legal and costs what the field says, and that steps never go in a circle.
void assertSteps(const Reference& reference, const Field& field, Flow flow, double scale) {
    for (const Cell cell : reference.cells()) {
        const std::optional<Waypoint> next = field.next(cell);
        if (!next || !reference.fits(cell))
            continue;
        const double step = flow == Flow::FromSources ? reference.walk({{next->cell}, {cell, next->link}})
                                                      : reference.walk({{cell}, *next});
        RC_ASSERT(isNearCost(field.costAt(cell), step + field.costAt(next->cell), scale));
        std::size_t count = 0;
        for (auto on = next; on; on = field.next(on->cell))
            RC_ASSERT(++count <= field.costs.size());
    }
}

std::vector<Cell> besidesAll(const World& world, const std::vector<Cell>& starts, std::vector<Cell> units) {
    for (const Cell start : starts)
        units = besidesOwn(world, start, units);
    return units;
}

} // namespace

class FieldsTest : public QObject {
    Q_OBJECT

private slots:
    void distanceFieldsEqualDijkstra() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(40);
            const std::vector<Cell> blocked = rng.cells(world.grid, rng.between(0, 3));
            const std::vector<Cell> sources = rng.cells(world.grid, 2);
            const Reference reference(world, 0, besidesAll(world, sources, blocked));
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

    void aSeededFieldAddsEachSourcesCost() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(16);
            const Reference reference(world, 0);
            std::vector<Cell> sources = rng.cells(world.grid, rng.between(0, 9));
            std::vector<double> seeds;
            std::vector<double> costs(world.grid.cellCount(), kUnreachable);
            for (const Cell source : sources) {
                seeds.push_back(rng.pick({-5000.0, -7.5, 0.0, 3.0, 3000.0}));
                if (double& cost = costs[reference.at(source)]; reference.fits(source))
                    cost = std::min(cost, seeds.back());
            }
            sources.push_back({-1, 0});
            seeds.push_back(-9999);
            Field field;
            queryOf(world).findField({.sources = sources, .sourceCosts = seeds}, field).orThrow();
            costs = relaxed(world, reference, costs);
            for (const Cell cell : reference.cells())
                RC_ASSERT(isNearCost(field.costAt(cell), costs[reference.at(cell)], 100));
            assertSteps(reference, field, Flow::ToSources, 100);
        }));
    }

    void aFleeMapIsSeededByTheThreatsCosts() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(16);
            const std::vector<Cell> units = rng.cells(world.grid, rng.pick({0, 6}));
            const Reference reference(world, 0, units);
            const Cell threat = rng.cell(world.grid);
            const FieldRequest request{.sources = {&threat, 1},
                                       .flow = Flow::Flee,
                                       .maxCost = rng.pick({kUnreachable, 9.123}),
                                       .blocked = units,
                                       .fleeWeight = rng.pick({1.0, 1.2, 3.0})};
            std::vector<double> costs = Reference(world, 0).costsFrom(threat);
            double scale = 0;
            for (double& cost : costs) {
                cost = cost <= std::min(request.maxCost, 1e300) ? -request.fleeWeight * cost : std::nan("");
                scale = std::max(scale, -cost / 10);
            }
            costs = relaxed(world, reference, costs);
            Field field;
            queryOf(world).findField(request, field).orThrow();
            for (const Cell cell : reference.cells()) {
                const double cost = costs[reference.at(cell)];
                RC_ASSERT(!reference.fits(cell) ||
                          isNearCost(field.costAt(cell), std::isnan(cost) ? kUnreachable : cost, scale));
            }
            assertSteps(reference, field, Flow::Flee, scale);
        }));
    }

    void oneWhoFleesRunsPastTheThreatToOpenGround() {
        const std::vector<Cell> units{{3, 0}, {1, 1}};
        Field field;
        queryOf(openWorld(60, 3))
            .findField({.sources = {units.data(), 1}, .flow = Flow::Flee, .blocked = units}, field)
            .orThrow();
        Cell cell = units[1];
        while (const auto next = field.next(cell)) {
            cell = next->cell;
            QVERIFY(cell != units[0]);
        }
        QCOMPARE(cell.x, 59);
    }

    void oneListOfUnitsGivesEachItsOwnStep() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(16);
            world.exits.clear(); // These two could make a way that leaves a unit's place, and then grazes it.
            world.links.clear();
            const Reference empty(world, 0);
            std::vector<Cell> places;
            std::vector<Cell> units;
            for (const Cell place : rng.cells(world.grid, 8)) {
                if (!Reference(world, 0, units).fits(place))
                    continue;
                places.push_back(place);
                std::ranges::copy(empty.grid().body(place, world.profiles[0].size),
                                  std::back_inserter(units));
            }
            if (places.empty())
                return;
            std::vector<Cell> listed = units;
            listed.push_back({-5, 0});
            Field field;
            queryOf(world).findField({.sources = {places.data(), 1}, .blocked = listed}, field).orThrow();
            for (const Cell place : places) {
                const Reference reference(world, 0, besidesAll(world, {place, places[0]}, units));
                const double cost = reference.costsFrom(place)[reference.at(places[0])];
                RC_ASSERT(sameCost(field.costAt(place), cost));
                const std::optional<Waypoint> next = field.next(place);
                RC_ASSERT(next.has_value() == (place != places[0] && cost != kUnreachable));
                RC_ASSERT(
                    (!next || sameCost(cost, reference.walk({{place}, *next}) +
                                                 reference.costsFrom(next->cell)[reference.at(places[0])])));
            }
        }));
    }

    void aRepairedFieldEqualsANewOne() {
        QVERIFY(holds([](Random& rng) {
            NavMap map = *NavMap::bake(rng.world(24), {.memoryBudget = 0});
            const Grid grid = map.world().grid;
            Query query(map);
            std::vector<Cell> sources = rng.cells(grid, 3);
            std::vector<Cell> units = rng.cells(grid, rng.pick({0, 9}));
            const std::vector<double> seeds{0, rng.pick({0.0, 6.0}), rng.pick({0.0, -4.0})};
            const std::vector<DoorState> doors(rng.pick({0U, 0U, 1U}), {0, rng.oneIn(2)});
            FieldRequest request{.sources = sources,
                                 .flow = rng.pick({Flow::ToSources, Flow::FromSources}),
                                 .maxCost = rng.pick({kUnreachable, kUnreachable, 17.123456}),
                                 .blocked = units,
                                 .doors = doors,
                                 .sourceCosts = seeds};
            Field kept;
            Field copy;
            for (int round = 0; round < 12; ++round) {
                for (int i = rng.between(0, 2); i > 0; --i)
                    map.apply(rng.change(map.world())).orThrow();
                if (!units.empty() && rng.oneIn(2))
                    units[rng.between(0, 8)] = rng.cell(grid);
                if (rng.oneIn(20))
                    sources[0] = rng.cell(grid);
                if (rng.oneIn(10))
                    std::swap(kept, copy = rng.oneIn(2) ? kept : copy);
                Field fresh;
                request.repair = false;
                query.findField(request, fresh).orThrow();
                request.repair = true;
                query.findField(request, kept).orThrow();
                World world = map.world();
                for (const DoorState state : doors)
                    world.doors[state.door].open = state.open;
                const Reference reference(world, 0, besidesAll(world, sources, units));
                for (const Cell cell : reference.cells())
                    RC_ASSERT(isNearCost(kept.costAt(cell), fresh.costAt(cell), 4));
                assertSteps(reference, kept, request.flow, 4);
            }
        }));
    }

    void aRangePassesAlliesAndGivesItsPaths() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(16);
            world.profiles[0].turnCost = rng.pick({0.0, 1.0});
            std::vector<Cell> units = rng.cells(world.grid, 12);
            const std::vector<Cell> allies(units.begin(), units.begin() + 8);
            std::vector<Cell> enemies = besidesOwn(world, units[0], units);
            std::erase_if(enemies, [&](Cell cell) { return std::ranges::count(allies, cell) > 0; });
            const Reference reference(world, 0, enemies);
            const Reference stops(world, 0, besidesOwn(world, units[0], allies));
            units.push_back({0, -1});
            const RangeRequest request{.start = units[0],
                                       .budget = rng.pick({6.123, 40.123}),
                                       .startHeading = rng.heading(world),
                                       .blocked = units,
                                       .allies = allies};
            const std::vector<double> costs = reference.costsFrom(request.start, request.startHeading);
            Query query = queryOf(world);
            std::vector<ReachedCell> cells;
            query.findRange(request, cells).orThrow();
            Path path;
            query.findPath(units[1], units[2], path); // Other searches keep the range.
            for (const Cell cell : reference.cells()) {
                const bool isListed = costs[reference.at(cell)] <= request.budget && stops.fits(cell);
                RC_ASSERT(std::ranges::count(cells, cell, &ReachedCell::cell) == (isListed ? 1 : 0));
                RC_ASSERT(query.pathInRange(cell, path) ==
                          (isListed ? PathStatus::Found : PathStatus::Unreachable));
                if (isListed)
                    assertOptimal(reference, {request.start, cell, 0, request.startHeading}, path,
                                  costs[reference.at(cell)]);
            }
        }));
    }

    void aRandomCellIsReachableAndRepeatable() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(20);
            const Reference reference(world, 0);
            const Cell start = rng.cell(world.grid);
            const double limit = rng.pick({kUnreachable, 5.123});
            const std::vector<double> costs = reference.costsFrom(start);
            Query query = queryOf(world);
            Query other(*NavMap::bake(world, {.memoryBudget = 0}));
            for (std::uint64_t seed = 0; seed < 8; ++seed) {
                const std::optional<Cell> cell = *query.randomReachable(start, seed, limit);
                RC_ASSERT(cell.has_value() == reference.fits(start));
                RC_ASSERT((!cell || costs[reference.at(*cell)] <= std::min(limit, 1e300)));
                RC_ASSERT(cell == *other.randomReachable(start, seed, limit));
            }
        }));
    }

    void everyReachableCellIsAsLikely() {
        Query query = queryOf(worldOf("1 9 1 1 # 1"));
        for (const double limit : {kUnreachable, 50.0}) {
            std::array<int, 6> counts{};
            for (std::uint64_t seed = 0; seed < 4000; ++seed)
                ++counts.at(query.randomReachable({0, 0}, seed, limit)->value_or(Cell{5, 0}).x);
            for (int x = 0; x < 6; ++x)
                QVERIFY(x < 4 ? std::abs(counts[x] - 1000) < 120 : counts[x] == 0);
        }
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
        const std::vector<double> notANumber{std::nan("")};
        const std::vector<DoorState> noDoor{{0, true}};
        QVERIFY(!query.findField({.sources = inside, .sourceCosts = table}, field));
        QVERIFY(!query.findField({.sources = inside, .sourceCosts = notANumber}, field));
        QVERIFY(!query.findField({.sources = inside, .flow = Flow::Flee, .fleeWeight = 0.5}, field));
        QVERIFY(!query.findField({.sources = inside, .doors = noDoor}, field));
        QVERIFY(!query.findRange({.start = {1, 1}, .doors = noDoor}, cells));
        QVERIFY(!query.findRange({outside[0], 1}, cells));
        QVERIFY(!query.randomReachable({}, 0, -1).ok());
        QVERIFY(!query.findField({inside, Flow::ToSources, std::nan("")}, field));
        QVERIFY(!query.findRange({{1, 1}, -1}, cells));
        QVERIFY(!query.findCosts(inside, inside, table));
        QVERIFY(!query.nearestOpen({}, -1).ok());
    }
};

WAYPAINT_TEST(FieldsTest)
#include "fields_test.moc"
