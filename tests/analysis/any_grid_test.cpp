#include "analysis/cost_shares.h"
#include "analysis/no_path.h"
#include "analysis/overlay_ends.h"
#include "analysis/search_trace.h"
#include "analysis/shortest_way.h"
#include "analysis/weight_flips.h"
#include "level/thin_walls.h"
#include "support/random_world.h"
#include "support/reference.h"
#include "support/sketch.h"
#include "support/test.h"

#include <numeric>

using namespace waypaint;
using namespace testing;

/// Holds each analysis to the independent reference, on squares and hexagons, with thin walls and floors.
class AnyGridTest : public QObject {
    Q_OBJECT

    static constexpr double kNever = Reference::kNever;

    /// Its markers are the start and the goal of its route. `clutter` is about how many walls a floor has.
    static Level anyLevel(Random& rng, int clutter = 4) {
        Level level = sketch("S...../....../....../....../.....G");
        level.grid.shape =
            rng.oneIn(2) ? navlib::Shape::Square : static_cast<navlib::Shape>(rng.between(1, 4));
        level.grid.floors = rng.between(1, 2);
        level.pay = static_cast<navlib::Pay>(rng.between(0, 1));
        Profile& profile = level.profiles[0];
        profile.size = rng.pick({1, 1, 1, 2});
        profile.moves = rng.pick({navlib::Moves::Four, navlib::Moves::Eight});
        profile.corners = static_cast<navlib::Corners>(rng.between(0, 2));
        profile.wallCost = rng.pick({0.0, 1.5});
        for (int count = rng.between(0, clutter * level.grid.floors / profile.size / profile.size); count > 0;
             --count) {
            level.walls.set(rng.cell(level.grid), 1);
            setThinWall(level, rng.edge(level.grid));
        }
        for (const Cell cell : rng.cells(level.grid, 12))
            level.layers[0].painted.set(cell, rng.byte());
        const int top = level.grid.floors - 1;
        level.markers[0].cell = {1, 1};
        level.markers[1].cell = {4, 3, top};
        if (top > 0)
            level.links = {{"Stairs", {3, 2}, {2, 2, 1}, 2, navlib::kAllProfiles, true}};
        return level;
    }

    static double trueCost(const Level& level, const std::vector<Cell>& blocked = {}) {
        const navlib::World world = toWorld(level);
        const Reference reference(world, 0, blocked);
        const Cell start = level.markers[0].cell;
        return reference.fits(start) ? reference.costsFrom(start)[reference.at(level.markers[1].cell)]
                                     : kNever;
    }

    static bool shows(const OverlayData& data, Cell cell, double wanted) {
        const std::optional<float> value = data.at(cell);
        return wanted == kNever ? !value : value && std::abs(*value - wanted) <= 1e-4 * (1 + wanted);
    }

    static Level without(Level level, const Breach::Hit& hit) {
        if (hit.side)
            setThinWall(level, {hit.cell, *hit.side}, false);
        else
            level.walls.set(hit.cell, 0);
        return level;
    }

    static std::vector<Breach::Hit> wallsOf(const Level& level) {
        std::vector<Breach::Hit> walls;
        for (std::size_t index = 0; index < level.grid.cellCount(); ++index) {
            const Cell cell = level.grid.cellOf(index);
            if (level.walls.at(cell) != 0)
                walls.push_back({cell, obstacle::kWall});
            for (const Edge edge : thinWallsIn(level, Rect::of(cell), cell.floor))
                walls.push_back({cell, obstacle::kWall, navlib::kNoLink, edge.side});
        }
        return walls;
    }

private slots:
    void aBreachIsEnoughAndOneWallFewerIsNot() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random rng(seed);
            const Level level = anyLevel(rng, 18);
            AnalysisFixture fixture(level);
            const std::optional<Breach> breach =
                BreachFinder(fixture.context, fixture.route()).find(obstacle::kWall);
            RC_ASSERT(breach.has_value());
            RC_ASSERT(breach->hits.empty() == (trueCost(level) != kNever));
            RC_ASSERT(trueCost(std::accumulate(breach->hits.begin(), breach->hits.end(), level, without)) !=
                      kNever);
            if (breach->hits.size() < 2 || level.profiles[0].size > 1)
                return;
            for (const Breach::Hit& wall : wallsOf(level))
                RC_ASSERT(trueCost(without(level, wall)) == kNever);
        }));
    }

    void cellOverlaysShowTheRules() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random rng(seed);
            AnalysisFixture fixture(anyLevel(rng));
            navlib::World world = toWorld(fixture.level);
            const Reference reference(world, 0);
            const OverlayData cost = computeOverlay(fixture.context, {OverlayKind::Cost});
            const OverlayData graph = computeOverlay(fixture.context, {OverlayKind::Graph});
            for (const Cell cell : reference.cells()) {
                RC_ASSERT(!reference.fits(cell) || shows(cost, cell, reference.cellCost(cell)));
                for (int direction = 0; direction < navlib::kDirectionCount; ++direction)
                    RC_ASSERT(((graph.moves[reference.at(cell)] >> direction & 1) != 0) ==
                              (reference.moveCost(cell, direction) != kNever));
            }
            const OverlayData clearance = computeOverlay(fixture.context, {OverlayKind::Clearance});
            for (int& size = world.profiles[0].size = 1; size <= 5; ++size) {
                const Reference sized(world, 0);
                for (const Cell cell : sized.cells())
                    RC_ASSERT(sized.fits(cell) ==
                              (clearance.at(cell).value_or(0) >= static_cast<float>(size)));
            }
        }));
    }

    void fieldOverlaysShowTheTrueCosts() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random rng(seed);
            AnalysisFixture fixture(anyLevel(rng, 10));
            const navlib::World world = toWorld(fixture.level);
            const Reference reference(world, 0);
            const auto overlay = [&](OverlayKind kind) {
                return computeOverlay(fixture.context, {kind, 0, MarkerRef{"S"}, MarkerRef{"S"}, 7.3});
            };
            const Cell source = fixture.level.markers[0].cell;
            if (!reference.fits(source))
                return;
            const std::vector<double> costs = reference.costsFrom(source);
            const OverlayData distance = overlay(OverlayKind::Distance);
            const OverlayData range = overlay(OverlayKind::Range);
            const OverlayData islands = overlay(OverlayKind::Islands);
            for (const Cell cell : reference.cells()) {
                const double cost = costs[reference.at(cell)];
                RC_ASSERT(shows(distance, cell, cost));
                RC_ASSERT(std::abs(cost - 7.3) < 1e-3 || shows(range, cell, cost <= 7.3 ? cost : kNever));
                RC_ASSERT((islands.at(cell) == islands.at(source)) == (cost != kNever));
            }
            if (const Cell cell = rng.cell(world.grid); reference.fits(cell))
                RC_ASSERT(
                    shows(overlay(OverlayKind::Flow), cell, reference.costsFrom(cell)[reference.at(source)]));
        }));
    }

    void aTowerAddsWhatAWallThereWould() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random rng(seed);
            Level level = anyLevel(rng, 7);
            level.profiles[0].turnCost = rng.pick({0.0, 0.0, 1.0});
            const AnalysisContext context(level);
            if (rng.oneIn(2))
                context.bakeIndex();
            const OverlayData data =
                computeOverlay(context, {OverlayKind::Towers, 0, MarkerRef{"S"}, MarkerRef{"G"}});
            const double cost = trueCost(level);
            for (const Cell cell : rng.cells(level.grid, cost == kNever ? 0 : 10)) {
                if (level.walls.at(cell) != 0 || cell == level.markers[0].cell ||
                    cell == level.markers[1].cell)
                    RC_ASSERT(!data.at(cell));
                else if (const double dearer = trueCost(level, {cell}); dearer == kNever)
                    RC_ASSERT(data.at(cell) == OverlayData::kCuts);
                else
                    RC_ASSERT(std::abs(*data.at(cell) - (dearer - cost)) < 1e-3);
            }
        }));
    }

    void everyTowerOnALongWayAddsWhatItsOwnSearchFinds() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random rng(seed);
            const Level small = anyLevel(rng);
            Level level(19, 13);
            level.grid.shape = small.grid.shape;
            level.pay = small.pay;
            level.profiles = small.profiles;
            level.profiles[0].terrainCosts = level.profiles[0].layerWeights = {};
            level.addLayer("Danger", 6);
            const int size = level.profiles[0].size;
            for (const Cell cell : rng.cells(level.grid, rng.between(0, 45 / size / size / size))) {
                level.walls.set(cell, 1);
                setThinWall(level, rng.edge(level.grid));
            }
            for (const Cell cell : rng.cells(level.grid, rng.pick({0, 150})))
                level.layers[0].painted.set(cell, rng.byte());
            for (const Cell cell : rng.cells(level.grid, rng.pick({0, 20})))
                level.exits.set(cell, navlib::maskOf(rng.direction(level.lattice().directions())));
            for (const Cell cell : rng.cells(level.grid, rng.between(0, 2)))
                level.links.push_back({"Jump", cell, rng.cell(level.grid), 4});
            const Cell start{1, rng.between(1, 11)};
            const Cell goal{17, rng.between(1, 11)};
            const AnalysisContext context(level);
            const OverlayData data = computeOverlay(context, {OverlayKind::Towers, 0, start, goal});
            navlib::Query query(context.map());
            const double cost = query.findCost(start, goal);
            for (std::size_t index = 0; index < level.grid.cellCount() && cost != kNever; ++index) {
                const std::array tower{level.grid.cellOf(index)};
                if (!data.at(tower[0]) || data.at(tower[0]) == OverlayData::kCuts)
                    continue;
                navlib::Path path;
                if (query.findPath({.start = start, .goal = goal, .blocked = tower}, path) ==
                    navlib::PathStatus::Found)
                    RC_ASSERT(std::abs(*data.at(tower[0]) - (path.cost - cost)) < 3e-3);
            }
        }));
    }

    void theOneGapInAWallOrAFenceIsAChokepointOfItsWidth() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random rng(seed);
            Level level(51, 24);
            level.grid.shape = static_cast<navlib::Shape>(rng.between(0, 4));
            level.profiles[0].moves = rng.pick({navlib::Moves::Four, navlib::Moves::Eight});
            level.profiles[0].corners = static_cast<navlib::Corners>(rng.between(0, 2));
            const int width = rng.between(1, 9);
            const int top = rng.between(0, 24 - width);
            const bool thin = level.grid.shape == navlib::Shape::Square && rng.oneIn(2);
            for (Cell cell{25, 0}; cell.y < 24; ++cell.y) {
                const bool solid = cell.y < top || cell.y >= top + width;
                setThinWall(level, {cell, navlib::Direction::East}, solid && thin);
                level.walls.set(cell, solid && !thin ? 1 : 0);
            }
            const Cell start{rng.between(0, 4), rng.between(0, 23)};
            const Cell goal{rng.between(46, 50), rng.between(0, 23)};
            const OverlayData data =
                computeOverlay(AnalysisFixture(level).context, {OverlayKind::Traffic, 0, start, goal});
            RC_ASSERT(data.chokepoints.size() == 1U);
            const std::vector<Cell>& cells = data.chokepoints[0].cells;
            RC_ASSERT(countOf(cells) == width);
            if (level.grid.shape == navlib::Shape::Square && !thin)
                RC_ASSERT(std::ranges::count(cells, 25, &Cell::x) == width);
        }));
    }

    void overlaysOpenOnSomethingToSee() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random rng(seed);
            Level level = anyLevel(rng, 5);
            level.profiles[0].size = 1;
            level.walls.set(level.markers[0].cell, rng.byte(1));
            AnalysisFixture fixture(level);
            const std::vector<OverlayEnds> favourites{{fixture.route().from, fixture.route().to}};
            const auto kind = static_cast<OverlayKind>(
                rng.between(static_cast<int>(OverlayKind::Distance), static_cast<int>(OverlayKind::Traffic)));
            const OverlayData data =
                computeOverlay(fixture.context, withSensibleEnds(fixture.context, {kind}, favourites));
            RC_ASSERT(std::ranges::count_if(data.values,
                                            [](float value) { return value != OverlayData::kNone; }) > 1);
        }));
    }

    void aTraceHoldsTheTrueCostsAndWhatWasTurnedDown() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random rng(seed);
            AnalysisFixture fixture(anyLevel(rng));
            const navlib::World world = toWorld(fixture.level);
            const Reference reference(world, 0);
            const SearchTrace trace(fixture.context, fixture.route(), navlib::Strategy::dijkstra());
            if (trace.stepCount() == 0)
                return;
            const std::vector<double> costs = reference.costsFrom(fixture.level.markers[0].cell);
            for (int step = 0; step < trace.stepCount(); ++step) {
                const auto [kind, cell, parent, g, h] = trace.event(step);
                if (kind == SearchTrace::Event::Kind::Taken)
                    RC_ASSERT(sameCost(g, costs[reference.at(cell)]));
                if (kind != SearchTrace::Event::Kind::Rejected || parent.floor != cell.floor)
                    continue;
                const auto direction = static_cast<int>(*world.lattice().runDirection(parent, cell));
                RC_ASSERT(sameCost(g, costs[reference.at(parent)] + reference.moveCost(parent, direction)));
                RC_ASSERT(g >= trace.latest(cell, step)->g * (1 - 1e-6));
            }
        }));
    }

    void theStoryAddsUpAndTheShortestWayIsShortest() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random rng(seed);
            Level level = anyLevel(rng);
            AnalysisFixture fixture(level);
            const RouteResult answer = fixture.answer();
            if (!answer.found())
                return;
            const CostProfile profile = costProfile(fixture.context, fixture.route(), answer);
            double total = 0;
            for (std::size_t share = 0; share < profile.shares.size(); ++share) {
                double sum = 0;
                for (const CostProfile::Step& step : profile.steps)
                    sum += step.shares[share];
                RC_ASSERT(std::abs(sum - profile.shares[share].cost) < 1e-3);
                total += sum;
            }
            RC_ASSERT(sameCost(total, trueCost(level)));
            const navlib::CostSources shortest =
                findShortestWay(fixture.context, fixture.route()).breakdown.sources;
            level.layers[0].weight = level.profiles[0].wallCost = 0;
            RC_ASSERT(sameCost(shortest.distance + shortest.links, trueCost(level)));
        }));
    }

    void nearnessToWallsIsASourceOfItsOwn() {
        Level level = sketch("S...G");
        level.grid.shape = navlib::Shape::PointyEven;
        level.profiles[0].wallCost = 2;
        AnalysisFixture fixture(level);
        const CostProfile profile = costProfile(fixture.context, fixture.route(), fixture.answer());
        QCOMPARE(changesText(shareChanges({}, profile.shares)), "+8 nearness to walls, +4 distance");
    }

    void betweenFlipsTheTrueCostIsOneLine() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random rng(seed);
            Level level = anyLevel(rng, 2);
            AnalysisFixture fixture(level);
            std::vector<double> bounds =
                findWeightFlips(fixture.context, fixture.route(), 0, {0, 10}).weights;
            bounds.push_back(10);
            const auto costAt = [&](double weight) {
                level.layers[0].weight = weight;
                return trueCost(level);
            };
            double low = 0;
            for (const double high : bounds) {
                RC_ASSERT(sameCost(costAt((low + high) / 2), (costAt(low) + costAt(high)) / 2));
                low = high;
            }
        }));
    }
};

WAYPAINT_TEST(AnyGridTest)
#include "any_grid_test.moc"
