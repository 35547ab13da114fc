#include "analysis/cost_shares.h"
#include "analysis/detour.h"
#include "analysis/no_path.h"
#include "analysis/shortest_way.h"
#include "analysis/walk_position.h"
#include "analysis/weight_flips.h"
#include "level/thin_walls.h"
#include "pipeline/to_world.h"
#include "support/random_world.h"
#include "support/reference.h"
#include "support/sketch.h"
#include "support/test.h"

#include <numeric>

using namespace waypaint;
using namespace testing;

class WhyTest : public QObject {
    Q_OBJECT

    static QString causes(Level level) {
        AnalysisFixture fixture(std::move(level));
        QStringList texts;
        for (const Blocker& blocker : findBlockers(fixture.context, fixture.route()))
            texts << blocker.text;
        return texts.join(" | ");
    }

    /// By the independent Dijkstra.
    static double trueCost(const Level& level) {
        const navlib::World world = toWorld(level);
        const Reference reference(world, 0);
        const Cell start = level.markers[0].cell;
        const Cell goal = level.markers[1].cell;
        return reference.fits(start) ? reference.costsFrom(start)[reference.at(goal)] : Reference::kNever;
    }

    static bool canOpenWith(const Level& level, int removals, std::size_t first = 0) {
        if (trueCost(level) != Reference::kNever)
            return true;
        for (std::size_t index = first; removals > 0 && index < level.grid.cellCount(); ++index) {
            const Cell cell{static_cast<int>(index) % level.grid.width,
                            static_cast<int>(index) / level.grid.width};
            Level opened = level;
            opened.walls.set(cell, 0);
            if (level.walls.at(cell) != 0 && canOpenWith(opened, removals - 1, index + 1))
                return true;
        }
        return false;
    }

private slots:
    void stepsAddUpBySource() {
        Level level = sketchOfFour("S*./##G");
        level.profiles[0].turnCost = 3;
        AnalysisFixture fixture(level);
        const CostProfile profile = costProfile(fixture.context, fixture.route(), fixture.answer());
        QCOMPARE(changesText(shareChanges({}, profile.shares)), "+8 Sunlight, +3 distance, +3 turns");
        QCOMPARE(profile.steps.size(), 3U);
        QCOMPARE(profile.steps[0].cost, 5.0);
        QCOMPARE(profile.steps[2].cost, 4.0);
        for (std::size_t share = 0; share < profile.shares.size(); ++share) {
            const auto add = [&](double sum, const CostProfile::Step& step) {
                return sum + step.shares[share];
            };
            QCOMPARE(std::accumulate(profile.steps.begin(), profile.steps.end(), 0.0, add),
                     profile.shares[share].cost);
        }
    }

    void aDetourSaysWhatItTrades() {
        AnalysisFixture fixture(sketchOfFour("S**G/.##./.##./...."));
        const RouteResult through = answerThrough(fixture.context, fixture.route(), {1, 0});
        QCOMPARE(through.path.cost, 19.0);
        QCOMPARE(changesText(shareChanges(sharesOf(fixture.level, fixture.answer().breakdown.sources),
                                          sharesOf(fixture.level, through.breakdown.sources))),
                 "+16 Sunlight, -6 distance");
        QVERIFY(!answerThrough(fixture.context, fixture.route(), {1, 1}).path.hasPoints());
    }

    void saysWhatARouteAvoids() {
        const auto trade = [](Level level) {
            AnalysisFixture fixture(std::move(level));
            return tradeText(fixture.level, fixture.answer(),
                             findShortestWay(fixture.context, fixture.route()));
        };
        QCOMPARE(trade(sketchOfFour("S**G/.##./.##./....")), "6 longer, to miss 16 of Sunlight");
        QCOMPARE(trade(sketchOfFour("S*/.G")), "");
        // Of the two shortest ways, the one with less sunlight counts.
        QCOMPARE(trade(sketchOfFour("S.*./.**G/.##./....")), "4 longer, to miss 8 of Sunlight");
        Level level = sketchOfFour("S....G/~~~~~~");
        level.profiles[0].terrainCosts[1] = 0.1;
        QCOMPARE(trade(level), "2 longer, to save 5.4 by Water");
    }

    void aDetourPaysForTurningAtItsCell() {
        Level level = sketchOfFour("S.G/#.#");
        level.profiles[0].turnCost = 1;
        AnalysisFixture fixture(level);
        QCOMPARE(answerThrough(fixture.context, fixture.route(), {1, 1}).path.cost, 4.0 + 1 + 2 + 1);
    }

    void anAgentIsSlowOnDearGround() {
        const RouteResult answer = AnalysisFixture(sketch("S.*G")).answer();
        const auto column = [&](double spent) {
            const auto [from, to, share] = positionAfter(answer, spent);
            return std::lerp(from.x, to.x, share);
        };
        QCOMPARE(column(1), 1.0);
        QCOMPARE(column(3.5), 1.5);
        QCOMPARE(column(99), 3.0);
    }

    void flipsAreWhereTwoWaysCostTheSame() {
        // The three ways cost 4 + 3w, 8 + w and 12.
        AnalysisFixture fixture(sketchOfFour("S***G/.###./..*../.###./....."));
        const WeightFlips flips = findWeightFlips(fixture.context, fixture.route(), 0, {0, 10});
        QCOMPARE(flips.weights.size(), 2U);
        QVERIFY(sameCost(flips.weights[0], 2) && sameCost(flips.weights[1], 4) && flips.complete);
        AnalysisFixture shaded(sketch("S..G"));
        QVERIFY(findWeightFlips(shaded.context, shaded.route(), 0, {-10, 10}).weights.empty());
    }

    void flipsMindTheFloor() {
        // The way round costs 6 + 5w until its cells reach the floor, and the straight one 4.
        AnalysisFixture fixture(sketchOfFour("S...G/*****"));
        const WeightFlips flips = findWeightFlips(fixture.context, fixture.route(), 0, {-10, 10});
        QCOMPARE(flips.weights.size(), 1U);
        QVERIFY(sameCost(-flips.weights[0], 0.4));
    }

    void namesWhatBlocksTheWay() {
        QCOMPARE(causes(sketch("S.G")), "");
        QCOMPARE(causes(sketch("S###G/.#.../.##..")), "the wall at 1,1 is in the way");
        QCOMPARE(causes(sketch("S.D.G")), "the door 'Gate' is shut");
        QCOMPARE(causes(sketch("S.D.G/..#..")), "the door 'Gate' is shut | the wall at 2,1 is in the way");
        QCOMPARE(causes(sketch("S.~.G")), "the terrain 'Water' is impassable");
        QCOMPARE(causes(sketch("G.>.S")), "the one-way cell at 2,0 cannot be left in that direction");
        QCOMPARE(causes(sketch("SD#~G")), "the door 'Gate' is shut, and the terrain 'Water' is impassable, "
                                          "and the wall at 2,0 is in the way");
    }

    void namesThinWallsAndDoorsUpstairs() {
        Level level = sketch("S..G");
        level.grid.floors = 2;
        level.markers[1].cell.floor = 1;
        level.links = {{"Stairs", {1, 0}, {1, 0, 1}, 1, navlib::kAllProfiles, true}};
        const Edge edge{{2, 0, 1}, navlib::Direction::East};
        for (const navlib::Shape shape : {navlib::Shape::Square, navlib::Shape::PointyOdd}) {
            level.grid.shape = shape;
            Level fenced = level;
            setThinWall(fenced, edge);
            QCOMPARE(causes(fenced), "the thin wall between 2,0,1 and 3,0,1 is in the way");
            Level shut = level;
            shut.doors = {{.name = "Hatch", .cells = {}, .open = false, .edges = {edge}}};
            QCOMPARE(causes(shut), "the door 'Hatch' is shut");
        }
    }

    void namesADropAndAForeignLink() {
        Level level = sketch("S##G");
        level.links = {{"Drop", {3, 0}, {0, 0}}};
        QCOMPARE(causes(level),
                 "the link 'Drop' leads only the other way | 2 walls are in the way, from 1,0 on");
        level.links = {{"Ladder", {0, 0}, {3, 0}, 1, 0}};
        QVERIFY(causes(level).startsWith("the link 'Ladder' is for other profiles"));
    }

    void namesAGapTooNarrow() {
        Level level = sketch("...#.../.S...G./...#...");
        level.profiles[0].size = 3;
        QCOMPARE(causes(level), "the gap at 2,1 is too narrow for 'Default', which is 3 cells wide | 2 walls "
                                "are in the way, from 3,0 on");
    }

    void aWallThatALargeAgentCoversTwiceCountsOnce() {
        Level level = sketchOfFour("##...../##...../S...#../...#.../###..../###G.##/###..##");
        level.profiles[0].size = 2;
        QVERIFY(causes(level).endsWith("the wall at 3,3 is in the way"));
    }

    void theWallsAreEnoughAndNoFewerWouldDo() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random rng(seed);
            Level level = sketch("S...../....../....../....G./......");
            level.profiles[0].size = rng.pick({1, 1, 2});
            level.profiles[0].moves = rng.pick({navlib::Moves::Four, navlib::Moves::Eight});
            level.profiles[0].corners = static_cast<navlib::Corners>(rng.between(0, 2));
            for (const Cell cell : rng.cells(level.grid, level.profiles[0].size == 1 ? 22 : 6))
                level.walls.set(cell, 1);
            level.exits.set(rng.cell(level.grid), rng.byte());
            AnalysisFixture fixture(level);
            const std::optional<Breach> breach =
                BreachFinder(fixture.context, fixture.route()).find(obstacle::kWall);
            Level opened = level;
            if (!breach) {
                opened.walls.fill(level.grid.bounds(), 0);
                RC_ASSERT(trueCost(opened) == Reference::kNever);
                return;
            }
            for (const Breach::Hit& hit : breach->hits)
                opened.walls.set(hit.cell, 0);
            RC_ASSERT(trueCost(opened) != Reference::kNever);
            RC_ASSERT(breach->hits.empty() == (trueCost(level) != Reference::kNever));
            if (!breach->hits.empty() && breach->hits.size() <= 3)
                RC_ASSERT(!canOpenWith(level, countOf(breach->hits) - 1));
        }));
    }
};

WAYPAINT_TEST(WhyTest)
#include "why_test.moc"
