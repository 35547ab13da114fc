#include "helpers.h"

using namespace testing;

namespace {

double costBetween(const World& world, Cell from, Cell to) {
    const Path path = solveBothWays(world, {from, to});
    return path.hasPoints() ? path.cost : kUnreachable;
}

Point towards(Point from, Point to, double share) {
    return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
}

bool isNear(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y) < 1e-9; }

} // namespace

class GridsTest : public QObject {
    Q_OBJECT

private slots:
    void aThinWallStopsMovesAndSightButTakesNoCell() {
        World world = openWorld(2, 2, Moves::Four);
        world.setThinWall({{1, 0}, Direction::West});
        QVERIFY(world.hasThinWall({{0, 0}, Direction::East}));
        QCOMPARE(costBetween(world, {0, 0}, {1, 0}), 3.0);
        QCOMPARE(costBetween(world, {1, 0}, {0, 0}), 3.0);
        QVERIFY(!queryOf(world).hasLineOfSight({0, 0}, {1, 0}));
        world.profiles[0].size = 2;
        QVERIFY(!queryOf(world).inspect({0, 0}).fits);
    }

    void aDiagonalNeedsWaysRoundThinWalls() {
        const auto isDirect = [](const char* rows, Corners corners, const std::vector<Edge>& edges) {
            World world = worldOf(rows);
            world.profiles[0].corners = corners;
            for (const Edge edge : edges)
                world.setThinWall(edge);
            return costBetween(world, {0, 0}, {1, 1}) == std::numbers::sqrt2;
        };
        const Edge upper{{0, 0}, Direction::East};
        const Edge lower{{0, 1}, Direction::East};
        QVERIFY(!isDirect("1 1 / 1 1", Corners::Never, {upper}));
        QVERIFY(isDirect("1 1 / 1 1", Corners::OneOpen, {upper}));
        QVERIFY(!isDirect("1 1 / # 1", Corners::OneOpen, {upper}));
        QVERIFY(isDirect("1 1 / # 1", Corners::Always, {upper}));
        QVERIFY(!isDirect("1 1 / 1 1", Corners::Always, {upper, lower}));
    }

    void hexagonsHaveSixMovesAndTurnsOfTwoThirds() {
        World world{.grid = {.width = 3, .height = 3, .shape = Shape::PointyOdd}};
        QCOMPARE(costBetween(world, {0, 1}, {1, 0}), 1.0);
        QCOMPARE(costBetween(world, {0, 0}, {1, 1}), 2.0);
        QVERIFY((cellsOf(solve(world, {{0, 0}, Cell{1, 2}})) == std::vector<Cell>{{0, 0}, {0, 1}, {1, 2}}));
        world.profiles[0].turnCost = 3;
        QCOMPARE(solve(world, {.start = {0, 0}, .goal = Cell{0, 1}, .startHeading = Direction::East}).cost,
                 3.0);
        Path path;
        QVERIFY(
            !queryOf(world).findPath({.start = {}, .goal = {}, .startHeading = Direction::North}, path).ok());
    }

    void aLargeAgentOnHexagonsWaitsBehindAThinDoorUpstairs() {
        World world{.grid = {.width = 9, .height = 3, .floors = 2, .shape = Shape::PointyOdd}};
        world.profiles[0].size = 2;
        world.links.push_back({"Stairs", {1, 1, 0}, {1, 1, 1}, 2});
        world.doors.push_back({"Door", {}, false, {{{4, 1, 1}, Direction::East}}});
        NavMap map = *NavMap::load(*encodeNav(world));
        Query query(map);
        QCOMPARE(query.findCost({7, 1, 0}, {7, 1, 1}), kUnreachable);
        const Path partial = solve(query, {.start = {7, 1, 0}, .goal = Cell{7, 1, 1}, .allowPartial = true});
        QVERIFY((partial.points.back().cell == Cell{3, 1, 1}));
        QVERIFY(map.apply(change::DoorState{0, true}));
        QCOMPARE(query.findCost({7, 1, 0}, {7, 1, 1}), 14.0);
    }

    void onlyLinksJoinFloors() {
        const World world{.grid = {.width = 4, .height = 4, .floors = 2}};
        Query query = queryOf(world);
        QVERIFY(!query.hasLineOfSight({0, 3, 0}, {0, 0, 1}));
        QCOMPARE(solve(query, {.start = {0, 3, 0}, .goal = Cell{0, 0, 1}, .radius = 9}).status,
                 PathStatus::Unreachable);
        QCOMPARE(solve(query, {{0, 0, 0}, Cell{0, 0, 2}}).status, PathStatus::OutOfBounds);
        QCOMPARE(solve(query, {{0, 0, 0}, Cell{0, 5, 0}}).status, PathStatus::OutOfBounds);
        QCOMPARE(solve(openWorld(4, 4), {{0, 0, 1}, Cell{1, 1}}).status, PathStatus::OutOfBounds);
    }

    void floorsOfSolidWallAddNextToNothingToABake() {
        const World one = openWorld(256, 256);
        World many{.grid = {.width = 256, .height = 256, .floors = kMaxFloors}, .walls = one.walls};
        many.walls.resize(many.grid.cellCount(), 1);
        const auto bakedBytes = [](const World& world) {
            const ProfileMemory use = NavMap::bake(world)->memory().profiles[0];
            return use.graphBytes + use.indexBytes;
        };
        QCOMPARE_LT(bakedBytes(many), bakedBytes(one) * 11 / 10);
    }

    void aDiagonalHasTheWorldsLength() {
        World world = openWorld(9, 9);
        world.metric = Metric::Custom;
        for (const double diagonal : {1.0, 1.5, 2.0}) {
            world.diagonal = diagonal;
            QCOMPARE(costBetween(world, {0, 0}, {8, 2}), 6 + 2 * diagonal);
        }
    }

    void payingOnEnteringIgnoresTheCellLeft() {
        World world = worldOf("1 3 1");
        world.pay = Pay::Entering;
        QCOMPARE(costBetween(world, {0, 0}, {1, 0}), 3.0);
        QCOMPARE(costBetween(world, {1, 0}, {0, 0}), 1.0);
        std::vector<ReachedCell> cells;
        QVERIFY(queryOf(world).findRange({{0, 0}, 2}, cells));
        QCOMPARE(cells.size(), 1U);
    }

    void aWallCostKeepsToTheMiddleOfACorridor() {
        World world = openWorld(30, 5);
        world.profiles[0].wallCost = 4;
        world.profiles[0].wallRange = 2;
        QCOMPARE(cellsOf(solveBothWays(world, {{0, 0}, Cell{29, 0}})).at(15).y, 2);
        QCOMPARE(queryOf(world).inspect({15, 0}).cost, 5.0);
        QCOMPARE(queryOf(world).inspect({15, 1}).cost, 3.0);
    }

    void positionsAreTheGames() {
        Grid grid{.width = 4,
                  .height = 4,
                  .cellSize = {64, 32},
                  .origin = {128, 0},
                  .projection = Projection::Isometric};
        QVERIFY((grid.centreOf({0, 0}) == Point{128, 16}));
        QVERIFY((grid.centreOf({2, 1}) == Point{160, 64}));
        grid.yUp = true;
        QVERIFY((grid.centreOf({2, 1}) == Point{160, -64}));
        const Grid pointy{.width = 4, .height = 4, .cellSize = {28, 32}, .shape = Shape::PointyOdd};
        QVERIFY((pointy.centreOf({1, 1}) == Point{56, 40}));
        const Grid flat{.width = 4, .height = 4, .cellSize = {32, 28}, .shape = Shape::FlatEven};
        QVERIFY((flat.centreOf({2, 1}) == Point{64, 56}));
    }

    void outlinesTileThePlane() {
        QVERIFY(holds([](Random& rng) {
            const Grid grid = rng.world(9).grid;
            const Lattice lattice(grid.shape);
            const Cell cell = rng.cell(grid) - Cell{3, 3};
            for (const Point corner : grid.outlineOf(cell)) {
                RC_ASSERT(grid.cellAt(towards(grid.centreOf(cell), corner, 0.99), cell.floor) == cell);
                RC_ASSERT(grid.cellAt(towards(grid.centreOf(cell), corner, 1.01), cell.floor) != cell);
            }
            for (int d = 0; d < kDirectionCount; ++d) {
                if (!ReferenceGrid(grid).isSide(d))
                    continue;
                const Edge edge{cell, static_cast<Direction>(d)};
                const Edge other = lattice.flipped(edge);
                RC_ASSERT(other.cell == ReferenceGrid(grid).neighbour(cell, d));
                RC_ASSERT(lattice.stored(edge) == lattice.stored(other));
                RC_ASSERT(isNear(grid.endsOf(edge)[0], grid.endsOf(other)[1]));
            }
        }));
    }

    void refusesWhatAGridCannotHave() {
        QVERIFY(checkSize(Grid{.width = 512, .height = 512, .floors = 64, .shape = Shape::FlatOdd}));
        QVERIFY(checkSize(Grid{.width = 8192, .height = 8192, .shape = Shape::PointyOdd}));
        QCOMPARE(checkSize(Grid{.width = 2, .height = 2, .floors = 65}).error().code,
                 ErrorCode::LimitExceeded);
        QCOMPARE(checkSize(Grid{.width = 8192, .height = 8192, .floors = 2}).error().code,
                 ErrorCode::LimitExceeded);
        QVERIFY(!validate({.grid = {.width = 2, .height = 2, .shape = Shape::Axial}}));
        QVERIFY(!validate({.grid = {1, 1}, .thinWalls = {maskOf(Direction::North)}}));
        QVERIFY(!validate({.grid = {1, 1}, .diagonal = 2.5}));
        QVERIFY(!validate({.grid = {1, 1}, .markers = {{"Attic", "", {0, 0, 1}}}}));
        NavMap map = *NavMap::bake(openWorld(2, 2));
        QVERIFY(!map.apply(change::ThinWall{{{0, 0}, Direction::SouthEast}}));
        QVERIFY(!map.apply(change::ThinWall{{{0, 0}, Direction::West}}));
        QVERIFY(!map.apply(change::wall({0, 0, 1}, true)));
    }
};

WAYPAINT_TEST(GridsTest)
#include "grids_test.moc"
