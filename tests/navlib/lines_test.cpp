#include "helpers.h"
#include "support/reference_line.h"

using namespace testing;

namespace {

double sumOf(const CostSources& sources) {
    return sources.distance + sources.adjustments + sources.turns + sources.links + sources.nearWalls +
           std::reduce(sources.terrains.begin(), sources.terrains.end()) +
           std::reduce(sources.layers.begin(), sources.layers.end());
}

} // namespace

class LinesTest : public QObject {
    Q_OBJECT

private slots:
    void smoothsRoundACostlyPatch() {
        World world = openWorld(30, 20);
        world.layers.push_back({"Mud", 20});
        fill(world, world.layers[0].values, {10, 5, 8, 15}, 255);
        const Path grid = solve(world, {{0, 18}, Cell{29, 12}});
        const Path smooth = solve(world, {.start = {0, 18}, .goal = Cell{29, 12}, .smooth = true});
        QVERIFY(smooth.smoothed);
        QVERIFY(smooth.cost < grid.cost - 1);
        CostBreakdown breakdown;
        QVERIFY(queryOf(world).explain(smooth, breakdown));
        QCOMPARE(breakdown.exposure.at(0), 0.0);
    }

    void aBodyClearsTheWallThatItsCentrePasses() {
        World world = openWorld(8, 6);
        fill(world, world.walls, {3, 2, 2, 2});
        QVERIFY(!queryOf(world).hasLineOfSight({0, 2}, {7, 0}));
        const Path path = solve(world, {.start = {0, 3}, .goal = Cell{7, 2}, .smooth = true});
        QVERIFY((path.points == std::vector<Waypoint>{{{0, 3}}, {{2, 1}}, {{5, 1}}, {{7, 2}}}));
        world.profiles[0].corners = Corners::OneOpen;
        QVERIFY(queryOf(world).hasLineOfSight({0, 2}, {7, 0}));
    }

    void smoothedSegmentsAreLegalAndNeverDearer() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(30);
            const Reference reference(world, 0);
            Query query = queryOf(world);
            for (int round = 0; round < 4; ++round) {
                PathRequest request{rng.cell(world.grid), rng.cell(world.grid)};
                const Path grid = solve(query, request);
                request.smooth = true;
                const Path smooth = solve(query, request);
                double total = 0;
                for (std::size_t i = 1; i < smooth.points.size(); ++i) {
                    const double walked = reference.walk({smooth.points[i - 1], smooth.points[i]});
                    total += walked != kUnreachable
                                 ? walked
                                 : ReferenceLine(reference, smooth.points[i - 1].cell, smooth.points[i].cell)
                                       .cost();
                }
                RC_ASSERT(smooth.status == grid.status);
                RC_ASSERT(sameCost(total, smooth.cost));
                RC_ASSERT(smooth.cost <= grid.cost * (1 + 1e-8));
            }
        }));
    }

    void sightMatchesTheGeometry() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(12);
            const Reference reference(world, 0);
            Query query = queryOf(world);
            const Cell from = rng.cell(world.grid);
            for (const Cell to : rng.cells(world.grid, 20))
                RC_ASSERT(query.hasLineOfSight(from, to) ==
                          (ReferenceLine(reference, from, to).cost() != kUnreachable));
        }));
    }

    // Few random worlds leave a long line clear.
    void linesOverSparseGroundMatchTheGeometry() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(24);
            world.exits.clear();
            world.profiles[0].corners = Corners::Never;
            world.profiles[0].turnCost = 0;
            for (BytePlane* plane : {&world.walls, &world.thinWalls})
                std::ranges::replace_if(*plane, [&](std::uint8_t) { return !rng.oneIn(6); }, 0);
            const Reference reference(world, 0);
            Query query = queryOf(world);
            const Cell from = rng.cell(world.grid);
            for (const Cell to : rng.cells(world.grid, 20)) {
                const double direct = ReferenceLine(reference, from, to).cost();
                RC_ASSERT(query.hasLineOfSight(from, to) == (direct != kUnreachable));
                const Path smooth = solve(query, {.start = from, .goal = to, .smooth = true});
                RC_ASSERT(smooth.cost <= solve(query, {from, to}).cost * (1 + 1e-8));
                CostBreakdown breakdown;
                RC_ASSERT(query.explain(smooth, breakdown).ok());
            }
        }));
    }

    void theLatticeGivesAGameTheSameRules() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(12);
            const Reference reference(world, 0);
            const Lattice lattice = world.lattice();
            const auto fits = [&](Cell cell) { return reference.fits(cell); };
            const auto isBarred = [&](Edge move) {
                return reference.isBarred(move.cell, static_cast<int>(move.side));
            };
            const Cell from = rng.cell(world.grid);
            for (const Cell to : rng.cells(world.grid, 20)) {
                RC_ASSERT(lattice.traceLine(from, to, reference.corners(), fits, isBarred, [](Cell, double) {
                }) == (ReferenceLine(reference, from, to).cost() != kUnreachable));
                RC_ASSERT(lattice.isWithin(from, to, 3) ==
                          (from.floor == to.floor && reference.grid().distance(from, to) <= 3));
                RC_ASSERT(lattice.covers(from, 3, to) ==
                          (std::ranges::count(reference.grid().body(from, 3), to) > 0));
            }
        }));
    }

    void explainsAWorkedExample() {
        World world = worldOf("1 3 1");
        world.layers.push_back({"Sunlight", 8, {0, 0, 255}});
        Query query = queryOf(world);
        CostBreakdown breakdown;
        QVERIFY(query.explain(solve(query, {{0, 0}, Cell{2, 0}}), breakdown));
        QCOMPARE(breakdown.total, 8.0);
        QCOMPARE(breakdown.steps.at(0).cost, 2.0);
        QCOMPARE(breakdown.steps.at(1).cost, 6.0);
        QCOMPARE(breakdown.sources.distance, 2.0);
        QCOMPARE(breakdown.sources.terrains.at(1), 2.0);
        QCOMPARE(breakdown.sources.layers.at(0), 4.0);
        QCOMPARE(breakdown.exposure.at(0), 0.5);
        QVERIFY(!query.explain({.points = {{{0, 0}}, {{5, 0}}}}, breakdown));
        QCOMPARE(breakdown.total, 8.0);
    }

    void stepsAndSourcesAddUp() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(24);
            world.profiles[0].turnCost = rng.pick({0.0, 2.0});
            world.fixedCosts.resize(world.grid.cellCount());
            world.fixedCosts[0] = 3;
            Query query = queryOf(world);
            PathRequest request{.start = rng.cell(world.grid),
                                .goal = rng.cell(world.grid),
                                .startHeading = rng.heading(world),
                                .goalHeading = rng.heading(world)};
            const double unsmoothed = solve(query, request).cost;
            request.smooth = rng.oneIn(2);
            const Path path = solve(query, request);
            CostBreakdown breakdown;
            RC_ASSERT(static_cast<bool>(query.explain(path, breakdown)));
            double steps = 0;
            for (const StepCost& step : breakdown.steps)
                steps += step.cost;
            RC_ASSERT(path.cost <= unsmoothed * (1 + 1e-8));
            RC_ASSERT(sameCost(breakdown.total, path.cost));
            RC_ASSERT(sameCost(steps, path.cost));
            RC_ASSERT(sameCost(sumOf(breakdown.sources), path.cost));
        }));
    }
};

WAYPAINT_TEST(LinesTest)
#include "lines_test.moc"
