#include "level/parts.h"
#include "level/resize.h"
#include "level/stamp.h"
#include "level/user_error.h"
#include "support/test.h"

using namespace waypaint;

class StructureTest : public QObject {
    Q_OBJECT

    /// 10 x 6, with something of every kind in its top left 4 x 2 cells.
    static Level furnished() {
        Level level(10, 6);
        level.terrains = {{"Ground"}, {"Mud"}, {"Water"}};
        level.profiles = {{"Ant"}, {"Bat"}, {"Cat"}};
        level.addLayer("Noise", 1);
        level.addLayer("Heat", 2).painted.set({3, 1}, 200);
        level.profiles[1].terrainCosts = {{1, 5}, {2, 9}};
        level.profiles[1].layerWeights = {{0, 3}, {1, 4}};
        level.walls.set({0, 0}, 1);
        level.terrain.set({1, 0}, 1);
        level.terrain.set({2, 0}, 2);
        level.exits.set({3, 0}, navlib::maskOf(navlib::Direction::East));
        level.markers = {{"Start", "spawn", {0, 1}}};
        level.links = {{"Jump", {1, 1}, {2, 1}, 1, 0b110}};
        level.doors = {{"Gate", {{2, 0}, {2, 1}}}};
        Route& route = level.routes.emplace_back();
        route.profile = 2;
        route.from = MarkerRef{"Start"};
        route.to = Cell{9, 5};
        return level;
    }

private slots:
    void namesAreHandedOutOnce() {
        NamePool names(std::vector<Door>{{"Door", {}}, {"Door 3", {}}});
        QCOMPARE(names.take("Door 3"), "Door 2");
        QCOMPARE(names.take("Door"), "Door 4");
        QCOMPARE(names.take("Gate 7"), "Gate 7");
        QCOMPARE(names.take("Gate 7"), "Gate 2");
    }

    void aDoorThatBarsOneProfileGoesOnAdmittingNewOnes() {
        Level level = furnished();
        level.doors[0].profiles = ~0b010U;
        reorderPart(level, {Part::Kind::Profile, 1}, 0);
        QCOMPARE(level.doors[0].profiles, ~0b001U);
        removePart(level, {Part::Kind::Profile, 0});
        QCOMPARE(level.doors[0].profiles, navlib::kAllProfiles);
    }

    void anErasedDoorsSettingDoesNotPassToItsNamesake() {
        Level level = furnished();
        level.routes[0].options.doors = {{"Gate", false}};
        clearRegion(level, Region(Rect{2, 0, 1, 2}));
        QVERIFY(level.doors.empty() && !level.routes[0].options.doors.contains("Gate"));
    }

    void aPasteBringsOnlyTheTerrainsOfItsCells() {
        Level from = furnished();
        from.terrain.set({2, 1}, 1);
        Level level(4, 4);
        level.terrains = {{"Sand"}};
        pasteStamp(level, copyRegion(from, Region::ofCells(std::array{Cell{1, 0}, Cell{2, 1}})), {});
        QCOMPARE(level.terrains.size(), 2U);
        QCOMPARE(level.terrains[1].name, "Mud");
    }

    void aRouteKeepsItsMarkerWhenANamesakeGoes() {
        Level level = furnished();
        level.markers.push_back({"Start", "spawn", {9, 5}});
        Level cropped = level;
        removePart(level, {Part::Kind::Marker, 1});
        resizeLevel(cropped, {0, 0, 5, 5});
        QVERIFY(level.routes[0].from == Endpoint(MarkerRef{"Start"}));
        QVERIFY(cropped.routes[0].from == Endpoint(MarkerRef{"Start"}));
    }

    void removingMendsReferences() {
        Level level = furnished();
        removePart(level, {Part::Kind::Terrain, 1});
        QCOMPARE(level.terrain.at({1, 0}), 0);
        QCOMPARE(level.terrain.at({2, 0}), 1);
        QVERIFY((level.profiles[1].terrainCosts == std::map<int, double>{{1, 9}}));
        removePart(level, {Part::Kind::Layer, 0});
        QVERIFY((level.profiles[1].layerWeights == std::map<int, double>{{0, 4}}));
        removePart(level, {Part::Kind::Profile, 1});
        QCOMPARE(level.links[0].profiles, 0b10U);
        QCOMPARE(level.routes[0].profile, 1);
        removePart(level, {Part::Kind::Marker, 0});
        QVERIFY((level.routes[0].from == Endpoint(Cell{0, 1})));
    }

    void keepsTheLastTerrainAndProfile() {
        Level level;
        QVERIFY_THROWS_EXCEPTION(UserError, removePart(level, {Part::Kind::Terrain}));
        QVERIFY_THROWS_EXCEPTION(UserError, removePart(level, {Part::Kind::Profile}));
    }

    void reorderingCanBeReversed() {
        for (const Part::Kind kind : {Part::Kind::Terrain, Part::Kind::Layer, Part::Kind::Profile}) {
            Level level = furnished();
            reorderPart(level, {kind, 0}, 1);
            QVERIFY(level != furnished());
            QCOMPARE(level.terrains[level.terrain.at({1, 0})].name, "Mud");
            reorderPart(level, {kind, 1}, 0);
            QVERIFY(level == furnished());
        }
    }

    void renamingCarriesRoutesAlong() {
        Level level = furnished();
        renamePart(level, {Part::Kind::Marker, 0}, "Home");
        QVERIFY(level.routes[0].from == Endpoint(MarkerRef{"Home"}));
        QVERIFY_THROWS_EXCEPTION(UserError, renamePart(level, {Part::Kind::Terrain, 1}, "Water"));
        QVERIFY_THROWS_EXCEPTION(UserError, renamePart(level, {Part::Kind::Terrain, 1}, ""));
    }

    void resizingKeepsWorldPositions() {
        Level level = furnished();
        level.grid.cellSize = {16, 8};
        const navlib::Point before = level.grid.centreOf({2, 0});
        resizeLevel(level, {1, -2, 4, 5});
        QCOMPARE(level.terrain.at({1, 2}), 2);
        QVERIFY(level.grid.centreOf({1, 2}) == before);
        QVERIFY(level.markers.empty());
        QVERIFY((level.links[0].from == Cell{0, 3}));
        QVERIFY((level.routes[0].to == Endpoint(Cell{3, 4})));
        QVERIFY_THROWS_EXCEPTION(UserError, resizeLevel(level, {0, 0, 9000, 1}));
    }

    void rotatingTurnsEverything() {
        const Stamp stamp = turned(copyRegion(furnished(), Region(Rect{0, 0, 4, 2})), Turn::RotateRight);
        QVERIFY((stamp.region == Region(Rect{0, 0, 2, 4})));
        QCOMPARE(stamp.level.walls.at({1, 0}), 1);
        QCOMPARE(stamp.level.exits.at({1, 3}), navlib::maskOf(navlib::Direction::South));
        QCOMPARE(stamp.level.layers[1].painted.at({0, 3}), 200);
        QVERIFY((stamp.level.markers[0].cell == Cell{0, 0}));
        QVERIFY(turned(stamp, Turn::RotateLeft).level ==
                copyRegion(furnished(), Region(Rect{0, 0, 4, 2})).level);
    }

    void flippingTwiceChangesNothing() {
        for (const Turn turn : {Turn::FlipHorizontal, Turn::FlipVertical}) {
            Level level = furnished();
            const Region once = turnRegion(level, Region(Rect{0, 0, 5, 3}), turn);
            QVERIFY(level != furnished());
            turnRegion(level, once, turn);
            QVERIFY(level == furnished());
        }
    }

    void pastingMatchesByName() {
        Level level(8, 8);
        level.terrains = {{"Ground"}, {"Water"}};
        level.profiles = {{"Cat"}, {"Dog"}, {"Bat"}};
        level.doors = {{"Gate", {{0, 0}}}};
        pasteStamp(level, copyRegion(furnished(), Region(Rect{0, 0, 4, 2})), {2, 3});
        QCOMPARE(level.terrains[level.terrain.at({3, 3})].name, "Mud");
        QCOMPARE(level.terrain.at({4, 3}), 1);
        QCOMPARE(level.layers.size(), 1U);
        QCOMPARE(level.layers[0].painted.at({5, 4}), 200);
        QCOMPARE(level.links[0].profiles, 0b101U);
        QVERIFY((level.profiles[2].terrainCosts == std::map<int, double>{{2, 5}}));
        QVERIFY((level.profiles[2].layerWeights == std::map<int, double>{{0, 4}}));
        QCOMPARE(level.doors[1].name, "Gate 2");
    }

    void movingLeavesLockedLayersAndStopsAtTheEdge() {
        Level level = furnished();
        level.wallsView.locked = true;
        QVERIFY((moveRegion(level, Region(Rect{0, 0, 4, 2}), {50, 1}) == Region(Rect{6, 1, 4, 2})));
        QCOMPARE(level.walls.at({0, 0}), 1);
        QCOMPARE(level.walls.countNonZero(), 1U);
        QCOMPARE(level.terrain.at({7, 1}), 1);
        QVERIFY((level.markers[0].cell == Cell{6, 2}));
    }
};
WAYPAINT_TEST(StructureTest)
#include "structure_test.moc"
