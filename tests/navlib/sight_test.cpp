#include "helpers.h"
#include "support/reference_line.h"

using namespace testing;

namespace {

/// A world whose first profile is stopped by just what stops sight.
World forSight(const World& given) {
    World world{.grid = given.grid, .walls = given.walls, .thinWalls = given.thinWalls};
    world.profiles[0].corners = Corners::OneOpen;
    for (const Door& door : given.doors) {
        for (const Cell cell : door.open ? std::vector<Cell>() : door.cells)
            world.walls[world.grid.indexOf(cell)] = 1;
        for (const Edge edge : door.open ? std::vector<Edge>() : door.edges)
            world.setThinWall(edge);
    }
    return world;
}

/// A side by which one cannot leave a cell, in the game's world. `b - a` turns clockwise about the cell.
struct ShutSide {
    Edge edge;
    ReferenceGrid::Vector a;
    ReferenceGrid::Vector b;
};

ReferenceGrid::Vector vectorOf(Point point) { return {point.x, point.y}; }

std::vector<ShutSide> shutSides(const Grid& grid, const Reference& reference, int floor) {
    std::vector<ShutSide> sides;
    for (const Cell cell : reference.cells()) {
        for (int d = 0; d < kDirectionCount && cell.floor == floor && reference.fits(cell); ++d) {
            if (!reference.grid().isSide(d) ||
                (reference.fits(reference.grid().neighbour(cell, d)) && !reference.isBarred(cell, d)))
                continue;
            const Edge edge{cell, static_cast<Direction>(d)};
            const auto ends = grid.endsOf(edge);
            sides.push_back({edge, vectorOf(ends[grid.yUp ? 1 : 0]), vectorOf(ends[grid.yUp ? 0 : 1])});
        }
    }
    return sides;
}

/// How far along the line it leaves by the side, or more than 1 if it does not.
double crossing(const ShutSide& side, Point from, Point to) {
    const auto start = (vectorOf(from) - side.a) / (side.b - side.a);
    const auto end = (vectorOf(to) - side.a) / (side.b - side.a);
    const double share = start.imag() / (start.imag() - end.imag());
    const double along = (start + share * (end - start)).real();
    return start.imag() > 0 && end.imag() < 0 && along >= 0 && along <= 1 ? share : 2;
}

double gapTo(const std::vector<ShutSide>& sides, Point point) {
    double gap = kUnreachable;
    for (const ShutSide& side : sides) {
        const double along = std::clamp(((vectorOf(point) - side.a) / (side.b - side.a)).real(), 0.0, 1.0);
        gap = std::min(gap, std::abs(vectorOf(point) - side.a - along * (side.b - side.a)));
    }
    return gap;
}

Point scattered(Random& rng, Point middle, double reach) {
    const auto offset = [&] { return reach * rng.between(-999983, 999983) / 999983.5; };
    return {middle.x + offset(), middle.y + offset()};
}

} // namespace

class SightTest : public QObject {
    Q_OBJECT

private slots:
    void sightMatchesTheGeometryFromBothEnds() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(12);
            Query query = queryOf(world);
            for (int i = 0; i < 10; ++i) {
                const Cell from = rng.cell(world.grid);
                const Cell to = rng.cell(world.grid);
                World plain = forSight(world);
                plain.walls[plain.grid.indexOf(from)] = plain.walls[plain.grid.indexOf(to)] = 0;
                const bool sees = ReferenceLine(Reference(plain, 0), from, to).cost() != Reference::kNever;
                RC_ASSERT(query.canSee(from, to) == sees);
                RC_ASSERT(query.canSee(to, from) == sees);
            }
        }));
    }

    void aViewHoldsWhatIsInSightAndItsWalls() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(rng.pick({12, 30, 30, 140}));
            World plain = forSight(world);
            plain.profiles[0].corners = Corners::Always;
            Query query = *Query::forProfile(*NavMap::bake(world, {.memoryBudget = 0}), 0);
            const Cell viewer = rng.cell(world.grid);
            plain.walls[plain.grid.indexOf(viewer)] = 0;
            const Reference reference(plain, 0);
            const ReferenceGrid& grid = reference.grid();
            const double radius = rng.pick({0.0, 1.0, 2.5, 5.0, 13.0, 70.0, kUnreachable});
            const auto isNear = [&](Cell cell) {
                return cell.floor == viewer.floor && grid.distance(viewer, cell) <= radius;
            };
            const auto isSeen = [&](Cell cell) { return isNear(cell) && query.canSee(viewer, cell); };
            const auto bounds = [&](Cell wall, int d) {
                const Cell open = grid.neighbour(wall, d);
                return grid.has(d) && reference.fits(open) && isSeen(open) &&
                       (grid.isSide(d) ? !reference.isBarred(wall, d)
                                       : reference.isOpenWay(wall, d - 1, (d + 1) % 8) ||
                                             reference.isOpenWay(wall, (d + 1) % 8, d - 1));
            };
            std::vector<Cell> expected;
            for (const Cell cell : reference.cells()) {
                bool isShown = isSeen(cell);
                for (int d = 0; d < kDirectionCount && isNear(cell) && !reference.fits(cell); ++d)
                    isShown = isShown || bounds(cell, d);
                if (isShown)
                    expected.push_back(cell);
            }
            std::vector<Cell> cells;
            query.findView(rng.cell(world.grid), 9, cells).orThrow(); // It must leave no trace.
            query.findView(viewer, radius, cells).orThrow();
            RC_ASSERT(cells == expected);
        }));
    }

    void aRayStopsAtTheFirstShutSide() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(14);
            const World plain = forSight(world);
            const Grid& grid = world.grid;
            const Reference reference(plain, 0);
            Query query = queryOf(world);
            const int floor = rng.floor(grid);
            const std::vector<ShutSide> sides = shutSides(grid, reference, floor);
            for (const Cell cell : rng.cells(grid, 20)) {
                const Point from = scattered(rng, grid.centreOf(cell), 8);
                const Point to = scattered(rng, from, rng.pick({10, 200}));
                if (!reference.fits(grid.cellAt(from, floor)))
                    continue;
                const ShutSide first = std::ranges::min(
                    sides, {}, [&](const ShutSide& side) { return crossing(side, from, to); });
                const double share = crossing(first, from, to);
                const std::optional<RayHit> hit = *query.castRay(from, to, floor);
                RC_ASSERT(hit.has_value() == (share < 1));
                if (!hit)
                    continue;
                RC_ASSERT(world.lattice().flipped({hit->cell, hit->side}) == first.edge);
                RC_ASSERT(std::abs(hit->fraction - share) < 1e-9);
                RC_ASSERT(gapTo({first}, hit->point) < 1e-6);
                RC_ASSERT(hit->isThinWall == (plain.hasThinWall(first.edge) && grid.contains(hit->cell)));
            }
        }));
    }

    void aRayBetweenCentresAgreesWithSight() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(9);
            world.grid.hexSide = 0.5; // Sight takes all hexagons to be regular.
            const World plain = forSight(world);
            const Reference reference(plain, 0);
            Query query = queryOf(world);
            const Cell from = rng.cell(world.grid);
            for (const Cell to : reference.cells()) {
                if (to.floor != from.floor || !reference.fits(from) || !reference.fits(to))
                    continue;
                const auto hit = *query.castRay(world.grid.centreOf(from), world.grid.centreOf(to), to.floor);
                RC_ASSERT(hit.has_value() != query.canSee(from, to));
            }
        }));
    }

    void raysAndSlidesMayStartOnCorners() {
        QVERIFY(holds([](Random& rng) {
            World world = rng.world(9);
            world.grid.hexSide = rng.pick({0.0, 0.5, 1.0});
            const Grid& grid = world.grid;
            const World plain = forSight(world);
            const Reference sight(plain, 0);
            const Reference agent(world, 0);
            Query query = queryOf(world);
            const auto corner = [&] { return grid.outlineOf(rng.cell(grid)).corners[rng.between(0, 3)]; };
            for (int i = 0; i < 100; ++i) {
                const Point from = corner();
                const Point to = rng.oneIn(2) ? corner() : grid.centreOf(rng.cell(grid));
                const Point beyond = scattered(rng, to, 1e-3);
                const Cell start = grid.cellAt(from);
                if (sight.fits(start) && !sight.fits(grid.cellAt(beyond)))
                    RC_ASSERT(query.castRay(from, beyond)->has_value());
                if (const auto hit = sight.fits(start) ? *query.castRay(from, to) : std::nullopt)
                    RC_ASSERT((hit->isThinWall || !sight.fits(hit->cell)));
                if (agent.fits(start))
                    RC_ASSERT(agent.fits(grid.cellAt(*query.slide({from, to, rng.pick({0.0, 3.0, 40.0})}))));
            }
        }));
    }

    void aSlidingBodyKeepsOutOfWalls() {
        QVERIFY(holds([](Random& rng) {
            const World world = rng.world(12);
            const Grid& grid = world.grid;
            const Reference reference(world, 0);
            Query query = queryOf(world);
            const Cell start = rng.cell(grid);
            const std::vector<ShutSide> sides = shutSides(grid, reference, start.floor);
            Point from = grid.centreOf(start);
            const double radius = std::min(rng.pick({0.0, 1.0, 3.0, 20.0}), 0.99 * gapTo(sides, from));
            for (int i = 0; i < 40 && reference.fits(start); ++i) {
                const Point to = scattered(rng, from, rng.pick({0.5, 5.0, 60.0}));
                const Point end = *query.slide({from, to, radius, start.floor});
                const double length = std::abs(vectorOf(to) - vectorOf(from));
                const double moved = std::abs(vectorOf(end) - vectorOf(from));
                RC_ASSERT(reference.fits(grid.cellAt(end, start.floor)));
                RC_ASSERT(gapTo(sides, end) >= radius * (1 - 1e-4));
                RC_ASSERT(moved <= length + 1e-9);
                RC_ASSERT(end == to || gapTo(sides, from) < radius + length + 0.1);
                for (const ShutSide& side : length < radius ? sides : std::vector<ShutSide>())
                    RC_ASSERT(crossing(side, from, end) > 1);
                from = end;
            }
        }));
    }

    void aBodySlidesAlongAWallAndNeverThroughOne() {
        World world = openWorld(8, 4);
        for (int x = 0; x < 8; ++x)
            world.setThinWall({{x, 1}, Direction::South});
        Query query = queryOf(world);
        const auto endOf = [&](Point from, Point to) { return vectorOf(*query.slide({from, to, 0.25})); };
        QVERIFY(std::abs(endOf({0.5, 1.5}, {6.5, 3.5}) - vectorOf({6.5, 1.75})) < 1e-6);
        QVERIFY(std::abs(endOf({0.5, 1.5}, {900, 900}) - vectorOf({7.75, 1.75})) < 1e-6);
        QCOMPARE(endOf({-1, 1}, {1, 1}), vectorOf({-1, 1}));
    }

    void refusesBadArguments() {
        Query query = queryOf(openWorld(3, 3));
        std::vector<Cell> cells{{7, 7}};
        QVERIFY(!query.findView({3, 0}, 1, cells));
        QVERIFY(!query.findView({0, 0}, std::nan(""), cells));
        QCOMPARE(cells.size(), 1U);
        QVERIFY(!query.canSee({0, 0}, {-1, 0}));
        QVERIFY(!query.castRay({-1, 0}, {1, 1}).ok());
        QVERIFY(!query.castRay({1, 1}, {kUnreachable, 1}).ok());
        QVERIFY(!query.castRay({1, 1}, {2, 2}, 1).ok());
        for (const SlideRequest& request :
             {SlideRequest{{1, 1}, {std::nan(""), 1}}, SlideRequest{{1, 1}, {1e9, 1}},
              SlideRequest{{1, 1}, {2, 2}, -1}, SlideRequest{{1, 1}, {2, 2}, 9},
              SlideRequest{{1, 1}, {2, 2}, 0, 1}})
            QVERIFY(!query.slide(request));
    }
};

WAYPAINT_TEST(SightTest)
#include "sight_test.moc"
