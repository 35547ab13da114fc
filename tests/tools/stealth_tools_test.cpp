#include "level/floors.h"
#include "level/thin_walls.h"
#include "support/test.h"
#include "tools/guard_tools.h"
#include "tools/rooms.h"
#include "tools/tool_fixture.h"
#include "tools/zone_tools.h"

using namespace waypaint;

class StealthToolsTest : public QObject {
    Q_OBJECT

    /// Two rooms in a yard, 2,2 to 6,6 and 8,2 to 12,6. The first has a gap to the yard and one to the
    /// second.
    static Level house(navlib::Shape shape = navlib::Shape::Square) {
        Level level(20, 14);
        level.grid.shape = shape;
        level.walls.fill({1, 1, 13, 7}, 1);
        for (const Rect open : {Rect{2, 2, 5, 5}, Rect{8, 2, 5, 5}, Rect{7, 4, 1, 1}, Rect{4, 7, 1, 1}})
            level.walls.fill(open, 0);
        return level;
    }

    static std::vector<Cell> stopsOf(const Route& route) {
        std::vector<Cell> cells;
        forEachStopOf(route, [&](const Endpoint& stop) { cells.push_back(std::get<Cell>(stop)); });
        return cells;
    }

private slots:
    void aRoomEndsAtItsDoorwaysOnEveryGrid() {
        for (int shape = 0; shape < 5; ++shape) {
            const Room room = roomAt(house(static_cast<navlib::Shape>(shape)), {2, 2});
            QVERIFY(Region(Rect{2, 2, 5, 5}).subtracted(room.cells).empty());
            QVERIFY(room.cells.subtracted(Region(Rect{2, 2, 6, 6})).empty());
        }
        Level level = house();
        level.walls.set({3, 3}, 1);
        QCOMPARE(roomAt(level, {2, 2}).cells.cellCount(), 24U);
        QVERIFY(roomAt(level, {2, 2}).doorways == Region::ofCells(std::array{Cell{7, 4}, Cell{4, 7}}));
        QVERIFY(roomAt(level, {3, 3}).cells.empty());
        level = house();
        level.walls.fill({3, 7, 3, 1}, 0);
        QVERIFY(roomAt(level, {4, 4}).cells.bounds().bottom() <= 8);
        QVERIFY(roomAt(Level(300, 300), {150, 150}).cells.empty());
    }

    void thinWallsAndDoorsBoundARoom() {
        Level level(12, 6);
        for (const int y : {0, 1, 3, 4, 5})
            setThinWall(level, {{4, y}, navlib::Direction::East});
        level.doors = {{"Gate", {{9, 0}, {9, 1}, {9, 2}, {9, 3}, {9, 4}, {9, 5}}}};
        QVERIFY(roomAt(level, {6, 3}).cells == Region(Rect{5, 0, 4, 6}));
    }

    void zonesAreClickedDrawnPaintedAndMoved() {
        ToolFixture tools(house());
        tools.use(makeZoneTool());
        tools.click({3, 3});
        tools.drag({{15, 1}, {16, 2}});
        tools.drag({{16, 2}, {17, 2}});
        QVERIFY(tools.level().zones.at(0).cells == Region(Rect{2, 2, 5, 5}));
        QCOMPARE(tools.level().zones.at(1).cells.cellCount(), 5U);
        tools.click({4, 4});
        QVERIFY((tools.level().zones.size() == 2 && tools.document.focus() == Part{Part::Kind::Zone, 0}));
        tools.driver.settings.paintsAreas = true;
        tools.drag({{0, 10}, {3, 10}}, kShift);
        tools.click({2, 2}, kRightButton);
        QCOMPARE(tools.level().zones[0].cells.cellCount(), 28U);
        tools.use(makeObjectTool());
        tools.drag({{15, 1}, {19, 5}});
        QVERIFY((tools.level().zones[1].cells.bounds() == Rect{17, 5, 3, 2}));
        QCOMPARE(tools.document.history().count(), 6);
    }

    void oneClickPutsARoomIndoors() {
        Level level = house();
        insertFloor(level, 0);
        level.addLayer("Sunlight", 1).sun = Sun{0, 0};
        ToolFixture tools(level);
        tools.document.setFloor(1);
        const auto lightAt = [&](Cell cell) {
            return layerValues(tools.level(), tools.level().layers[0], Rect::of(cell), cell.floor).front();
        };
        tools.use(makeRoofTool());
        tools.click({3, 3});
        QVERIFY(lightAt({6, 6, 1}) == 0 && lightAt({7, 4, 1}) == 0);
        QVERIFY(lightAt({9, 3, 1}) == 255 && lightAt({6, 6, 0}) == 255);
        tools.click({9, 3});
        tools.click({3, 3}, kRightButton);
        QVERIFY(lightAt({6, 6, 1}) == 255 && lightAt({9, 3, 1}) == 0);
        QCOMPARE(tools.level().zones.size(), 1U);
    }

    void aPatrolIsClickedClosedAndEdited() {
        ToolFixture tools;
        tools.use(makePatrolTool());
        for (const Cell cell : {Cell{1, 1}, Cell{9, 1}, Cell{9, 8}, Cell{1, 1}})
            tools.click(cell);
        const auto route = [&] { return tools.level().routes.at(0); };
        QVERIFY(route().looped && route().exported);
        tools.drag({{9, 1}, {10, 2}});
        tools.click({3, 7}, kShift);
        QVERIFY((stopsOf(route()) == std::vector<Cell>{{1, 1}, {10, 2}, {9, 8}, {3, 7}}));
        tools.click({1, 1}, kRightButton);
        QVERIFY((stopsOf(route()) == std::vector<Cell>{{10, 2}, {9, 8}, {3, 7}}));

        for (const Cell cell : {Cell{12, 1}, Cell{12, 5}, Cell{12, 5}, Cell{14, 1}, Cell{14, 3}})
            tools.click(cell);
        QVERIFY(tools.tool->escape());
        for (const Cell cell : {Cell{12, 5}, Cell{12, 9}})
            tools.click(cell);
        QCOMPARE(tools.level().routes.size(), 3U);
        QVERIFY((stopsOf(tools.level().routes[1]) == std::vector<Cell>{{12, 1}, {12, 5}, {12, 9}}));
    }

    void aRouteDrawnAfterTheGuardsStillHides() {
        ToolFixture tools;
        tools.use(makeWatcherTool());
        tools.drag({{5, 5}, {5, 9}});
        tools.use(makePatrolTool());
        tools.drag({{1, 1}, {3, 1}, {9, 1}});
        tools.use(makeRouteTool());
        tools.drag({{0, 8}, {12, 8}});
        QCOMPARE(tools.level().profiles.size(), 2U);
        QVERIFY(tools.level().routes.at(0).vision && tools.level().routes[0].profile == 1);
        QCOMPARE(tools.level().routes.at(1).profile, 0);
    }

    void aWatcherIsDraggedOutAndAimed() {
        ToolFixture tools;
        tools.use(makeWatcherTool());
        tools.drag({{5, 5}, {5, 9}});
        QVERIFY((tools.level().markers.at(0).vision == Vision{"Sight", 4, 90, 90}));
        QTRY_COMPARE(tools.cost({5, 8}), 255);
        tools.drag({{5, 5}, {2, 5}});
        QTRY_COMPARE(tools.cost({3, 5}), 255);
        QCOMPARE(tools.cost({5, 8}), 0);
        tools.document.history().undo();
        QTRY_COMPARE(tools.cost({5, 8}), 255);
        tools.document.history().undo();
        QVERIFY(tools.level().layers.empty() && !tools.document.isModified());
    }
};

WAYPAINT_TEST(StealthToolsTest)
#include "stealth_tools_test.moc"
