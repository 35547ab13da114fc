#include "level/changed_areas.h"
#include "level/objects.h"
#include "level/parts.h"
#include "level/resize.h"
#include "level/stamp.h"
#include "level/sunlight.h"
#include "level/thin_walls.h"
#include "level/user_error.h"
#include "support/test.h"

#include <bit>
#include <complex>
#include <random>

using namespace waypaint;

/// Stamps, resizing and sunlight on every kind of grid. World positions say where things belong.
class GridEditsTest : public QObject {
    Q_OBJECT

    using Direction = navlib::Direction;
    using Point = navlib::Point;
    static constexpr int kTrials = 100;
    static constexpr int kFloor = 1;

    int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
    Cell cellIn(Rect area) { return {area.x + below(area.width), area.y + below(area.height), kFloor}; }
    Edge edgeIn(const Level& level, Rect area) {
        const navlib::Lattice lattice = level.lattice();
        const auto side = static_cast<Direction>(below(8));
        return (lattice.sides() & navlib::maskOf(side)) != 0 ? lattice.stored({cellIn(area), side})
                                                             : edgeIn(level, area);
    }

    /// Neighbours' centres are 1 apart, and all that it holds lies in `area` on the upper floor.
    Level furnished(Rect area) {
        Level level(20, 20);
        level.grid.floors = 2;
        level.grid.shape = static_cast<navlib::Shape>(below(5));
        if (navlib::isPointy(level.grid.shape))
            level.grid.cellSize.y = 2 / std::numbers::sqrt3;
        if (navlib::isFlat(level.grid.shape))
            level.grid.cellSize.x = 2 / std::numbers::sqrt3;
        for (int count = 0; count < 4; ++count) {
            level.walls.set(cellIn(area), 1);
            setThinWall(level, edgeIn(level, area));
        }
        level.exits.set(cellIn(area), navlib::maskOf(Direction::SouthEast));
        level.markers = {{"Here", "", cellIn(area)}};
        level.doors = {{.name = "Gate", .cells = {}, .edges = {edgeIn(level, area)}}};
        return level;
    }

    /// What lies where in the world, from the marker, after `turn` has been applied to each position.
    template <class Map> static QStringList survey(const Level& level, const Map& turn) {
        const navlib::Grid& grid = level.grid;
        const Point zero = grid.centreOf(level.markers.at(0).cell);
        QStringList things;
        const auto add = [&](const char* what, Cell a, Cell b, double share) {
            const Point from = grid.centreOf(a);
            const Point to = grid.centreOf(b);
            const Point at =
                turn(Point{std::lerp(from.x, to.x, share) - zero.x, std::lerp(from.y, to.y, share) - zero.y});
            things << QString("%1 %2,%3").arg(what).arg(std::lround(at.x * 80)).arg(std::lround(at.y * 80));
        };
        for (std::size_t index = 0; index < grid.cellCount(); ++index) {
            const Cell cell = grid.cellOf(index);
            if (level.walls.at(cell) != 0)
                add("wall", cell, cell, 0);
            if (const unsigned exits = level.exits.at(cell); exits != 0)
                add("exit", cell,
                    level.lattice().neighbour(cell, static_cast<Direction>(std::countr_zero(exits))), 0.25);
        }
        for (const Edge edge : thinWallsIn(level, grid.bounds(), level.markers[0].cell.floor))
            add("fence", edge.cell, level.lattice().flipped(edge).cell, 0.5);
        for (const Edge edge : level.doors.at(0).edges)
            add("gate", edge.cell, level.lattice().flipped(edge).cell, 0.5);
        things.sort();
        return things;
    }
    static QStringList survey(const Level& level) { return survey(level, std::identity()); }

    static Point turnedPoint(Point p, Turn turn, bool hex) {
        if (turn == Turn::FlipHorizontal || turn == Turn::FlipVertical)
            return turn == Turn::FlipHorizontal ? Point{-p.x, p.y} : Point{p.x, -p.y};
        const double angle = (turn == Turn::RotateRight ? 1 : -1) * std::numbers::pi / (hex ? 3 : 2);
        return {p.x * std::cos(angle) - p.y * std::sin(angle), p.x * std::sin(angle) + p.y * std::cos(angle)};
    }

    std::mt19937 random_{1};

private slots:
    void aPieceKeepsItsShapeHoweverItIsCarried() {
        for (int trial = 0; trial < kTrials; ++trial) {
            const Rect area{7 + below(2), 7 + below(2), 1 + below(5), 1 + below(5)};
            const Level level = furnished(area);
            const auto turn = static_cast<Turn>(below(4));
            const QStringList wanted =
                survey(level, [&](Point p) { return turnedPoint(p, turn, level.lattice().isHex()); });

            Level edited = level;
            const Region there = turnRegion(edited, Region(area), turn, kFloor);
            QCOMPARE(survey(edited), wanted);
            QVERIFY(there.contains(edited.markers[0].cell) &&
                    there.bounds().grown(1).contains({area.x + area.width / 2, area.y + area.height / 2}));
            const Cell offset{below(5) - 2, below(5) - 2};
            QVERIFY(movedRegion(edited, there, offset) == there.translated(offset, level.lattice()));
            const Region moved = moveRegion(edited, there, offset, kFloor);
            QCOMPARE(survey(edited), wanted);
            clearRegion(edited, moved, 0);
            QCOMPARE(survey(edited), wanted);

            clearRegion(edited, moved, kFloor);
            QVERIFY(edited.doors.empty() && edited.thinWalls.isAllZero());
            const Stamp stamp = turned(copyRegion(level, Region(area), kFloor), turn);
            const Cell corner{3 + below(4), 3 + below(4), below(2)};
            pasteStamp(edited, stamp, corner);
            QCOMPARE(survey(edited), wanted);
            QCOMPARE(edited.markers[0].cell.floor, corner.floor);
            QVERIFY(pastedRegion(edited, stamp, corner).contains(edited.markers[0].cell));
        }
    }

    void aMoveStopsAtTheEdge() {
        for (int trial = 0; trial < kTrials; ++trial) {
            const Level level = furnished({5, 5, 2, 2});
            const Region region(trial % 3 == 0   ? Rect{0, 4, 20, 3}
                                : trial % 3 == 1 ? Rect{4, 0, 3, 20}
                                                 : Rect{3, 3, 4, 5});
            const Region moved = movedRegion(level, region, {below(61) - 30, below(61) - 30});
            QCOMPARE(moved.intersected(Region(level.grid.bounds())).cellCount(), region.cellCount());
            const Rect far = movedRegion(level, region, level.lattice().offset({}, {99, 99})).bounds();
            QVERIFY(far.right() >= 19 && far.bottom() >= 19);
        }
    }

    void noThinWallIsPushedOffTheLevel() {
        for (int trial = 0; trial < kTrials; ++trial) {
            Level level = furnished({5, 5, 1 + below(4), 1 + below(4)});
            const std::size_t fences = countThinWalls(level);
            const std::size_t gates = level.doors.at(0).edges.size();
            const Region there =
                moveRegion(level, Region(Rect{5, 5, 4, 4}), {below(61) - 30, below(61) - 30}, kFloor);
            turnRegion(level, there, static_cast<Turn>(below(4)), kFloor);
            QCOMPARE(countThinWalls(level), fences);
            QCOMPARE(level.doors.at(0).edges.size(), gates);
            for (const Edge edge : level.doors[0].edges)
                QVERIFY(isInnerEdge(level.grid, edge));
        }
    }

    void aPasteMakesNoHoleInAFenceBesideIt() {
        Level level(6, 6);
        setThinWall(level, {{1, 1}, Direction::West});
        setThinWall(level, {{1, 1}, Direction::East});
        pasteStamp(level, copyRegion(Level(2, 2), Region(Rect{0, 0, 2, 2})), {1, 1});
        QVERIFY((thinWallsIn(level, level.grid.bounds()) == std::vector<Edge>{{{0, 1}, Direction::East}}));
        level.grid.shape = navlib::Shape::FlatOdd;
        QVERIFY_THROWS_EXCEPTION(UserError, pasteStamp(level, copyRegion(Level(), Region(Rect::of({}))), {}));
    }

    void resizingKeepsEverythingInItsPlaceInTheWorld() {
        for (int trial = 0; trial < kTrials; ++trial) {
            Level level = furnished({7, 7, 4, 4});
            level.grid.yUp = below(2) == 0;
            if (!level.lattice().isHex() && below(2) == 0)
                level.grid.projection = navlib::Projection::Isometric;
            Level resized = level;
            resizeLevel(resized, {below(9) - 3, below(9) - 3, 18, 17});
            QCOMPARE(survey(resized), survey(level));
            const Point before = level.grid.centreOf(level.markers[0].cell);
            const Point after = resized.grid.centreOf(resized.markers[0].cell);
            QVERIFY(std::hypot(after.x - before.x, after.y - before.y) < 1e-9);
            resizeLevel(level, {8, 8, 2, 2});
            for (const Edge edge : thinWallsIn(level, level.grid.bounds(), kFloor))
                QVERIFY(isInnerEdge(level.grid, edge));
        }
    }

    void aShadowFallsAwayFromTheSun() {
        for (int trial = 0; trial < kTrials; ++trial) {
            Level level = furnished({0, 0, 1, 1});
            level.walls = level.thinWalls = Plane(20, 20);
            const Cell post = cellIn({9, 9, 2, 2});
            level.walls.set(post, 1);
            const int degrees = below(360);
            level.addLayer("Sun", 1).sun = Sun{static_cast<double>(degrees), 6};
            QCOMPARE(std::ranges::count(layerValues(level, level.layers[0], level.grid.bounds(), 0), 0), 0);
            const auto light = layerValues(level, level.layers[0], level.grid.bounds(), kFloor);
            double longest = 0;
            for (std::size_t index = 0; index < light.size(); ++index) {
                const Point from = level.grid.centreOf(post);
                const Point to = level.grid.centreOf(level.grid.cellOf(index));
                const auto way = std::complex(to.x - from.x, to.y - from.y) *
                                 std::polar(1.0, -degrees * std::numbers::pi / 180);
                QVERIFY(light[index] != 0 || (way.real() > 0 && std::abs(way.imag()) < 0.51));
                longest = std::max(longest, light[index] == 0 ? way.real() : 0);
            }
            QVERIFY(std::abs(longest - 6) < 1.1);
        }
    }

    void noLightGetsInsideAFence() {
        for (int trial = 0; trial < kTrials; ++trial) {
            Level level = furnished({0, 0, 20, 20});
            level.addLayer("Sun", 1).sun = Sun{static_cast<double>(below(360)), 8};
            const Level before = level;
            const Rect pen{1 + below(15), 1 + below(15), 3, 3};
            for (int index = 0; index < 9 * 8; ++index) {
                const Edge edge{{pen.x + index % 3, pen.y + index / 3 % 3, kFloor},
                                static_cast<Direction>(index / 9)};
                if (!pen.contains(level.lattice().flipped(edge).cell))
                    setThinWall(level, edge);
            }
            QCOMPARE(std::ranges::count(layerValues(level, level.layers[0], pen, kFloor), 0), 9);
            // Redoing only the changed areas gives the same light.
            Plane patched(20, 20, layerValues(before, before.layers[0], level.grid.bounds(), kFloor));
            for (const Rect area : changedLayerAreas(before, level, 0, kFloor))
                patched.write(area, layerValues(level, level.layers[0], area, kFloor));
            QVERIFY(patched ==
                    Plane(20, 20, layerValues(level, level.layers[0], level.grid.bounds(), kFloor)));
        }
    }
};
WAYPAINT_TEST(GridEditsTest)
#include "grid_edits_test.moc"
