#include "formats/drawn_map.h"
#include "level/objects.h"
#include "support/test.h"

#include <random>

using namespace waypaint;
using namespace testing;

namespace {

/// Edits a map and its level at random, and remembers the level's own work in the map's cells.
class TwoDesigners {
public:
    explicit TwoDesigners(unsigned seed) : random_(seed) {
        map.resize({0, 0, 10 + below(10), 10 + below(10)});
        map.shape = below(2) == 0 ? navlib::Shape::Square : static_cast<navlib::Shape>(1 + below(4));
        for (int count = below(3); count > 0; --count)
            addGroup();
        for (int count = 8 + below(20); count > 0; --count)
            drawLine();
        for (int count = below(30); count > 0; --count)
            toggleFence();
        for (int count = below(6); count > 0; --count)
            addThing();
    }

    void editLevel(Level& level) {
        for (int count = below(4); count > 0; --count) {
            const Edge edge = map.fences.empty() || below(2) == 0
                                  ? anyEdge()
                                  : itemAt(map.fences, below(countOf(map.fences)));
            if (std::ranges::count(fences_, edge, &OwnFence::edge) == 0) {
                fences_.push_back({edge, !isFence(edge)});
                setThinWall(level, {placeIn(level, edge.cell), edge.side}, fences_.back().isWall);
            }
        }
        for (int count = 1 + below(5); count > 0; --count) {
            const Cell cell = anyCell();
            if (std::ranges::count(walls_, cell, &OwnWall::cell) == 0) {
                walls_.push_back({cell, map.tiles.at(cell) != 1});
                level.walls.set(placeIn(level, cell), walls_.back().isWall ? 1 : 0);
            }
        }
        const Id id = newId();
        markers_[id] = anyCell();
        level.markers.push_back({unusedName(level.markers, "Chest"), "", placeIn(level, markers_[id]), id});
        for (const auto& [number, thing] : map.things) {
            const int index = indexOfId(level.markers, "source:" + std::to_string(number));
            const std::string name = std::to_string(number);
            if (navlib::indexOfName(level.routes, name) < 0)
                level.routes.push_back(
                    {.name = name, .from = TagRef{}, .to = MarkerRef{itemAt(level.markers, index).name}});
        }
    }

    /// Returns how far its content has moved.
    Cell editMap() {
        const Cell shift = below(3) > 0 ? Cell{below(5) - 1, below(5) - 1} : Cell{};
        map.resize({-shift.x, -shift.y, map.tiles.width() + shift.x + below(3),
                    map.tiles.height() + shift.y + below(3)});
        for (OwnWall& wall : walls_)
            wall.cell = wall.cell + shift;
        for (auto& [id, cell] : markers_)
            cell = cell + shift;
        for (OwnFence& fence : fences_)
            fence.edge.cell = fence.edge.cell + shift;
        if (!map.groups.empty() && below(2) == 0)
            addGroup();
        if (below(4) == 0)
            std::ranges::reverse(map.groups);
        for (int count = below(3); count > 0; --count) {
            drawLine();
            toggleFence();
        }
        // Work that the source takes over, or that its crop makes needless, is no longer the level's own.
        std::erase_if(walls_,
                      [&](const OwnWall& wall) { return wall.isWall == (map.tiles.at(wall.cell) == 1); });
        std::erase_if(fences_, [&](const OwnFence& fence) { return fence.isWall == isFence(fence.edge); });
        std::erase_if(map.things, [&](const auto&) { return below(6) == 0; });
        for (auto& [id, thing] : map.things) {
            thing.name = below(5) == 0 ? anyName() : thing.name;
            thing.cell = below(5) == 0 ? anyCell() : thing.cell;
        }
        addThing();
        return shift;
    }

    /// Empty if the level is the map with all of its own work in place.
    QString firstError(const Level& level) const {
        if (level.grid.floors != std::max(countOf(map.groups), 1))
            return "floors were miscounted";
        Level expected(level.grid.width, level.grid.height);
        expected.grid = level.grid;
        for (std::size_t index = 0; index < map.grid().cellCount(); ++index) {
            if (const Cell cell = map.grid().cellOf(index); map.tiles.at(cell) == 1)
                expected.walls.set(placeIn(level, cell), 1);
        }
        for (const OwnWall& wall : walls_) {
            if (!level.grid.contains(placeIn(level, wall.cell)))
                return "paint was cut off";
            expected.walls.set(placeIn(level, wall.cell), wall.isWall ? 1 : 0);
        }
        if (level.walls != expected.walls)
            return "walls " + pictureOf(level.walls) + " instead of " + pictureOf(expected.walls);
        if (level.grid.centreOf(placeIn(level, {1, 1})) != map.grid().centreOf({1, 1}))
            return "the cells are not where the map has them";
        for (const Edge fence : map.fences)
            setThinWall(expected, {placeIn(level, fence.cell), fence.side});
        for (const OwnFence& fence : fences_) {
            const Edge edge{placeIn(level, fence.edge.cell), fence.edge.side};
            if (!isInnerEdge(level.grid, edge))
                return "a thin wall was cut off";
            setThinWall(expected, edge, fence.isWall);
        }
        return level.thinWalls != expected.thinWalls ? "thin walls differ" : firstMarkerError(level);
    }

    QString firstMarkerError(const Level& level) const {
        for (const auto& [id, cell] : markers_) {
            const int index = indexOfId(level.markers, id);
            if (index < 0 || itemAt(level.markers, index).cell != placeIn(level, cell))
                return "a marker was lost or moved";
        }
        for (const Route& route : level.routes) {
            const auto thing = map.things.find(std::stoi(route.name));
            if (cellOfEndpoint(level, route.to) != (thing == map.things.end()
                                                        ? std::nullopt
                                                        : std::optional(placeIn(level, thing->second.cell))))
                return "a route has left its object";
        }
        return level.markers.size() == markers_.size() + map.things.size() ? "" : "markers were miscounted";
    }

    DrawnMap map{"."};

private:
    struct OwnWall {
        Cell cell;
        bool isWall;
    };

    struct OwnFence {
        Edge edge;
        bool isWall;
    };

    Cell placeIn(const Level& level, Cell cell) const {
        if (!map.groups.empty())
            cell.floor = static_cast<int>(std::ranges::find(map.groups, cell.floor) - map.groups.begin());
        return cell + level.source->offset;
    }

    bool isFence(Edge edge) const { return std::ranges::count(map.fences, edge) > 0; }
    int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
    Cell anyCell() {
        return {below(map.tiles.width()), below(map.tiles.height()), below(std::max(countOf(map.groups), 1))};
    }
    void addGroup() {
        map.groups.insert(map.groups.begin() + below(countOf(map.groups) + 1), countOf(map.groups));
    }
    QByteArray anyName() { return QByteArrayList{"Chest", "Chest 2", "Guard"}.at(below(3)); }
    void addThing() { map.things[++lastId_] = {anyName(), anyCell()}; }

    Edge anyEdge() {
        Edge edge{{-1, -1}};
        while (!isInnerEdge(map.grid(), edge))
            edge = {anyCell(), static_cast<navlib::Direction>(below(4))};
        return edge;
    }

    void toggleFence() {
        if (!map.fences.empty() && below(4) == 0)
            map.fences.erase(map.fences.begin() + below(countOf(map.fences)));
        else if (const Edge edge = anyEdge(); !isFence(edge))
            map.fences.push_back(edge);
    }

    void drawLine() {
        const Cell from = anyCell();
        const int length = 1 + below(6);
        const Rect line = below(2) == 0 ? Rect{from.x, from.y, length, 1} : Rect{from.x, from.y, 1, length};
        map.tiles.fill(line, static_cast<std::uint8_t>(below(4) == 0 ? 2 : 1), from.floor);
    }

    std::mt19937 random_;
    std::vector<OwnWall> walls_;
    std::vector<OwnFence> fences_;
    std::map<Id, Cell> markers_;
    int lastId_ = 0;
};

} // namespace

/// Work moves with a map whose content has moved.
class ReimportShiftTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private slots:
    void workMovesWithAMapThatGrowsLeft() {
        DrawnMap map("..#../..#../#.#..");
        Level level = importDrawn(scratch_, map);
        level.walls.set({2, 1}, 0);
        level.doors.push_back({"Door", {{2, 1}}});
        level.markers.push_back({"Own", "", {4, 0}, newId()});
        map.resize({-2, 0, 7, 3});
        level = reimportFrom(level, map.text());
        QCOMPARE(pictureOf(level.walls), "....#../......./..#.#..");
        QVERIFY(
            (level.doors.at(0).cells == std::vector<Cell>{{4, 1}} && level.markers.at(0).cell == Cell{6, 0}));
        QVERIFY((level.grid.origin == navlib::Point{}));
    }

    void asksWhereTheMapDoesNotTell() {
        Level level = importDrawn(scratch_, DrawnMap("#..#"));
        const QByteArray wider = DrawnMap("#....#").text();
        QCOMPARE(reimportFrom(level, wider).grid.width, 6);
        level.walls.set({1, 0}, 1);
        VERIFY_HOLDS(refusalOf([&] { reimportFrom(level, wider); }),
                     "--shift X,Y. The likeliest: 0,0 or 2,0");
        QCOMPARE(pictureOf(reimportFrom(level, wider, Cell{2, 0}).walls), "#..#.#");
        QCOMPARE(pictureOf(reimportFrom(level, wider, Cell{}).walls), "##...#");
    }

    void noticesAnOffsetWithinTheSameSize() {
        TwoDesigners designers(7);
        DrawnMap& map = designers.map;
        const Rect before = map.tiles.bounds();
        map.resize(before.grown(3));
        Level level = importDrawn(scratch_, map);
        level.markers.push_back({"Own", "", {5, 5}, newId()});
        map.resize({-2, 1, map.tiles.width(), map.tiles.height()});
        QVERIFY((reimportFrom(level, map.text()).markers.back().cell == Cell{7, 4}));
    }

    void tellsAnLdtkLevelThatGrewFromOneThatMoved() {
        Level level = importLevel(scratch_.write("a.ldtk", ldtkRow(80, "1,0,0,1")), {{{"Grid"}}}).level;
        QCOMPARE(level.grid.origin.x, 80.0);
        level.walls.set({1, 0}, 1);
        const Level grown = reimportFrom(level, ldtkRow(64, "1,0,0,0,0,1"));
        QCOMPARE(pictureOf(grown.walls), "#..#.#");
        const Level moved = reimportFrom(level, ldtkRow(64, "1,0,0,1"));
        QCOMPARE(pictureOf(moved.walls), "##.#");
        QVERIFY(grown.grid.origin.x == 64 && moved.grid.origin.x == 64);
    }

    void randomEditsLoseAndMoveNoWork() {
        const int trials = trialCount(40);
        int asked = 0;
        for (int seed = 0; seed < trials; ++seed) {
            TwoDesigners designers(static_cast<unsigned>(seed));
            Level level = importDrawn(scratch_, designers.map);
            for (int round = 0; round < 3; ++round) {
                designers.editLevel(level);
                const Cell shift = designers.editMap();
                try {
                    level = reimportFrom(level, designers.map.text());
                } catch (const ShiftNeeded&) {
                    ++asked;
                    level = reimportFrom(level, designers.map.text(), shift);
                }
                const QString error = designers.firstError(level);
                QVERIFY2(error.isEmpty(), qPrintable(QString("seed %1: ").arg(seed) + error));
            }
            QCOMPARE(sourceProblem(*level.source), "");
            QVERIFY(reimportLevel(level).level == level);
        }
        qInfo("asked in %d of %d re-imports", asked, 3 * trials);
        QVERIFY(asked < trials / 2);
    }
};

WAYPAINT_TEST(ReimportShiftTest)
#include "reimport_shift_test.moc"
