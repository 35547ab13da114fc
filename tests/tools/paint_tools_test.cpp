#include "support/test.h"
#include "tools/easel.h"

#include <QSignalSpy>

using namespace waypaint;

class PaintToolsTest : public QObject {
    Q_OBJECT

private slots:
    void aFastDragLeavesNoGapAndIsOneStep() {
        Easel easel(Level(300, 4));
        easel.use(makeBrushTool());
        easel.drag({{-5, 1}, {120, 1}, {400, 1}});
        QVERIFY(easel.walls() == Region(Rect{0, 1, 300, 1}));
        QCOMPARE(easel.document.history().count(), 1);
        easel.drag({{0, 1}, {9, 1}}, kRightButton);
        QCOMPARE(easel.walls().cellCount(), 290U);
    }

    void cancellingLeavesNoTrace() {
        Easel easel;
        easel.use(makeBrushTool());
        easel.hold({{1, 1}, {5, 5}});
        QVERIFY(!easel.walls().empty());
        easel.driver.cancel();
        easel.driver.release();
        QVERIFY(easel.walls().empty());
        QCOMPARE(easel.document.history().count(), 0);
    }

    void brushesAreRoundOrSquare() {
        Easel easel;
        easel.use(makeBrushTool());
        easel.driver.settings.size = 3;
        easel.click({1, 1});
        easel.driver.settings.round = false;
        easel.click({5, 1});
        QCOMPARE(easel.picture({0, 0, 7, 3}), ".#..###/###.###/.#..###");
        easel.use(makeEraserTool());
        easel.click({1, 1});
        QCOMPARE(easel.walls().cellCount(), 9U);
    }

    void theGhostIsWhatAClickPaints() {
        for (const auto make : {makeBrushTool, makeLineTool, makeFillTool}) {
            for (const Mirror mirror : {Mirror::None, Mirror::LeftRight, Mirror::FourWay, Mirror::HalfTurn}) {
                Easel easel;
                easel.use(make());
                easel.driver.settings.size = 4;
                easel.driver.settings.mirror = mirror;
                easel.driver.move(Easel::over({0, 3}));
                const Region ghost = easel.driver.ghost().region;
                easel.click({0, 3});
                QVERIFY(!ghost.empty() && easel.walls() == ghost);
            }
        }
    }

    void shiftClickDrawsALine() {
        Easel easel;
        easel.use(makeBrushTool());
        easel.click({0, 0});
        easel.click({2, 2}, kShift);
        QCOMPARE(easel.picture({0, 0, 3, 3}), "#../.#./..#");
    }

    void mirrorsAboutTheCentre() {
        Easel easel(Level(6, 3));
        easel.use(makeBrushTool());
        easel.driver.settings.mirror = Mirror::HalfTurn;
        easel.drag({{0, 0}, {1, 0}});
        QCOMPARE(easel.picture({0, 0, 6, 3}), "##..../....../....##");
    }

    void costPaintSetsAddsAndSubtracts() {
        Easel easel;
        easel.paintOnLayer();
        easel.use(makeBrushTool());
        easel.driver.settings.strength = 0.4;
        easel.click({2, 2});
        QCOMPARE(easel.cost({2, 2}), 102);
        easel.driver.settings.blend = Blend::Add;
        easel.drag({{2, 2}, {3, 2}, {2, 2}});
        QCOMPARE(easel.cost({2, 2}), 204);
        easel.click({2, 2});
        QCOMPARE(easel.cost({2, 2}), 255);
        easel.driver.settings.blend = Blend::Subtract;
        easel.click({2, 2});
        QCOMPARE(easel.cost({2, 2}), 153);
    }

    void softEdgesFadeAndBlurSpreads() {
        Easel easel;
        easel.paintOnLayer();
        easel.use(makeBrushTool());
        easel.click({12, 5});
        easel.driver.settings = {.size = 7, .softness = 1};
        easel.click({4, 5});
        QCOMPARE(easel.cost({4, 5}), 255);
        QVERIFY(easel.cost({5, 5}) > easel.cost({6, 5}) && easel.cost({6, 5}) > easel.cost({7, 5}));
        easel.driver.settings = {.size = 3, .blend = Blend::Blur};
        easel.click({12, 5});
        QCOMPARE(easel.cost({12, 5}), 10);
        QCOMPARE(easel.cost({13, 5}), 10);
    }

    void shadowsFollowWallsAndCorrectionsSurvive() {
        Easel easel;
        easel.paintOnLayer(Sun{0, 3});
        easel.use(makeBrushTool());
        easel.click({4, 2});
        easel.document.setFocus({Part::Kind::Walls});
        easel.click({2, 2});
        QCOMPARE(easel.cost({3, 2}), 0);
        QCOMPARE(easel.cost({4, 2}), 255);
        QCOMPARE(easel.cost({6, 2}), 255);
        easel.document.setFocus({Part::Kind::Layer});
        easel.click({4, 2}, kRightButton);
        QCOMPARE(easel.cost({4, 2}), 0);
    }

    void noLightSlipsThroughADiagonalWall() {
        Level level(16, 12);
        for (int step = 0; step < 8; ++step)
            level.walls.set({step, 7 - step}, 1);
        Easel easel(level);
        easel.paintOnLayer(Sun{45, 6});
        for (const Cell cell : {Cell{4, 4}, Cell{5, 4}, Cell{5, 5}, Cell{6, 5}})
            QCOMPARE(easel.cost(cell), 0);
        QCOMPARE(easel.cost({3, 3}), 255);
    }

    void drawsShapes() {
        Easel easel;
        easel.use(makeRectangleTool());
        easel.driver.settings.filled = false;
        easel.drag({{3, 2}, {9, 9}, {0, 0}});
        QCOMPARE(easel.picture({0, 0, 5, 4}), "####./#..#./####./.....");
        easel.use(makeEllipseTool());
        easel.drag({{6, 0}, {10, 2}}, kShift);
        QCOMPARE(easel.picture({6, 0, 5, 5}), ".###./##.##/#...#/##.##/.###.");
        easel.use(makeLineTool());
        easel.drag({{0, 8}, {5, 9}}, kShift);
        QCOMPARE(easel.picture({0, 8, 7, 2}), "######./.......");
    }

    void aHugeShapeIsPaintedInTheBackground() {
        Easel easel(Level(1200, 1200));
        easel.use(makeRectangleTool());
        easel.drag({{0, 0}, {999, 999}});
        QTRY_COMPARE(easel.level().walls.countNonZero(), 1000000U);
        QCOMPARE(easel.document.history().count(), 1);
    }

    void fillStopsAtWallsAndDoors() {
        Level level(5, 5);
        level.terrains.push_back({"Mud"});
        for (int step = 0; step < 5; ++step)
            level.walls.set({step, 4 - step}, 1);
        level.walls.set({2, 2}, 0);
        level.doors.push_back({"Door", {{2, 2}}});
        Easel easel(level);
        easel.document.setFocus({Part::Kind::Terrain, 1});
        easel.use(makeFillTool());
        easel.click({0, 0});
        QCOMPARE(easel.level().terrain.countNonZero(), 10U);
    }

    void picksWithTheToolOrWithAlt() {
        Level level(5, 5);
        level.terrains.push_back({"Mud"});
        level.terrain.set({1, 1}, 1);
        level.addLayer("Cost", 1).painted.set({1, 1}, 51);
        Easel easel(level);
        easel.use(makeBrushTool());
        easel.click({1, 1}, kAlt);
        QVERIFY((easel.document.target() == Part{Part::Kind::Terrain, 1}));
        easel.document.setFocus({Part::Kind::Layer});
        easel.use(makePickerTool());
        easel.click({1, 1});
        QCOMPARE(easel.driver.settings.strength, 0.2);
        QVERIFY(easel.level() == level);
    }

    void refusesALockedLayer() {
        Easel easel;
        easel.document.edit("Lock", [](Level& level) { level.wallsView.locked = true; });
        const QSignalSpy refusals(&easel.document, &Document::refused);
        easel.use(makeBrushTool());
        easel.click({1, 1});
        QVERIFY(easel.walls().empty());
        QCOMPARE(refusals.count(), 1);
    }
};
WAYPAINT_TEST(PaintToolsTest)
#include "paint_tools_test.moc"
