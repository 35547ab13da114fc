#include "analysis/route_diff.h"
#include "formats/level_file.h"
#include "support/random_world.h"
#include "support/scratch.h"
#include "support/sketch.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

class RoutesTest : public QObject {
    Q_OBJECT

    static Level fullRoute() {
        Level level = sketch("S.D.G");
        level.routes[0].options = {2.5,
                                   navlib::Direction::North,
                                   navlib::Direction::SouthWest,
                                   true,
                                   true,
                                   navlib::Heuristic::Chebyshev,
                                   {{"Gate", true}}};
        using enum Assertion::Kind;
        level.routes[0].assertions = {{Reachable},
                                      {Unreachable},
                                      {CostAtMost, {}, 9.5},
                                      {CostAtLeast, {}, 1},
                                      {LayerAtMost, "Sunlight", 3},
                                      {Passes, "G"},
                                      {Avoids, "S", 2},
                                      {CostNear, "Way", 10}};
        return level;
    }

private slots:
    void optionsReachTheQuery() {
        Level level = sketch("S........G");
        level.routes[0].options.radius = 3;
        QCOMPARE(AnalysisFixture(level).answer().path.cost, 6.0);

        level = sketchOfFour("S/G");
        level.profiles[0].turnCost = 1;
        level.routes[0].options = {.startHeading = navlib::Direction::East,
                                   .goalHeading = navlib::Direction::North};
        QCOMPARE(AnalysisFixture(level).answer().path.cost, 4.0);

        level = sketch("S..#G");
        level.routes[0].options.partial = true;
        QCOMPARE(AnalysisFixture(level).answer().path.status, navlib::PathStatus::Partial);

        level = sketch("S..../...../...../....G");
        level.routes[0].options.smooth = true;
        QCOMPARE(AnalysisFixture(level).answer().path.cost, 5.0);
    }

    void aRouteFromManyMarkersTakesTheCheapest() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random rng(seed);
            Level level = sketch(QString("............/").repeated(9) + "...........G");
            for (const Cell cell : rng.cells(level.grid, 30))
                level.walls.set(cell, 1);
            for (const Cell cell : rng.cells(level.grid, 60))
                level.layers[0].painted.set(cell, rng.byte());
            level.profiles[0].turnCost = *rc::gen::element(0.0, 3.0);
            Route route{
                .name = "Any", .to = MarkerRef{"G"}, .options = {.radius = *rc::gen::element(0.0, 2.5)}};
            for (const Cell cell : rng.cells(level.grid, 25))
                level.markers.push_back({"", "spawn", cell});
            AnalysisFixture fixture(level);
            double least = navlib::kUnreachable;
            for (const Marker& marker : std::span(level.markers).subspan(1)) {
                route.from = marker.cell;
                if (const RouteResult one = fixture.context.answer(route); one.found())
                    least = std::min(least, one.path.cost);
            }
            route.from = TagRef{"spawn"};
            const RouteResult any = fixture.context.answer(route);
            RC_ASSERT(any.found() == (least != navlib::kUnreachable));
            RC_ASSERT(!any.found() || std::abs(any.path.cost - least) <= 2e-6 * least);
        }));
    }

    void aRouteBetweenTwoCrowdsIsOneSearch() {
        for (const bool walledOff : {false, true}) {
            Level level(90, 90);
            for (int index = 0; index < 900; ++index) {
                const Cell cell{index % 30 * 3, index / 30 * 3};
                level.markers.push_back({"", "spawn", cell});
                level.markers.push_back({"", "loot", cell + Cell{1, 0}});
                level.walls.set(cell + Cell{1, 0}, walledOff ? 1 : 0);
            }
            const navlib::NavMap map = bakeUnindexed(level);
            const std::optional<RouteResult> answer =
                RouteQuery(map).run(level, {.name = "Any", .from = TagRef{"spawn"}, .to = TagRef{"loot"}});
            QVERIFY(answer && answer->path.expansions <= 900);
            QCOMPARE(answer->path.status,
                     walledOff ? navlib::PathStatus::GoalBlocked : navlib::PathStatus::Found);
            QCOMPARE(answer->path.cost, walledOff ? 0.0 : 1.0);
        }
    }

    void onlyManyRoutesRepayAnIndex() {
        Level level = sketch("S.#....../..#.###../..#.#G#../....#....");
        const std::vector<RouteResult> few = AnalysisContext(level).answerAll();
        QVERIFY(!few.back().path.usedIndex);
        level.routes.resize(200, level.routes.front());
        const std::vector<RouteResult> many = AnalysisContext(level).answerAll();
        QVERIFY(many.back().path.usedIndex);
        QCOMPARE(many.back().path.cost, few.back().path.cost);
    }

    void aWholePathFromATagBeatsACheaperPartialOne() {
        Level level = sketch("a#G...b");
        level.routes = {
            {.name = "Any", .from = TagRef{"lower"}, .to = MarkerRef{"G"}, .options = {.partial = true}}};
        QCOMPARE(AnalysisFixture(level).answer().path.cost, 4.0);
    }

    void eachRouteHasItsOwnDoors() {
        Level level = sketchOfFour("S.D.G/.###./.....");
        level.routes.push_back(level.routes[0]);
        level.routes[0].options.doors["Gate"] = true;
        auto answers = AnalysisFixture(level).context.answerAll();
        QCOMPARE(answers[0].path.cost, 4.0);
        QCOMPARE(answers[1].path.cost, 8.0);
        level.doors[0].open = true;
        level.routes[0].options.doors["Gate"] = false;
        answers = AnalysisFixture(level).context.answerAll();
        QCOMPARE(answers[0].path.cost, 8.0);
        QCOMPARE(answers[1].path.cost, 4.0);
    }

    void optionsAndChecksSurviveTheFile() {
        const QByteArray bytes = encodeLevel(fullRoute(), {});
        QVERIFY(decodeLevel(bytes, "a") == fullRoute());
        VERIFY_HOLDS(refusalOf([&] { decodeLevel(QByteArray(bytes).replace("cost-near", "near"), "a"); }),
                     "checks[7].that");
        VERIFY_HOLDS(refusalOf([&] { decodeLevel(QByteArray(bytes).replace("9.5", "-1"), "a"); }),
                     "checks[2].amount");
    }

    void referencesFollowARename() {
        Level level = fullRoute();
        renamePart(level, {Part::Kind::Layer, 0}, "Glare");
        renamePart(level, {Part::Kind::Marker, 1}, "Exit");
        renamePart(level, {Part::Kind::Route, 0}, "Escape");
        renamePart(level, {Part::Kind::Door, 0}, "Hatch");
        const Route& route = level.routes[0];
        QCOMPARE(route.assertions[4].subject, "Glare");
        QCOMPARE(route.assertions[5].subject, "Exit");
        QCOMPARE(route.assertions[6].subject, "S");
        QCOMPARE(route.assertions[7].subject, "Escape");
        QVERIFY(route.options.doors == (std::map<std::string, bool>{{"Hatch", true}}));
        removePart(level, {Part::Kind::Door, 0});
        QVERIFY(route.options.doors.empty());
    }

    void aDiffNamesWhatChangedAndWhy() {
        const auto diff = [](const Level& before, const Level& after, double tolerance = 0) {
            AnalysisFixture old(before);
            AnalysisFixture now(after);
            return diffRoutes(old.context, now.context, tolerance).front().text();
        };
        const Level open = sketch("S...G");
        QCOMPARE(diff(open, open), "unchanged (4)");
        QCOMPARE(diff(open, sketch("S.*.G")), "4 -> 12 (+200%): +8 Sunlight");
        QCOMPARE(diff(open, sketch("S.*.G"), 200), "unchanged (12)");
        QCOMPARE(diff(open, sketch("S.#.G")), "NO LONGER REACHABLE: 4 -> no path");
        QCOMPARE(diff(sketch("S.#.G"), open), "now reachable: no path -> 4");
        QCOMPARE(diff(open, sketch(".....")), "removed (was 4)");
        QCOMPARE(diff(sketch("....."), open), "added (4)");
        Level edited = open;
        edited.routes[0].to = Cell{2, 0};
        QCOMPARE(diff(open, edited), "4 -> 2 (-50%): -2 distance; the route itself was edited");

        Level renamed = sketch("S.#.G");
        renamePart(renamed, {Part::Kind::Route, 0}, "Flee");
        QCOMPARE(diff(open, renamed), "NO LONGER REACHABLE: 4 -> no path");
        renamed = sketch("S.*.G");
        renamePart(renamed, {Part::Kind::Layer, 0}, "Light");
        renamed.layers[0].weight = 9;
        QCOMPARE(diff(sketch("S.*.G"), renamed), "12 -> 13 (+8.33%): +1 Light");

        const auto fromEvery = [](const QString& picture) {
            Level level = sketch(picture);
            level.routes[0].from = TagRef{"lower", true};
            return level;
        };
        QCOMPARE(diff(fromEvery("a#.b.GS"), fromEvery("a#.b#GS")),
                 "from 'b': NO LONGER REACHABLE: 2 -> no path");
        QCOMPARE(diff(fromEvery("a#.b.GS"), fromEvery("a#.b*GS")), "from 'b': 2 -> 10 (+400%): +8 Sunlight");
    }

    void anAbandonedAnalysisStops() {
        const AnalysisFixture fixture(sketch("S.G"));
        AnalysisContext context(fixture.level, fixture.map, [] { return true; });
        QVERIFY_THROWS_EXCEPTION(Abandoned, context.answerAll());
    }
};

WAYPAINT_TEST(RoutesTest)
#include "routes_test.moc"
