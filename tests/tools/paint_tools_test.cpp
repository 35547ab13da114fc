#include "support/test.h"
#include "tools/tool_fixture.h"

#include <QSignalSpy>

using namespace waypaint;

class PaintToolsTest : public QObject {
    Q_OBJECT

private slots:
    void aFastDragLeavesNoGapAndIsOneStep() {
        ToolFixture fixture(Level(300, 4));
        fixture.use(makeBrushTool());
        fixture.drag({{-5, 1}, {120, 1}, {400, 1}});
        QVERIFY(fixture.walls() == Region(Rect{0, 1, 300, 1}));
        QCOMPARE(fixture.document.history().count(), 1);
        fixture.drag({{0, 1}, {9, 1}}, kRightButton);
        QCOMPARE(fixture.walls().cellCount(), 290U);
    }

    void cancellingLeavesNoTrace() {
        ToolFixture fixture;
        fixture.use(makeBrushTool());
        fixture.hold({{1, 1}, {5, 5}});
        QVERIFY(!fixture.walls().empty());
        fixture.driver.cancel();
        fixture.driver.release();
        QVERIFY(fixture.walls().empty());
        QCOMPARE(fixture.document.history().count(), 0);
    }

    void brushesAreRoundOrSquare() {
        ToolFixture fixture;
        fixture.use(makeBrushTool());
        fixture.driver.settings.size = 3;
        fixture.click({1, 1});
        fixture.driver.settings.round = false;
        fixture.click({5, 1});
        QCOMPARE(fixture.picture({0, 0, 7, 3}), ".#..###/###.###/.#..###");
        fixture.use(makeEraserTool());
        fixture.click({1, 1});
        QCOMPARE(fixture.walls().cellCount(), 9U);
    }

    void theGhostIsWhatAClickPaints() {
        for (const auto make : {makeBrushTool, makeLineTool, makeFillTool}) {
            for (const Mirror mirror : {Mirror::None, Mirror::LeftRight, Mirror::FourWay, Mirror::HalfTurn}) {
                ToolFixture fixture;
                fixture.use(make());
                fixture.driver.settings.size = 4;
                fixture.driver.settings.mirror = mirror;
                fixture.driver.move(fixture.over({0, 3}));
                const Region ghost = fixture.driver.ghost().region;
                fixture.click({0, 3});
                QVERIFY(!ghost.empty() && fixture.walls() == ghost);
            }
        }
    }

    void shiftClickDrawsALine() {
        ToolFixture fixture;
        fixture.use(makeBrushTool());
        fixture.click({0, 0});
        fixture.click({2, 2}, kShift);
        QCOMPARE(fixture.picture({0, 0, 3, 3}), "#../.#./..#");
    }

    void mirrorsAboutTheCentre() {
        ToolFixture fixture(Level(6, 3));
        fixture.use(makeBrushTool());
        fixture.driver.settings.mirror = Mirror::HalfTurn;
        fixture.drag({{0, 0}, {1, 0}});
        QCOMPARE(fixture.picture({0, 0, 6, 3}), "##..../....../....##");
    }

    void costPaintSetsAddsAndSubtracts() {
        ToolFixture fixture;
        fixture.paintOnLayer();
        fixture.use(makeBrushTool());
        fixture.driver.settings.strength = 0.4;
        fixture.click({2, 2});
        QCOMPARE(fixture.cost({2, 2}), 102);
        fixture.driver.settings.blend = Blend::Add;
        fixture.drag({{2, 2}, {3, 2}, {2, 2}});
        QCOMPARE(fixture.cost({2, 2}), 204);
        fixture.click({2, 2});
        QCOMPARE(fixture.cost({2, 2}), 255);
        fixture.driver.settings.blend = Blend::Subtract;
        fixture.click({2, 2});
        QCOMPARE(fixture.cost({2, 2}), 153);
    }

    void softEdgesFadeAndBlurSpreads() {
        ToolFixture fixture;
        fixture.paintOnLayer();
        fixture.use(makeBrushTool());
        fixture.click({12, 5});
        fixture.driver.settings = {.size = 7, .softness = 1};
        fixture.click({4, 5});
        QCOMPARE(fixture.cost({4, 5}), 255);
        QVERIFY(fixture.cost({5, 5}) > fixture.cost({6, 5}) && fixture.cost({6, 5}) > fixture.cost({7, 5}));
        fixture.driver.settings = {.size = 3, .blend = Blend::Blur};
        fixture.click({12, 5});
        QCOMPARE(fixture.cost({12, 5}), 10);
        QCOMPARE(fixture.cost({13, 5}), 10);
    }

    void shadowsFollowWallsAndCorrectionsSurvive() {
        ToolFixture fixture;
        fixture.paintOnLayer(Sun{0, 3});
        fixture.use(makeBrushTool());
        fixture.click({4, 2});
        fixture.document.setFocus({Part::Kind::Walls});
        fixture.click({2, 2});
        QCOMPARE(fixture.cost({3, 2}), 0);
        QCOMPARE(fixture.cost({4, 2}), 255);
        QCOMPARE(fixture.cost({6, 2}), 255);
        fixture.document.setFocus({Part::Kind::Layer});
        fixture.click({6, 2}, kRightButton);
        QCOMPARE(fixture.cost({6, 2}), 0);
        fixture.driver.settings.blend = Blend::Restore;
        fixture.drag({{4, 2}, {6, 2}});
        QCOMPARE(fixture.cost({4, 2}), 0);
        QCOMPARE(fixture.cost({6, 2}), 255);
    }

    void noLightSlipsThroughADiagonalWall() {
        Level level(16, 12);
        for (int step = 0; step < 8; ++step)
            level.walls.set({step, 7 - step}, 1);
        ToolFixture fixture(level);
        fixture.paintOnLayer(Sun{45, 6});
        for (const Cell cell : {Cell{4, 4}, Cell{5, 4}, Cell{5, 5}, Cell{6, 5}})
            QCOMPARE(fixture.cost(cell), 0);
        QCOMPARE(fixture.cost({3, 3}), 255);
    }

    void drawsShapes() {
        ToolFixture fixture;
        fixture.use(makeRectangleTool());
        fixture.driver.settings.filled = false;
        fixture.drag({{3, 2}, {9, 9}, {0, 0}});
        QCOMPARE(fixture.picture({0, 0, 5, 4}), "####./#..#./####./.....");
        fixture.use(makeEllipseTool());
        fixture.drag({{6, 0}, {10, 2}}, kShift);
        QCOMPARE(fixture.picture({6, 0, 5, 5}), ".###./##.##/#...#/##.##/.###.");
        fixture.use(makeLineTool());
        fixture.drag({{0, 8}, {5, 9}}, kShift);
        QCOMPARE(fixture.picture({0, 8, 7, 2}), "######./.......");
    }

    void aHugeShapeIsPaintedInTheBackground() {
        ToolFixture fixture(Level(1200, 1200));
        fixture.use(makeRectangleTool());
        fixture.drag({{0, 0}, {999, 999}});
        QTRY_COMPARE(fixture.level().walls.countNonZero(), 1000000U);
        QCOMPARE(fixture.document.history().count(), 1);
    }

    void fillStopsAtWallsAndDoors() {
        Level level(5, 5);
        level.terrains.push_back({"Mud"});
        for (int step = 0; step < 5; ++step)
            level.walls.set({step, 4 - step}, 1);
        level.walls.set({2, 2}, 0);
        level.doors.push_back({"Door", {{2, 2}}});
        ToolFixture fixture(level);
        fixture.document.setFocus({Part::Kind::Terrain, 1});
        fixture.use(makeFillTool());
        fixture.click({0, 0});
        QCOMPARE(fixture.level().terrain.countNonZero(), 10U);
    }

    void picksWithTheToolOrWithAlt() {
        Level level(5, 5);
        level.terrains.push_back({"Mud"});
        level.terrain.set({1, 1}, 1);
        level.addLayer("Cost", 1).painted.set({1, 1}, 51);
        ToolFixture fixture(level);
        fixture.use(makeBrushTool());
        fixture.click({1, 1}, kAlt);
        QVERIFY((fixture.document.target() == Part{Part::Kind::Terrain, 1}));
        fixture.document.setFocus({Part::Kind::Layer});
        fixture.use(makePickerTool());
        fixture.click({1, 1});
        QCOMPARE(fixture.driver.settings.strength, 0.2);
        QVERIFY(fixture.level() == level);
    }

    void refusesALockedLayer() {
        ToolFixture fixture;
        fixture.document.edit("Lock", [](Level& level) { level.wallsView.locked = true; });
        const QSignalSpy refusals(&fixture.document, &Document::refused);
        fixture.use(makeBrushTool());
        fixture.click({1, 1});
        QVERIFY(fixture.walls().empty());
        QCOMPARE(refusals.count(), 1);
    }
};
WAYPAINT_TEST(PaintToolsTest)
#include "paint_tools_test.moc"
