#include "helpers.h"

using namespace testing;

namespace {

/// The integral of cell cost along a line between centres, by clipping it to each cell in turn.
/// Infinite if it enters a cell where the agent does not fit, or passes a corner against the rule.
double integralAlong(const World& world, const Reference& reference, Cell from, Cell to) {
    const Cell span = to - from;
    const auto within = [](int start, int extent, int cell) {
        if (extent == 0)
            return start == cell ? std::pair(0.0, 1.0) : std::pair(1.0, 0.0);
        const double a = (cell - 0.5 - start) / extent;
        const double b = (cell + 0.5 - start) / extent;
        return std::pair(std::max(0.0, std::min(a, b)), std::min(1.0, std::max(a, b)));
    };
    double sum = 0;
    std::map<long, int> grazedWalls; // By the time at which the line touches their corner.
    for (const Cell cell : reference.cells()) {
        const auto [x0, x1] = within(from.x, span.x, cell.x);
        const auto [y0, y1] = within(from.y, span.y, cell.y);
        const double share = std::min(x1, y1) - std::max(x0, y0);
        if (share > 1e-9)
            sum += reference.fits(cell) ? share * reference.cellCost(cell) : kUnreachable;
        else if (share > -1e-9 && !reference.fits(cell) &&
                 ++grazedWalls[std::lround(std::max(x0, y0) * 1e6)] >
                     static_cast<int>(world.profiles[0].corners))
            return kUnreachable;
    }
    return sum == kUnreachable ? sum : sum * std::hypot(span.x, span.y) * straightLength(world.metric);
}

double sumOf(const CostSources& sources) {
    return sources.distance + sources.adjustments + sources.turns + sources.links +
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

    void smoothedSegmentsAreLegalAndNeverDearer() {
        QVERIFY(holds([](Dice& dice) {
            const World world = dice.world(30);
            const Reference reference(world, 0);
            Query query = queryOf(world);
            for (int round = 0; round < 4; ++round) {
                PathRequest request{dice.cell(world.grid), dice.cell(world.grid)};
                const Path grid = solve(query, request);
                request.smooth = true;
                const Path smooth = solve(query, request);
                double total = 0;
                for (std::size_t i = 1; i < smooth.points.size(); ++i) {
                    const double walked = reference.walk({smooth.points[i - 1], smooth.points[i]});
                    total += walked != kUnreachable
                                 ? walked
                                 : integralAlong(world, reference, smooth.points[i - 1].cell,
                                                 smooth.points[i].cell);
                }
                RC_ASSERT(smooth.status == grid.status);
                RC_ASSERT(sameCost(total, smooth.cost));
                RC_ASSERT(smooth.cost <= grid.cost * (1 + 1e-8));
            }
        }));
    }

    void sightMatchesTheGeometry() {
        QVERIFY(holds([](Dice& dice) {
            const World world = dice.world(12);
            const Reference reference(world, 0);
            Query query = queryOf(world);
            const Cell from = dice.cell(world.grid);
            for (const Cell to : dice.cells(world.grid, 20))
                RC_ASSERT(query.hasLineOfSight(from, to) ==
                          (integralAlong(world, reference, from, to) != kUnreachable));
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
        QVERIFY(holds([](Dice& dice) {
            World world = dice.world(24);
            world.profiles[0].turnCost = dice.pick({0.0, 2.0});
            world.fixedCosts.resize(world.grid.cellCount());
            world.fixedCosts[0] = 3;
            Query query = queryOf(world);
            PathRequest request{.start = dice.cell(world.grid),
                                .goal = dice.cell(world.grid),
                                .startHeading = Direction::North,
                                .goalHeading = Direction::West};
            const double unsmoothed = solve(query, request).cost;
            request.smooth = dice.oneIn(2);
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
