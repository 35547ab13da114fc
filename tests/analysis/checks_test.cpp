#include "analysis/accepting.h"
#include "analysis/level_checks.h"
#include "analysis/route_checks.h"
#include "formats/level_file.h"
#include "level/resize.h"
#include "support/random_world.h"
#include "support/sketch.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

class ChecksTest : public QObject {
    Q_OBJECT

    using Kind = Assertion::Kind;

    static QString problems(const std::vector<Finding>& findings) {
        QStringList texts;
        for (const Finding& finding : findings) {
            if (finding.outcome != Finding::Outcome::Passed)
                texts << finding.text();
        }
        return texts.join(" | ");
    }

    /// What is wrong with the first route.
    static QString fault(Level level, std::vector<Assertion> assertions) {
        level.routes[0].assertions = std::move(assertions);
        return problems(checkRoutes(level, AnalysisFixture(level).context.answerAll()))
            .remove("route 'Way' ");
    }

private slots:
    void tellsWhichChecksDependOnTies() {
        Level level = sketch("S.a.G");
        level.routes[0].assertions = {{Assertion::Kind::CostAtMost, {}, 9}};
        QVERIFY(!checksDependOnTies(level));
        level.routes[0].options.smooth = true;
        QVERIFY(checksDependOnTies(level));
        level.routes[0] = {.name = "Way", .assertions = {{Assertion::Kind::Avoids, "a"}}};
        QVERIFY(checksDependOnTies(level));
    }

    void aPatrolThroughATagDependsOnTies() {
        Level level = sketch("..a.S.b.G");
        level.routes[0].via = {MarkerRef{"a"}};
        QVERIFY(!checksDependOnTies(level));
        level.routes[0].via = {TagRef{"lower"}};
        QVERIFY(checksDependOnTies(level));
    }

    void aWallOnAWaypointDoesNotMakeTheGoalUnreachable() {
        Level level = sketch("S...G/..#..");
        level.routes[0].via = {Cell{2, 1}};
        QCOMPARE(fault(level, {{Kind::Unreachable}}), "cannot be asked: stop 2 is blocked");
    }

    void aSmoothedLineThroughAMarkersCellPassesIt() {
        Level level = sketch("Sa../..../...G");
        level.routes[0].options.smooth = true;
        QCOMPARE(fault(level, {{Kind::Passes, "a"}}), "");
        QCOMPARE(fault(level, {{Kind::Avoids, "a"}}), "should avoid 'a', but goes through it");
    }

    void reachability() {
        QCOMPARE(fault(sketch("S.G"), {{Kind::Reachable}}), "");
        QCOMPARE(fault(sketch("S#G"), {{Kind::Reachable}}), "has no path to its goal");
        QCOMPARE(fault(sketch("S#G"), {}), "has no path to its goal");
        QCOMPARE(fault(sketch("S#G"), {{Kind::CostAtMost, {}, 5}}), "has no path to its goal");
        QCOMPARE(fault(sketch("S#G"), {{Kind::Unreachable}}), "");
        QCOMPARE(fault(sketch("S.G"), {{Kind::Unreachable}}),
                 "should be unreachable, but has a path that costs 2");
    }

    void everyMarkerOfATagIsChecked() {
        Level level = sketch("a#b.c.SG");
        level.routes[0].from = TagRef{"lower"};
        QCOMPARE(fault(level, {}), "");
        level.routes[0].from = TagRef{"lower", true};
        QCOMPARE(fault(level, {}), "from 'a' has no path to its goal");
        QCOMPARE(fault(level, {{Kind::Unreachable}}),
                 "from 'b' should be unreachable, but has a path that costs 5 (2 of 3 fail)");
        level.walls.set({1, 0}, 0);
        QCOMPARE(AnalysisFixture(level).answer().path.cost, 7.0);
        QCOMPARE(fault(level, {{Kind::CostAtMost, {}, 4}}),
                 "from 'a' costs 7, which is over 4 (2 of 3 fail)");
        QCOMPARE(fault(level, {{Kind::CostAtLeast, {}, 4}}), "from 'c' costs 3, which is under 4");
        level.routes[0].to = TagRef{"lower", true};
        QCOMPARE(fault(level, {{Kind::CostAtLeast, {}, 2}}), "");
        QCOMPARE(fault(level, {{Kind::CostAtMost, {}, 3}}),
                 "from 'a' to 'c' costs 4, which is over 3 (2 of 6 fail)");
        level.markers.assign(65, level.markers[0]);
        QCOMPARE(fault(level, {}), "cannot be asked: it has more than 4096 pairs of markers");
    }

    void aBodyThatCanCoverTheGoalReachesIt() {
        Level level = sketch("S...#/...G#/....#");
        level.profiles[0].size = 2;
        QCOMPARE(fault(level, {{Kind::Unreachable}}),
                 "should be unreachable, but the agent's body covers the goal from 2,0");
        level = sketch("S..#../....G./...#..");
        level.profiles[0].size = 2;
        QCOMPARE(fault(level, {{Kind::Unreachable}}), "");
    }

    void unreachableAgreesWithAFloodOfTheBody() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random rng(seed);
            Level level(12, 9);
            const int size = level.profiles[0].size = rng.between(1, 4);
            for (int wall = 0; wall < 60 / size / size; ++wall)
                level.walls.set(rng.cell(level.grid), 1);
            const Cell start{1, 1};
            const Cell goal = rng.cell(level.grid);
            const int before = (size - 1) / 2;
            const auto bodyAt = [&](Cell cell) { return Rect{cell.x - before, cell.y - before, size, size}; };
            level.walls.fill(bodyAt(start), 0);
            level.routes = {{.name = "Way", .from = start, .to = goal, .options = {.partial = rng.oneIn(2)}}};
            // With no corners cut, straight moves reach all that diagonal ones do.
            std::vector<Cell> reached{start};
            for (std::size_t next = 0; next < reached.size(); ++next) {
                for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
                    const Cell cell = reached[next] + step;
                    const Rect body = bodyAt(cell);
                    if (body.intersected(level.grid.bounds()) == body &&
                        std::ranges::count(reached, cell) == 0 &&
                        std::ranges::count(level.walls.read(body), 1) == 0)
                        reached.push_back(cell);
                }
            }
            const bool covers =
                std::ranges::any_of(reached, [&](Cell cell) { return bodyAt(cell).contains(goal); });
            RC_ASSERT(fault(level, {{Kind::Unreachable}}).isEmpty() == !covers);
        }));
    }

    void aPartialPathIsNotReachable() {
        Level level = sketch("S.#G");
        level.routes[0].options.partial = true;
        QCOMPARE(fault(level, {}), "");
        QCOMPARE(fault(level, {{Kind::Reachable}}), "has no path to its goal");
    }

    void aBrokenRouteProvesNothing() {
        Level level = sketch("S#G");
        level.walls.set({0, 0}, 1);
        QCOMPARE(fault(level, {{Kind::Unreachable}}), "cannot be asked: start is blocked");
        level.markers.clear();
        QCOMPARE(fault(level, {{Kind::Unreachable}}), "cannot be asked: there is no marker named 'G'");
    }

    void boundsAreInclusive() {
        const Level level = sketch("S**.G");
        QCOMPARE(fault(level, {{Kind::CostAtMost, {}, 20},
                               {Kind::CostAtLeast, {}, 20},
                               {Kind::LayerAtMost, "Sunlight", 2}}),
                 "");
        QCOMPARE(fault(level, {{Kind::CostAtMost, {}, 19.999}}), "costs 20, which is over 19.999");
        QCOMPARE(fault(level, {{Kind::CostAtLeast, {}, 21}}), "costs 20, which is under 21");
        QCOMPARE(fault(level, {{Kind::LayerAtMost, "Sunlight", 1}}),
                 "crosses 2 cells of 'Sunlight', which is over 1");
        QCOMPARE(fault(level, {{Kind::LayerAtMost, "Fog", 1}}),
                 "is checked against the layer 'Fog', which is gone");
        Level classic = level;
        classic.metric = navlib::Metric::Classic;
        QCOMPARE(fault(classic, {{Kind::LayerAtMost, "Sunlight", 2}}), "");
    }

    void markers() {
        Level level = sketch("S.a.G/...../..b..");
        QCOMPARE(fault(level, {{Kind::Passes, "a"}, {Kind::Avoids, "b"}, {Kind::Passes, "b", 2}}), "");
        QCOMPARE(fault(level, {{Kind::Passes, "b"}}), "should pass 'b', but stays 2 cells away");
        QCOMPARE(fault(level, {{Kind::Avoids, "a"}}), "should avoid 'a', but goes through it");
        QCOMPARE(fault(level, {{Kind::Avoids, "b", 2}}), "should avoid 'b', but comes within 2 cells");
        level.links = {{"Leap", {0, 0}, {4, 0}}};
        QCOMPARE(fault(level, {{Kind::Avoids, "a"}}), "");
    }

    void fairSpawns() {
        Level level = sketch("S....G...a");
        level.routes.push_back({.name = "Other", .from = MarkerRef{"a"}, .to = MarkerRef{"G"}});
        QCOMPARE(fault(level, {{Kind::CostNear, "Other", 25}}), "");
        QCOMPARE(fault(level, {{Kind::CostNear, "Other", 24}}),
                 "costs 5 and 'Other' costs 4, which is more than 24% apart");
    }

    void misplacedObjects() {
        Level level = sketch("a.b#D~");
        QCOMPARE(problems(checkObjects(level)), "");
        level.markers[0].cell = {3, 0};
        level.markers[1].cell = {5, 0};
        level.links = {{"Fine", {0, 0}, {4, 0}}, {"Buried", {0, 0}, {3, 0}}, {"Wet", {0, 0}, {5, 0}}};
        QCOMPARE(
            problems(checkObjects(level)),
            "marker 'a' is in a wall | marker 'b' is where no profile can stand | "
            "link 'Buried' ends in a wall | link 'Wet' has no profile that may use it and fits at both ends");
    }

    void onlyWallsSealAnArea() {
        Level level = sketch(".D.~.#a.#.");
        QCOMPARE(problems(checkSealedAreas(AnalysisFixture(level).context)),
                 "the area at 0,0 is sealed off (5 cells) | the cell at 9,0 is sealed off");
        level.links = {{"In", {0, 0}, {6, 0}}, {"Out", {9, 0}, {0, 0}}};
        QCOMPARE(problems(checkSealedAreas(AnalysisFixture(level).context)), "");
        const auto many = checkSealedAreas(AnalysisFixture(sketch(QString(".#").repeated(30))).context);
        QCOMPARE(many.size(), 11U);
        QCOMPARE(many.back().area.at(0).cellCount(), 19U);
    }

    void theMainAreaIsWhereThePlayerIs() {
        Level level = sketch("abc.#.#");
        level.markers.push_back({"Hero", "player", {5, 0}});
        QCOMPARE(problems(checkSealedAreas(AnalysisFixture(level).context)),
                 "the area at 0,0 is sealed off (4 cells), with the marker 'a' inside");
    }

    void aProblemMayBeAccepted() {
        using enum Finding::Outcome;
        Level level = sketch("ab.#.");
        level.markers.push_back({"Button", "", {3, 0}});
        const auto findings = [&] {
            const Level saved = decodeLevel(encodeLevel(level, "a.waylevel"), "a.waylevel");
            AnalysisFixture fixture(saved);
            return checkLevel(fixture.context);
        };
        const auto outcomes = [&] {
            std::vector<Finding::Outcome> all;
            for (const Finding& finding : findings())
                all.push_back(finding.outcome);
            return all;
        };
        QVERIFY((outcomes() == std::vector{Failed, Warning}));
        for (const Finding& finding : findings())
            toggleAccepted(level, finding);
        renamePart(level, {Part::Kind::Marker, 2}, "Lever");
        level.walls.set({0, 0}, 1);
        resizeLevel(level, {-1, 0, 6, 1});
        level.walls.set({0, 0}, 1);
        QVERIFY((outcomes() == std::vector{Failed, Accepted, Accepted})); // Only 'a' is new in a wall.
        toggleAccepted(level, findings().at(1));
        level.markers.push_back({"Coin", "", {5, 0}});
        QVERIFY((outcomes() == std::vector{Failed, Failed, Warning}));
    }
};

WAYPAINT_TEST(ChecksTest)
#include "checks_test.moc"
