#include "level/floors.h"
#include "level/thin_walls.h"
#include "support/test.h"
#include "tools/flood.h"
#include "tools/mirror.h"
#include "tools/shapes.h"
#include "tools/tool_fixture.h"

#include <unordered_set>

using namespace waypaint;

/// The tools on hexagons, diamonds and floors, and those for thin walls.
class GridsTest : public QObject {
    Q_OBJECT

    using Shape = navlib::Shape;
    using Direction = navlib::Direction;
    static constexpr std::array kHexagons{Shape::PointyOdd, Shape::PointyEven, Shape::FlatOdd,
                                          Shape::FlatEven};

    static int below(int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); }

    static Level levelOf(Shape shape, int floors = 1, int width = 16, int height = 12) {
        Level level(width, height);
        level.grid.shape = shape;
        level.grid.floors = floors;
        return level;
    }

    static Level anyLevel() {
        Level level = levelOf(static_cast<Shape>(below(5)), 1, 9 + below(8), 9 + below(8));
        if (level.grid.shape == Shape::Square && below(2) == 0) {
            level.grid.projection = navlib::Projection::Isometric;
            level.grid.cellSize = {2, 1};
        }
        return level;
    }

    static Cell anyCell(const Level& level) { return {below(level.grid.width), below(level.grid.height)}; }

    static std::size_t reachFrom(const Level& level, Cell seed) {
        return floodRegion(level, {Part::Kind::Walls}, seed, level.grid.bounds()).cellCount();
    }

    /// On squares, corner x,y is the top left one of cell x,y.
    static void dragCorners(ToolFixture& fixture, navlib::Point from, navlib::Point to, ToolInput keys = {}) {
        keys.position = from;
        fixture.driver.press(keys);
        keys.position = to;
        fixture.driver.move(keys);
        fixture.driver.release();
    }

private slots:
    void aClickDrawsOneThinWallAndADragALine() {
        ToolFixture fixture;
        fixture.use(makeThinWallTool());
        dragCorners(fixture, {3.9, 2.3}, {3.9, 2.3});
        QVERIFY(hasThinWall(fixture.level(), {{3, 2}, Direction::East}));
        dragCorners(fixture, {8.1, 0.1}, {7.9, 11.9});
        QCOMPARE(countThinWalls(fixture.level()), 13U);
        QCOMPARE(reachFrom(fixture.level(), {0, 0}), 8U * 12);
        dragCorners(fixture, {8.1, 4.1}, {8.1, 6.1}, kRightButton);
        QCOMPARE(countThinWalls(fixture.level()), 11U);
        QCOMPARE(reachFrom(fixture.level(), {0, 0}), 16U * 12);
        QCOMPARE(fixture.document.history().count(), 3);
    }

    void aThinDoorTakesItsWallsPlaceAndCanBeMoved() {
        ToolFixture fixture;
        fixture.use(makeThinWallTool());
        dragCorners(fixture, {8.1, 0.1}, {8.1, 11.9});
        fixture.use(makeThinDoorTool());
        dragCorners(fixture, {8.1, 4.1}, {8.1, 6.1});
        dragCorners(fixture, {8.1, 6.4}, {8.1, 6.4}, kShift);
        QCOMPARE(fixture.level().doors.at(0).edges.size(), 3U);
        fixture.use(makeThinWallTool());
        dragCorners(fixture, {8.1, 0.1}, {8.1, 11.9});
        QCOMPARE(countThinWalls(fixture.level()), 9U);
        QCOMPARE(reachFrom(fixture.level(), {0, 0}), 8U * 12);
        fixture.use(makeObjectTool());
        dragCorners(fixture, {8.1, 4.5}, {8.1, 30});
        QVERIFY((fixture.level().doors.at(0).edges.back() == Edge{{7, 11}, Direction::East}));
        fixture.use(makeThinDoorTool());
        dragCorners(fixture, {8.1, 0.1}, {8.1, 11.9}, kRightButton);
        QVERIFY(fixture.level().doors.empty());
    }

    void aFenceRoundABlockHoldsAFill() {
        QVERIFY(rc::check([] {
            ToolFixture fixture(anyLevel());
            const Cell from = anyCell(fixture.level());
            const Cell to = anyCell(fixture.level());
            fixture.use(makeThinWallTool());
            fixture.drag({from, to}, kShift);
            fixture.use(makeFillTool());
            fixture.click(from);
            RC_ASSERT(fixture.walls() == Region(blockBetween(from, to)));
            fixture.use(makeThinWallTool());
            fixture.drag({from, to}, {.secondary = true, .shift = true});
            RC_ASSERT(countThinWalls(fixture.level()) == 0U);
        }));
    }

    void aFloodMatchesAWalkFromCellToCell() {
        QVERIFY(rc::check([] {
            Level level = anyLevel();
            const navlib::Lattice lattice = level.lattice();
            const Directions sides = directionsIn(lattice.sides());
            for (int count = below(70); count > 0; --count)
                level.walls.set(anyCell(level), 1);
            for (int count = below(2) * below(200); count > 0; --count)
                setThinWall(level, {anyCell(level), itemAt(sides, below(countOf(sides)))});
            std::vector<Cell> cells{anyCell(level)};
            std::unordered_set<Cell> seen{cells[0]};
            for (std::size_t index = 0; index < cells.size(); ++index) {
                for (const Direction side : sides) {
                    const Cell next = lattice.neighbour(cells[index], side);
                    if (level.grid.contains(next) && level.walls.at(next) == level.walls.at(cells[0]) &&
                        !hasThinWall(level, {cells[index], side}) && seen.insert(next).second)
                        cells.push_back(next);
                }
            }
            RC_ASSERT(floodRegion(level, {Part::Kind::Walls}, cells[0], level.grid.bounds()) ==
                      Region::ofCells(cells));
        }));
    }

    void aStrokeCoversWhatItsGhostAndALineDo() {
        QVERIFY(rc::check([] {
            ToolFixture fixture(anyLevel());
            const navlib::Lattice lattice = fixture.level().lattice();
            const Cell from = anyCell(fixture.level());
            const Cell to = anyCell(fixture.level());
            const std::vector<Cell> line = lineCells(lattice, from, to);
            RC_ASSERT(line.back() == to);
            for (std::size_t index = 1; index < line.size(); ++index)
                RC_ASSERT(lattice.steps(lattice.offset(line[index - 1], line[index])) == 1);
            fixture.driver.settings = {.size = 1 + below(4), .mirror = static_cast<Mirror>(below(5))};
            fixture.use(makeBrushTool());
            fixture.drag({from, to});
            const Region brushed = fixture.walls();
            fixture.document.history().undo();
            fixture.use(makeLineTool());
            fixture.drag({from, to});
            RC_ASSERT(fixture.walls() == brushed);
        }));
    }

    void mirrorImagesKeepTheirDistances() {
        QVERIFY(rc::check([] {
            const Level level = anyLevel();
            const navlib::Lattice lattice = level.lattice();
            const auto mirror = static_cast<Mirror>(1 + below(4));
            const auto imagesOf = [&](Cell cell) {
                std::vector<Cell> images;
                std::ranges::transform(mirroredBrushes(cell, 1, mirror, level.grid),
                                       std::back_inserter(images),
                                       [&](Rect brush) { return Cell{brush.x, brush.y}; });
                return images;
            };
            const std::vector<Cell> a = imagesOf(anyCell(level));
            const std::vector<Cell> b = imagesOf(anyCell(level));
            for (std::size_t image = 1; image < a.size(); ++image) {
                RC_ASSERT(lattice.lineLength(lattice.offset(a[image], b[image])) ==
                          lattice.lineLength(lattice.offset(a[0], b[0])));
                RC_ASSERT(imagesOf(a[image])[image] == a[0]);
                RC_ASSERT(level.grid.bounds().grown(1).contains(a[image]));
            }
        }));
    }

    void brushesAndShapesOfHexagonsAreHexagons() {
        for (const Shape shape : kHexagons) {
            for (const Cell centre : {Cell{6, 6}, Cell{7, 5}}) {
                ToolFixture fixture(levelOf(shape));
                fixture.use(makeBrushTool());
                fixture.driver.settings.size = 3;
                fixture.click(centre);
                QCOMPARE(fixture.walls().cellCount(), 19U);
                fixture.document.history().undo();
                fixture.use(makeEllipseTool());
                fixture.driver.settings = {.filled = false};
                fixture.drag({centre, centre + Cell{3, 0}}, kShift);
                QCOMPARE(fixture.walls().cellCount(), 18U);
                QCOMPARE(reachFrom(fixture.level(), centre), 19U);
                fixture.document.history().undo();
                fixture.drag({{2, 2}, {12, 10}});
                QVERIFY(reachFrom(fixture.level(), centre) < 70 && fixture.level().walls.at(centre) == 0);
                fixture.document.history().undo();
                fixture.use(makeLineTool());
                fixture.drag({centre, centre + Cell{3, 4}}, kShift);
                const Cell end{fixture.walls().spans().back().right - 1, fixture.walls().spans().back().y};
                QVERIFY(fixture.level().lattice().runDirection(centre, end));
            }
        }
    }

    void oneWayCellsGetOnlyExitsThatHexagonsHave() {
        ToolFixture fixture(levelOf(Shape::FlatOdd));
        fixture.use(makeOneWayTool());
        fixture.click({3, 3});
        QCOMPARE(fixture.level().exits.at({3, 3}), navlib::maskOf(Direction::SouthEast));
    }

    void aSelectionOfHexagonsKeepsItsShape() {
        for (const Shape shape : kHexagons) {
            ToolFixture fixture(levelOf(shape, 2));
            const navlib::Lattice lattice = fixture.level().lattice();
            fixture.document.setFloor(1);
            fixture.use(makeBrushTool());
            fixture.driver.settings.size = 2;
            fixture.click({3, 3});
            fixture.use(makeWandTool());
            fixture.click({3, 3});
            fixture.drag({{3, 3}, {8, 6}});
            QVERIFY(fixture.walls() == brushCells(lattice, {8, 6}, 2, true));
            QVERIFY(fixture.walls() == fixture.document.selection());

            auto stamp = std::make_unique<StampTool>();
            stamp->setStamp(std::make_shared<Stamp>(copyRegion(fixture.level(), fixture.walls(), 1)));
            fixture.use(std::move(stamp));
            fixture.document.setFloor(0);
            fixture.driver.move(fixture.over({5, 5}));
            const Region ghost = fixture.driver.ghost().region;
            fixture.click({5, 5});
            QVERIFY(fixture.walls() == ghost && ghost == brushCells(lattice, {5, 5}, 2, true));
        }
    }

    void toolsTouchOnlyTheShownFloor() {
        Level level = levelOf(Shape::Square, 3);
        level.markers = {{"Below", "", {4, 4}}};
        ToolFixture fixture(level);
        fixture.document.setFloor(1);
        for (const auto make : {makeBrushTool, makeRectangleTool, makeThinWallTool, makeFillTool,
                                makeMarkerTool, makeOneWayTool, makeDoorTool, makeThinDoorTool}) {
            fixture.use(make());
            fixture.drag({{4, 4}, {7, 6}});
            std::array both{fixture.level(), level};
            QVERIFY(both[0] != both[1]);
            for (Level& each : both)
                removeFloor(each, 1);
            QVERIFY(both[0] == both[1]);
            fixture.document.history().undo();
        }
    }

    void aStrokeEndsWithItsFloorButARoutesEndComesAlong() {
        ToolFixture fixture(levelOf(Shape::Square, 2));
        fixture.use(makeBrushTool());
        fixture.hold({{1, 1}, {3, 1}});
        fixture.document.setFloor(1);
        fixture.driver.move(fixture.over({9, 1}));
        QVERIFY(!fixture.driver.isDragging());
        QCOMPARE(fixture.level().walls.countNonZero(), 3U);
        fixture.use(makeRouteTool());
        fixture.hold({{5, 5}, {6, 6}});
        fixture.document.setFloor(0);
        fixture.driver.move(fixture.over({5, 5}));
        fixture.driver.release();
        QVERIFY((fixture.level().routes.at(0).from == Endpoint(Cell{5, 5, 1})));
        QVERIFY((fixture.level().routes.at(0).to == Endpoint(Cell{5, 5, 0})));
    }

    void stairsAreOneLinkThatLeadsBothWays() {
        ToolFixture fixture;
        fixture.use(makeStairsTool());
        fixture.drag({{2, 2}, {5, 2}});
        QCOMPARE(fixture.level().grid.floors, 2);
        const Link up = fixture.level().links.at(0);
        QVERIFY((up.bothWays && up.from == Cell{2, 2} && up.to == Cell{5, 2, 1} && up.cost == 4));
        fixture.document.setFloor(1);
        fixture.click({2, 2});
        QVERIFY((fixture.level().links.at(1).to == Cell{2, 2, 0}));
        fixture.click({5, 2}, kRightButton);
        QCOMPARE(fixture.level().links.size(), 1U);
    }
};
WAYPAINT_TEST(GridsTest)
#include "grids_test.moc"
