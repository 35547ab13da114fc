#include "analysis/detour.h"
#include "analysis/level_checks.h"
#include "analysis/no_path.h"
#include "analysis/route_checks.h"
#include "analysis/wording.h"
#include "formats/level_file.h"
#include "level/floors.h"
#include "level/stamp.h"
#include "level/sunlight.h"
#include "level/thin_walls.h"
#include "level/watchers.h"
#include "pipeline/export_nav.h"
#include "pipeline/live_map.h"
#include "support/random_world.h"
#include "support/scratch.h"
#include "support/sketch.h"
#include "support/test.h"

#include <random>

using namespace waypaint;
using namespace testing;

class StealthTest : public QObject {
    Q_OBJECT

    static constexpr Part kFirstMarker{Part::Kind::Marker, 0};

    /// Of the last layer, with "#" where it is not 0.
    static QString seenIn(const Level& level) {
        return pictureOf(Plane(level.grid.width, level.grid.height, toWorld(level).layers.back().values));
    }

    static QString verdictOn(const Level& level, const Assertion& assertion) {
        Level checked = level;
        checked.routes.front().assertions = {assertion};
        return checkRoutes(checked, AnalysisContext(checked).answerAll()).front().message;
    }

    /// Two floors of any shape, with walls, thin walls, a door, a watcher and a patrol.
    static Level randomLevel(std::mt19937& random) {
        const auto below = [&](int limit) {
            return static_cast<int>(random() % static_cast<unsigned>(limit));
        };
        const auto anyCell = [&] { return Cell{below(12), below(10), 1}; };
        Level level(12, 10);
        level.grid.shape = static_cast<navlib::Shape>(below(5));
        insertFloor(level, 1);
        for (int count = 0; count < 12; ++count) {
            level.walls.set(anyCell(), 1);
            setThinWall(level, {anyCell(), level.lattice().isHex() ? navlib::Direction::SouthEast
                                                                   : navlib::Direction::South});
        }
        level.doors = {{"Gate", {anyCell()}, false}};
        level.markers = {{"Camera", "", anyCell()}};
        level.routes = {{.name = "Round",
                         .from = anyCell(),
                         .to = anyCell(),
                         .via = {anyCell()},
                         .looped = below(2) == 0}};
        startWatching(level, kFirstMarker);
        level.markers[0].vision = Vision{"Sight", 1.0 + below(8), 10.0 + below(350), 0.3 + below(360)};
        return level;
    }

private slots:
    void aRouteFromEveryMarkerWatchesAlongEachBranch() {
        Level level = sketch("a...G/####./b...S");
        level.routes[0].from = TagRef{"lower", true};
        startWatching(level, {Part::Kind::Route, 0});
        const QString seen = seenIn(level);
        QCOMPARE(seen[1], '#');
        QCOMPARE(seen[13], '#');
    }

    void acceptingAProblemLeavesAnExportFresh() {
        Level level = sketch("S.G");
        const std::uint64_t before = sourceHashOf(level, [] {});
        level.accepted.push_back({.name = "marker-in-wall", .subject = "S"});
        QCOMPARE(sourceHashOf(level, [] {}), before);
    }

    void aPatrolIsOneRouteWithOneTotal() {
        Level level = sketchOfFour("S.*a/.##./G...");
        level.routes[0].via = {MarkerRef{"a"}};
        QCOMPARE(AnalysisFixture(level).answer().path.cost, 7.0 + 5.0);
        level.routes[0].looped = true;
        level.layers[0].weight = 1;
        const RouteResult round = AnalysisFixture(level).answer();
        QCOMPARE(round.path.cost, 4.0 + 5.0 + 2.0);
        QCOMPARE(round.breakdown.total, 11.0);
        QCOMPARE(round.breakdown.steps.size(), 10U);
        QCOMPARE(round.breakdown.exposure.front(), 1.0);
        QVERIFY(round.path.points.front().cell == round.path.points.back().cell);
    }

    void aPatrolSaysWhichStopItMisses() {
        Level level = sketch("S.aD.G");
        level.routes[0].via = {MarkerRef{"a"}};
        level.doors[0].properties = {{"key", "Red"}};
        AnalysisFixture locked(level);
        QCOMPARE(outcomeText(locked.answer()), "no path to stop 3");
        QCOMPARE(findBlockers(locked.context, locked.route()).at(0).text,
                 "the door 'Gate' is shut, and its key is 'Red'");
    }

    void aKeyOpensItsDoorsFromWhereItIsPickedUp() {
        Level level = sketch("a.SD.G");
        level.doors[0].properties = level.markers[0].properties = {{"key", "Red"}};
        QVERIFY(!AnalysisFixture(level).answer().found());
        level.routes[0].via = {MarkerRef{"a"}};
        QCOMPARE(AnalysisFixture(level).answer().path.cost, 7.0);
        level.routes[0].via = {MarkerRef{"G"}, MarkerRef{"a"}};
        QVERIFY(!AnalysisFixture(level).answer().found());
        level.routes[0].via.clear();
        level.routes[0].options.keys = {"Red"};
        QCOMPARE(AnalysisFixture(level).answer().path.cost, 3.0);
        level.doors[0].profiles = 0;
        AnalysisFixture barred(level);
        QCOMPARE(findBlockers(barred.context, barred.route()).at(0).text,
                 "the door 'Gate' is for other profiles");
    }

    void aKeyAtTheStartOpensItsDoors() {
        Level level = sketch("a.SD.G");
        level.doors[0].properties = level.markers[0].properties = {{"key", "Red"}};
        level.routes[0].from = MarkerRef{"a"};
        QCOMPARE(AnalysisFixture(level).answer().path.cost, 5.0);
        VERIFY_HOLDS(verdictOn(level, {Assertion::Kind::Unreachable}), "should be unreachable");
        AnalysisFixture dragged(level);
        QCOMPARE(answerThrough(dragged.context, dragged.route(), {1, 0}).path.cost, 5.0);
        level.routes[0].via = {MarkerRef{"S"}};
        QCOMPARE(AnalysisFixture(level).answer().path.cost, 5.0);
        level.routes[0].via.clear();

        // Of several starts, only the one with the key gets through, unless another needs no key.
        level.zones = {{.name = "Cells", .cells = Region(Rect{0, 0, 3, 1})}};
        level.routes[0].from = ZoneRef{"Cells"};
        QCOMPARE(AnalysisFixture(level).answer().path.cost, 5.0);
        level.doors[0].open = true;
        QCOMPARE(AnalysisFixture(level).answer().path.cost, 3.0);
    }

    void aPartialPathLeavesFromTheStartThatGetsNearest() {
        Level level = sketch("a.SD.#G");
        level.doors[0].properties = level.markers[0].properties = {{"key", "Red"}};
        level.zones = {{.name = "Cells", .cells = Region(Rect{0, 0, 3, 1})}};
        level.routes[0].from = ZoneRef{"Cells"};
        level.routes[0].options.partial = true;
        const navlib::Path keyed = AnalysisFixture(level).answer().path;
        QCOMPARE(keyed.points.back().cell, (Cell{4, 0}));
        QCOMPARE(keyed.cost, 4.0);

        // Of those that get equally near, the cheapest.
        level.doors[0].open = true;
        QCOMPARE(AnalysisFixture(level).answer().path.cost, 2.0);
    }

    void aDoorThatTheStartsKeyOpensIsNotBlamed() {
        Level level = sketch("a.SD#G");
        level.doors[0].properties = level.markers[0].properties = {{"key", "Red"}};
        level.routes[0].from = MarkerRef{"a"};
        AnalysisFixture walled(level);
        QCOMPARE(findBlockers(walled.context, walled.route()).at(0).text, "the wall at 4,0 is in the way");
    }

    void theOgreCannotReachTheVault() {
        Level level = sketch("S..#.../......G/...#...");
        level.zones = {{.name = "Vault", .tag = "loot", .cells = Region(Rect{4, 0, 3, 3})}};
        level.routes[0].to = ZoneRef{"loot"};
        QVERIFY((AnalysisFixture(level).answer().path.points.back().cell == Cell{4, 1}));
        level.routes[0].to = ZoneRef{"Vault"};
        renamePart(level, {Part::Kind::Zone, 0}, "Safe");
        const Assertion unreachable{Assertion::Kind::Unreachable};
        VERIFY_HOLDS(verdictOn(level, unreachable), "should be unreachable");
        level.profiles[0].size = 2;
        QCOMPARE(verdictOn(level, unreachable), "");
        level.zones[0].cells = Region(Rect{2, 0, 5, 3});
        VERIFY_HOLDS(verdictOn(level, unreachable), "body covers the goal");
        removePart(level, {Part::Kind::Zone, 0});
        VERIFY_HOLDS(verdictOn(level, unreachable), "there is no zone named 'Safe (deleted)'");
    }

    void aCheckKnowsWhichZonesARouteEnters() {
        Level level = sketch("S....G/......");
        level.zones = {{.name = "Hall", .cells = Region(Rect{3, 0, 1, 1})},
                       {.name = "Side", .cells = Region(Rect{2, 1, 2, 1})}};
        QCOMPARE(verdictOn(level, {Assertion::Kind::Enters, "Hall"}), "");
        QCOMPARE(verdictOn(level, {Assertion::Kind::StaysOut, "Side"}), "");
        QCOMPARE(verdictOn(level, {Assertion::Kind::StaysOut, "Hall"}),
                 "should stay out of 'Hall', but enters it at 3,0");
        QCOMPARE(verdictOn(level, {Assertion::Kind::Enters, "Side"}),
                 "should enter 'Side', but stays out of it");
    }

    void aWatcherSeesItsConeUpToTheWalls() {
        Level level = sketch("....../....../a..#../....../......");
        startWatching(level, kFirstMarker);
        level.markers[0].vision->range = 4;
        QCOMPARE(seenIn(level), "..##../.###../###.../.###../..##..");
        turnRegion(level, Region(level.grid.bounds()), Turn::FlipHorizontal);
        QCOMPARE(seenIn(level), "..##../..###./...###/..###./..##..");
    }

    void aPatrolLooksAheadAndRoundAsItTurns() {
        Level level = sketch("......./.S..G../.......");
        startWatching(level, {Part::Kind::Route, 0});
        level.routes[0].vision = Vision{"Sight", 1, 10};
        QCOMPARE(seenIn(level), "......./.#####./.......");
        level.routes[0].looped = true;
        QCOMPARE(seenIn(level), ".#..#../######./.#..#..");
        QCOMPARE(level.profiles.at(1).name, "Guard");
        QCOMPARE(AnalysisFixture(level).answer().path.cost, 6.0);
    }

    void anUnseenWayIsFoundWhateverItCosts() {
        Level level = sketchOfFour("S...G/.#a#./.###./.....");
        startWatching(level, {Part::Kind::Marker, 2});
        level.markers[2].vision->facing = 270;
        const Assertion unseen{Assertion::Kind::CanAvoid, "Sight"};
        QCOMPARE(AnalysisFixture(level).answer().path.cost, 10.0);
        level.layers[1].weight = 0;
        QCOMPARE(verdictOn(level, unseen), "");
        level.walls.set({2, 3}, 1);
        QCOMPARE(verdictOn(level, unseen), "has no way that stays out of 'Sight'");
        level.layers[1].corrected.fill({0, 0, 5, 1}, 1);
        QCOMPARE(verdictOn(level, unseen), "");
        level.layers[1].painted.set({0, 0}, 9); // To be seen at the start is to be seen.
        QCOMPARE(verdictOn(level, unseen), "has no way that stays out of 'Sight'");
    }

    void sightIsNavlibsWithinTheConeOnEveryGrid() {
        std::mt19937 random(1);
        for (int trial = 0; trial < 60; ++trial) {
            const Level level = randomLevel(random);
            const navlib::NavMap map = bakeUnindexed(level);
            navlib::Query query(map);
            const Marker& camera = level.markers[0];
            // The world's own positions, with regular cells.
            navlib::Grid plane = level.grid;
            const double tall = 2 * std::numbers::inv_sqrt3;
            plane.cellSize = {navlib::isFlat(plane.shape) ? tall : 1,
                              navlib::isPointy(plane.shape) ? tall : 1};
            for (std::size_t index = 0; index < level.grid.cellCount(); ++index) {
                const Cell cell = level.grid.cellOf(index);
                const navlib::Point from = plane.centreOf(camera.cell);
                const navlib::Point to = plane.centreOf(cell);
                const double off = std::remainder(
                    std::atan2(to.y - from.y, to.x - from.x) * 180 / std::numbers::pi - camera.vision->facing,
                    360);
                const bool seen = level.walls.at(cell) == 0 &&
                                  level.lattice().isWithin(camera.cell, cell, camera.vision->range) &&
                                  query.canSee(camera.cell, cell) &&
                                  (cell == camera.cell || std::abs(off) <= camera.vision->cone / 2);
                // A shut door is seen from beside it too, as a wall that bounds the view.
                if (cell != level.doors[0].cells[0])
                    QCOMPARE(navlib::valueAt(map.world().layers[0].values, index) != 0, seen);
            }
        }
    }

    void theLiveMapSeesWhatAFreshBakeSees() {
        std::mt19937 random(2);
        for (int trial = 0; trial < 15; ++trial) {
            Level level = randomLevel(random);
            startWatching(level, {Part::Kind::Route, 0});
            LiveMap live;
            for (int step = 0; step < 12; ++step) {
                const Level other = randomLevel(random);
                const Cell cell = other.markers[0].cell;
                const std::array<std::function<void()>, 6> edits{
                    [&] { level.walls.set(cell, level.walls.at(cell) == 0 ? 1 : 0); },
                    [&] { level.markers[0].vision = other.markers[0].vision; },
                    [&] { level.routes[0].via = {cell}; },
                    [&] { level.routes[0].vision->cone = other.markers[0].vision->cone; },
                    [&] { level.doors[0].open = !level.doors[0].open; },
                    [&] { level.layers[0].corrected.set(cell, 1); }};
                edits.at(random() % edits.size())();
                live.update(level);
                const navlib::World fresh = toWorld(level);
                for (std::size_t index = 0; index < level.grid.cellCount(); ++index) {
                    QCOMPARE(navlib::valueAt(live.map()->world().layers[0].values, index),
                             navlib::valueAt(fresh.layers[0].values, index));
                }
            }
            renamePart(level, {Part::Kind::Layer, 0}, "Eyes");
            QCOMPARE(level.routes[0].vision->layer, "Eyes");
            QVERIFY(decodeLevel(encodeLevel(level, {}), {}) == level);
            const std::uint64_t hash = sourceHashOf(level);
            level.routes[0].vision->range += 1;
            QVERIFY(sourceHashOf(level) != hash);
        }
    }

    void watchersOutOfRangeOfAnEditKeepWhatTheySee() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            testing::Random rng(seed);
            Level level(30, 16);
            level.grid.shape = static_cast<navlib::Shape>(rng.between(0, 4));
            level.grid.floors = rng.between(1, 2);
            for (const Cell cell : rng.cells(level.grid, 6)) {
                level.markers.push_back({"Guard", "", cell});
                startWatching(level, {Part::Kind::Marker, countOf(level.markers) - 1});
                level.markers.back().vision->range = rng.between(2, 12) / 2.0;
                level.markers.back().vision->cone = 360;
            }
            level.markers.push_back(level.markers.back());
            level.routes = {{.name = "Round", .from = Cell{3, 3}, .to = Cell{12, 9}}};
            startWatching(level, {Part::Kind::Route, 0});
            level.routes[0].vision->range = 3;
            level.doors = {{"Gate", {rng.cell(level.grid)}, false}};
            const std::array<std::function<void()>, 5> edits{
                [&] { level.walls.set(rng.cell(level.grid), 1); },
                [&] { setThinWall(level, rng.edge(level.grid)); },
                [&] { level.doors[0].cells = {rng.cell(level.grid)}; },
                [&] { level.markers.front().cell = rng.cell(level.grid); },
                [&] { itemAt(level.markers, rng.between(0, 6)).vision.reset(); }};
            SightTracker tracker;
            for (int step = 0; step < 8; ++step) {
                itemAt(edits, rng.between(0, 4))();
                Level fresh = level;
                tracker.update(level);
                SightTracker().update(fresh);
                RC_ASSERT(level.layers[0].seen.cells == fresh.layers[0].seen.cells);
            }
        }));
    }

    void noSunReachesIndoors() {
        Level level(5, 1);
        level.addLayer("Sunlight", 1).sun = Sun{};
        LiveMap live;
        live.update(level);
        level.zones = {{.name = "Hut", .cells = Region(Rect{1, 0, 3, 1}), .indoors = true}};
        level.layers[0].corrected.set({2, 0}, 1);
        level.layers[0].painted.set({2, 0}, 7);
        live.update(level);
        QVERIFY((live.map()->world().layers[0].values == navlib::BytePlane{255, 0, 7, 0, 255}));
        level.zones[0].indoors = false;
        live.update(level);
        QVERIFY((live.map()->world().layers[0].values == navlib::BytePlane{255, 255, 7, 255, 255}));
    }

    void problemsNameWhatWouldGoWrongUnnoticed() {
        Level level = sketch("S.a#G");
        startWatching(level, {Part::Kind::Route, 0});
        level.routes[0].profile = 0;
        level.routes[0].exported = true;
        level.routes[0].to = TagRef{"lower"};
        level.routes[0].options.keys = {"Blue"};
        level.markers[0].vision = Vision{"Sunlight"};
        level.zones = {{.name = "Rock", .cells = Region(Rect{3, 0, 1, 1})}};
        QString texts;
        for (const Finding& finding : checkObjects(level))
            texts += finding.text() + '\n';
        for (const char* text : {"'Rock' is all wall", "no sight layer", "marked for export",
                                 "'Blue', which opens no door", "pays for 'Sight'"})
            VERIFY_HOLDS(texts, text);
    }
};

WAYPAINT_TEST(StealthTest)
#include "stealth_test.moc"
