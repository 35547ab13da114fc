#include "level/world_objects.h"
#include "support/full_level.h"
#include "support/test.h"
#include "tools/easel.h"

using namespace waypaint;

class ObjectToolsTest : public QObject {
    Q_OBJECT

private slots:
    void selectsAddsAndSubtracts() {
        Easel easel;
        easel.use(makeSelectTool());
        easel.drag({{-3, -3}, {3, 3}});
        easel.drag({{4, 0}, {5, 3}}, kShift);
        easel.drag({{0, 2}, {9, 9}}, kControl);
        QVERIFY(easel.document.selection() == Region(Rect{0, 0, 6, 2}));
        QVERIFY(!easel.document.isModified());
        easel.use(makeBrushTool());
        easel.drag({{0, 1}, {15, 1}});
        QCOMPARE(easel.walls().cellCount(), 6U);
    }

    void theWandSelectsAPatchAndADragMovesIt() {
        Level level(8, 4);
        level.walls.fill({0, 0, 2, 1}, 1);
        level.walls.set({7, 3}, 1);
        Easel easel(level);
        easel.use(makeWandTool());
        easel.click({1, 0});
        easel.drag({{0, 0}, {6, 3}, {3, 1}});
        QCOMPARE(easel.picture({0, 0, 8, 4}), "......../...##.../......../.......#");
        QVERIFY(easel.document.selection() == Region(Rect{3, 1, 2, 1}));
    }

    void stampsUnderThePointer() {
        Level source(3, 1);
        source.walls.set({0, 0}, 1);
        auto tool = std::make_unique<StampTool>();
        tool->setStamp(std::make_shared<const Stamp>(copyRegion(source, Region(source.grid.bounds()))));
        Easel easel;
        easel.use(std::move(tool));
        easel.click({5, 5});
        QVERIFY(easel.walls() == Region(Rect{4, 5, 1, 1}));
    }

    void placesDragsAndRemovesMarkers() {
        Easel easel;
        easel.use(makeMarkerTool());
        easel.driver.settings.tag = "fuel";
        easel.click({1, 1});
        easel.click({2, 2});
        easel.drag({{1, 1}, {99, 4}});
        QVERIFY((testing::withoutIds(easel.level().markers) ==
                 std::vector<Marker>{{"Marker", "fuel", {15, 4}}, {"Marker 2", "fuel", {2, 2}}}));
        easel.click({2, 2}, kRightButton);
        QCOMPARE(easel.level().markers.size(), 1U);
    }

    void drawsLinks() {
        Easel easel;
        easel.use(makeLinkTool());
        easel.click({1, 1});
        QVERIFY(easel.level().links.empty());
        easel.drag({{1, 1}, {5, 1}});
        easel.drag({{5, 1}, {6, 3}});
        QVERIFY((testing::withoutIds(easel.level().links) == std::vector<Link>{{"Link", {1, 1}, {6, 3}}}));
    }

    void bothDirectionsOfALinkMoveWithItsEnd() {
        Easel easel;
        easel.use(makeLinkTool());
        easel.driver.settings.bothWays = true;
        easel.drag({{1, 1}, {5, 1}});
        easel.drag({{5, 1}, {6, 3}});
        QVERIFY((worldLinks(easel.level()) ==
                 std::vector<navlib::Link>{{"Link", {1, 1}, {6, 3}}, {"Link", {6, 3}, {1, 1}}}));
        QCOMPARE(levelLinkOf(easel.level(), 1), 0);
        easel.click({1, 1}, kRightButton);
        QVERIFY(easel.level().links.empty());
    }

    void aDoorOpensTheUnlockedWallThatItIsDroppedOn() {
        Level level(6, 1);
        level.walls.fill({2, 0, 4, 1}, 1);
        level.doors = {{"Gate", {{0, 0}}}};
        Easel easel(level);
        easel.use(makeObjectTool());
        easel.drag({{0, 0}, {2, 0}, {3, 0}});
        QCOMPARE(easel.picture({0, 0, 6, 1}), "..#.##");
        easel.document.edit("Lock", [](Level& edited) { edited.wallsView.locked = true; });
        easel.drag({{3, 0}, {5, 0}});
        QCOMPARE(easel.picture({0, 0, 6, 1}), "..#.##");
    }

    void paintingOutsideTheSelectionSaysSo() {
        Easel easel;
        easel.document.select("Select", Region(Rect{0, 0, 4, 4}));
        for (const auto make : {makeBrushTool, makeRectangleTool}) {
            easel.use(make());
            easel.driver.move(Easel::over({2, 2}));
            QCOMPARE(easel.driver.ghost().note, QString());
            easel.driver.move(Easel::over({8, 8}));
            QCOMPARE(easel.driver.ghost().note, "Outside the selection. Esc drops it.");
            easel.hold({{8, 8}, {9, 9}});
            QCOMPARE(easel.driver.ghost().note, "Outside the selection");
        }
    }

    void paintsExtendsAndMovesDoors() {
        Easel easel;
        easel.use(makeDoorTool());
        easel.drag({{2, 1}, {1, 1}});
        easel.drag({{2, 1}, {3, 1}});
        easel.click({1, 1}, kRightButton);
        easel.use(makeObjectTool());
        easel.drag({{2, 1}, {40, 2}});
        QVERIFY((testing::withoutIds(easel.level().doors) == std::vector<Door>{{"Door", {{14, 2}, {15, 2}}}}));
    }

    void aDoorOpensTheWallUnlessThatIsLocked() {
        Easel easel;
        easel.use(makeBrushTool());
        easel.drag({{0, 1}, {3, 1}});
        easel.use(makeDoorTool());
        easel.click({1, 1});
        easel.document.edit("Lock", [](Level& level) { level.wallsView.locked = true; });
        easel.click({3, 1});
        QVERIFY((easel.level().walls.read({0, 1, 4, 1}) == std::vector<std::uint8_t>{1, 0, 1, 1}));
    }

    void paintsAndMovesOneWayCells() {
        Easel easel;
        easel.use(makeOneWayTool());
        easel.driver.settings.exits = 0b110;
        easel.drag({{0, 0}, {2, 0}});
        easel.click({1, 0}, kRightButton);
        easel.use(makeObjectTool());
        easel.drag({{2, 0}, {4, 4}});
        QCOMPARE(easel.level().exits.at({4, 4}), 0b110);
        QCOMPARE(easel.level().exits.countNonZero(), 2U);
    }

    void routesEndAtMarkersAndCanBeDraggedWhilePainting() {
        Easel easel;
        easel.use(makeMarkerTool());
        easel.click({9, 9});
        easel.use(makeRouteTool());
        easel.drag({{1, 1}, {9, 9}});
        QVERIFY(easel.level().routes.at(0).to == Endpoint(MarkerRef{"Marker"}));
        easel.use(makeBrushTool());
        easel.drag({{1, 1}, {2, 3}});
        easel.drag({{9, 9}, {8, 8}});
        QVERIFY((easel.level().routes[0].from == Endpoint(Cell{2, 3})));
        QVERIFY((easel.level().markers[0].cell == Cell{8, 8}));
        QVERIFY(easel.walls().empty());
    }
};
WAYPAINT_TEST(ObjectToolsTest)
#include "object_tools_test.moc"
