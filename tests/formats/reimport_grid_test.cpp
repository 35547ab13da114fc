#include "formats/drawn_map.h"
#include "level/floors.h"
#include "level/resize.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

/// A re-import that changes the floors, the cells' shape or what lies within the frame.
class ReimportGridTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private slots:
    void aDroppedFloorGoesUnlessItHoldsWork() {
        DrawnMap map("#...");
        map.groups = {0, 1, 2};
        map.tiles.set({1, 0, 1}, 1);
        map.tiles.set({2, 0, 2}, 1);
        Level level = importDrawn(scratch_, map);
        level.walls.set({3, 0, 2}, 1);
        map.groups = {0};
        level = reimportFrom(level, map.text());
        QCOMPARE(level.grid.floors, 2);
        QCOMPARE(floorName(level, 1), "Group 102");
        QCOMPARE(pictureOf(level.walls.floor(1)), "...#");
    }

    void ownFloorsStayAndDeletedOnesStayDeleted() {
        DrawnMap map("#...");
        map.groups = {0, 1};
        Level level = importDrawn(scratch_, map);
        removeFloor(level, 1);
        insertFloor(level, 0);
        map.tiles.set({1, 0, 0}, 1);
        map.tiles.set({2, 0, 1}, 1);
        level = reimportFrom(level, map.text());
        QCOMPARE(level.grid.floors, 2);
        QCOMPARE(pictureOf(level.walls.floor(0)) + ' ' + pictureOf(level.walls.floor(1)), ".... ##..");
    }

    void workStaysWhenGroupsBecomeFloors() {
        DrawnMap map("#...");
        Level level = importDrawn(scratch_, map);
        level.walls.set({3, 0}, 1);
        level.source->mapping.floors = true;
        map.groups = {0, 1};
        level = reimportFrom(level, map.text());
        QCOMPARE(level.grid.floors, 2);
        QCOMPARE(pictureOf(level.walls.floor(0)), "#..#");
    }

    void anotherShapeLosesNoThinWall() {
        DrawnMap map("#../...");
        Level level = importDrawn(scratch_, map);
        setThinWall(level, {{1, 0}, navlib::Direction::East});
        map.shape = navlib::Shape::PointyOdd;
        level = reimportFrom(level, map.text());
        QVERIFY(level.grid.shape == map.shape && hasThinWall(level, {{1, 0}, navlib::Direction::East}));
        map.shape = navlib::Shape::FlatOdd;
        VERIFY_HOLDS(refusalOf([&, text = map.text()] { reimportFrom(level, text); }), "another shape");
    }

    void theMappingsMoveCostsAreRemembered() {
        const Mapping mapping{.rules = {{"Tiles"}},
                              .yUp = true,
                              .diagonal = 1.5,
                              .pay = navlib::Pay::Entering,
                              .wallCost = 3,
                              .wallRange = 2};
        Level level = importLevel(scratch_.write("map.tmx", DrawnMap("#..").text()), mapping).level;
        QVERIFY(level.lattice().diagonalLength() == 1.5 && level.pay == mapping.pay &&
                level.profiles[0].wallCost == 3);
        level.diagonal = 2;
        level = reimportFrom(level, DrawnMap("##.").text());
        QVERIFY(level.source->mapping == mapping && level.diagonal == 2 && level.grid.yUp);
    }

    void ownThinWallsAreNotLostToTheRim() {
        DrawnMap map("#../.../...");
        map.shape = navlib::Shape::PointyOdd;
        Level level = importDrawn(scratch_, map);
        setThinWall(level, {{2, 0}, navlib::Direction::SouthEast});
        map.shape = navlib::Shape::PointyEven;
        VERIFY_HOLDS(refusalOf([&, text = map.text()] { reimportFrom(level, text); }),
                     "At 2,0: A thin wall would lie on the level's rim.");
        const Imported without = reimportLevel(level, {.discardStranded = true});
        QCOMPARE(countThinWalls(without.level), 0U);
        VERIFY_HOLDS(without.notes.join('\n'), "Discarded work. At 2,0");
    }

    void whatLeavesACroppedLevelIsNamedAndComesBack() {
        DrawnMap map("#....");
        map.fences = {{{1, 0}, navlib::Direction::East}};
        map.things = {{1, {"Chest", {1, 0}}}};
        Level level = importDrawn(scratch_, map);
        resizeLevel(level, {0, 0, 3, 1});
        level.routes.push_back({.name = "Way", .to = MarkerRef{"Chest"}});
        DrawnMap edited = map;
        edited.fences[0].cell.x = 2;
        edited.things[1].cell.x = 4;
        scratch_.write("map.tmx", edited.text());
        const Imported cut = reimportLevel(level);
        VERIFY_HOLDS(cut.notes.join('\n'), "Left out: 1 thin wall on the level's rim");
        VERIFY_HOLDS(cut.notes.join('\n'), "Left out: 1 object that the source has moved out");
        Level tagged = level;
        tagged.markers.at(0).tag = "prize";
        VERIFY_HOLDS(refusalOf([&] { reimportLevel(tagged); }),
                     "'Chest' would lie on the level's rim or outside");
        const Level back = reimportFrom(cut.level, map.text());
        QVERIFY(back.thinWalls == level.thinWalls && back.markers == level.markers &&
                back.routes == level.routes);
    }
};

WAYPAINT_TEST(ReimportGridTest)
#include "reimport_grid_test.moc"
