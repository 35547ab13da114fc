#include "level/world_objects.h"
#include "support/full_level.h"
#include "support/test.h"
#include "tools/tool_fixture.h"

using namespace waypaint;

class ObjectToolsTest : public QObject {
    Q_OBJECT

private slots:
    void selectsAddsAndSubtracts() {
        ToolFixture fixture;
        fixture.use(makeSelectTool());
        fixture.drag({{-3, -3}, {3, 3}});
        fixture.drag({{4, 0}, {5, 3}}, kShift);
        fixture.drag({{0, 2}, {9, 9}}, kControl);
        QVERIFY(fixture.document.selection() == Region(Rect{0, 0, 6, 2}));
        QVERIFY(!fixture.document.isModified());
        fixture.use(makeBrushTool());
        fixture.drag({{0, 1}, {15, 1}});
        QCOMPARE(fixture.walls().cellCount(), 6U);
    }

    void theWandSelectsAPatchAndADragMovesIt() {
        Level level(8, 4);
        level.walls.fill({0, 0, 2, 1}, 1);
        level.walls.set({7, 3}, 1);
        ToolFixture fixture(level);
        fixture.use(makeWandTool());
        fixture.click({1, 0});
        fixture.drag({{0, 0}, {6, 3}, {3, 1}});
        QCOMPARE(fixture.picture({0, 0, 8, 4}), "......../...##.../......../.......#");
        QVERIFY(fixture.document.selection() == Region(Rect{3, 1, 2, 1}));
    }

    void stampsUnderThePointer() {
        Level source(3, 1);
        source.walls.set({0, 0}, 1);
        auto tool = std::make_unique<StampTool>();
        tool->setStamp(std::make_shared<const Stamp>(copyRegion(source, Region(source.grid.bounds()))));
        ToolFixture fixture;
        fixture.use(std::move(tool));
        fixture.click({5, 5});
        QVERIFY(fixture.walls() == Region(Rect{4, 5, 1, 1}));
    }

    void placesDragsAndRemovesMarkers() {
        ToolFixture fixture;
        fixture.use(makeMarkerTool());
        fixture.driver.settings.tag = "fuel";
        fixture.click({1, 1});
        fixture.click({2, 2});
        fixture.drag({{1, 1}, {99, 4}});
        QVERIFY((testing::withoutIds(fixture.level().markers) ==
                 std::vector<Marker>{{"Fuel", "fuel", {15, 4}}, {"Fuel 2", "fuel", {2, 2}}}));
        fixture.click({2, 2}, kRightButton);
        QCOMPARE(fixture.level().markers.size(), 1U);
    }

    void drawsLinks() {
        ToolFixture fixture;
        fixture.use(makeLinkTool());
        fixture.click({1, 1});
        QVERIFY(fixture.level().links.empty());
        fixture.drag({{1, 1}, {5, 1}});
        fixture.drag({{5, 1}, {6, 3}});
        QVERIFY((testing::withoutIds(fixture.level().links) == std::vector<Link>{{"Link", {1, 1}, {6, 3}}}));
    }

    void bothDirectionsOfALinkMoveWithItsEnd() {
        ToolFixture fixture;
        fixture.use(makeLinkTool());
        fixture.driver.settings.bothWays = true;
        fixture.drag({{1, 1}, {5, 1}});
        fixture.drag({{5, 1}, {6, 3}});
        QVERIFY((worldLinks(fixture.level()) ==
                 std::vector<navlib::Link>{{"Link", {1, 1}, {6, 3}}, {"Link", {6, 3}, {1, 1}}}));
        QCOMPARE(levelLinkOf(fixture.level(), 1), 0);
        fixture.click({1, 1}, kRightButton);
        QVERIFY(fixture.level().links.empty());
    }

    void aDoorOpensTheUnlockedWallThatItIsDroppedOn() {
        Level level(6, 1);
        level.walls.fill({2, 0, 4, 1}, 1);
        level.doors = {{"Gate", {{0, 0}}}};
        ToolFixture fixture(level);
        fixture.use(makeObjectTool());
        fixture.drag({{0, 0}, {2, 0}, {3, 0}});
        QCOMPARE(fixture.picture({0, 0, 6, 1}), "..#.##");
        fixture.document.edit("Lock", [](Level& edited) { edited.wallsView.locked = true; });
        fixture.drag({{3, 0}, {5, 0}});
        QCOMPARE(fixture.picture({0, 0, 6, 1}), "..#.##");
    }

    void paintingOutsideTheSelectionSaysSo() {
        ToolFixture fixture;
        fixture.document.select("Select", Region(Rect{0, 0, 4, 4}));
        for (const auto make : {makeBrushTool, makeRectangleTool}) {
            fixture.use(make());
            fixture.driver.move(fixture.over({2, 2}));
            QCOMPARE(fixture.driver.ghost().note, QString());
            fixture.driver.move(fixture.over({8, 8}));
            QCOMPARE(fixture.driver.ghost().note, "Outside the selection. Esc drops it.");
            fixture.hold({{8, 8}, {9, 9}});
            QCOMPARE(fixture.driver.ghost().note, "Outside the selection");
        }
    }

    void paintsExtendsAndMovesDoors() {
        ToolFixture fixture;
        fixture.use(makeDoorTool());
        fixture.drag({{2, 1}, {1, 1}});
        fixture.drag({{2, 1}, {3, 1}});
        fixture.click({1, 1}, kRightButton);
        fixture.use(makeObjectTool());
        fixture.drag({{2, 1}, {40, 2}});
        QVERIFY(
            (testing::withoutIds(fixture.level().doors) == std::vector<Door>{{"Door", {{14, 2}, {15, 2}}}}));
    }

    void aDoorOpensTheWallUnlessThatIsLocked() {
        ToolFixture fixture;
        fixture.use(makeBrushTool());
        fixture.drag({{0, 1}, {3, 1}});
        fixture.use(makeDoorTool());
        fixture.click({1, 1});
        fixture.document.edit("Lock", [](Level& level) { level.wallsView.locked = true; });
        fixture.click({3, 1});
        QVERIFY((fixture.level().walls.read({0, 1, 4, 1}) == std::vector<std::uint8_t>{1, 0, 1, 1}));
    }

    void paintsAndMovesOneWayCells() {
        ToolFixture fixture;
        fixture.use(makeOneWayTool());
        fixture.driver.settings.exits = 0b110;
        fixture.driver.settings.exitsFollowDrag = false;
        fixture.drag({{0, 0}, {2, 0}});
        fixture.click({1, 0}, kRightButton);
        fixture.use(makeObjectTool());
        fixture.drag({{2, 0}, {4, 4}});
        QCOMPARE(fixture.level().exits.at({4, 4}), 0b110);
        QCOMPARE(fixture.level().exits.countNonZero(), 2U);
    }

    void routesEndAtMarkersAndCanBeDraggedWhilePainting() {
        ToolFixture fixture;
        fixture.use(makeMarkerTool());
        fixture.click({9, 9});
        fixture.use(makeRouteTool());
        fixture.drag({{1, 1}, {9, 9}});
        QVERIFY(fixture.level().routes.at(0).to == Endpoint(MarkerRef{"Marker"}));
        fixture.use(makeBrushTool());
        fixture.drag({{1, 1}, {2, 3}});
        fixture.drag({{9, 9}, {8, 8}});
        QVERIFY((fixture.level().routes[0].from == Endpoint(Cell{2, 3})));
        QVERIFY((fixture.level().markers[0].cell == Cell{8, 8}));
        QVERIFY(fixture.walls().empty());
    }
};
WAYPAINT_TEST(ObjectToolsTest)
#include "object_tools_test.moc"
