#include "formats/level_file.h"
#include "formats/reimport.h"
#include "formats/tiled_files.h"
#include "level/floors.h"
#include "level/objects.h"
#include "level/parts.h"
#include "level/thin_walls.h"
#include "support/scratch.h"
#include "support/test.h"

#include <random>

using namespace waypaint;
using namespace testing;

namespace {

/// A finite Tiled map that a test can edit.
struct DrawnMap {
    static constexpr int kMostGroups = 6;

    struct Thing {
        QByteArray name;
        Cell cell;
    };

    Plane tiles;                 ///< 1 is a wall, and 2 is lava.
    std::map<int, Thing> things; ///< By id.
    std::vector<Edge> fences;    ///< By their stored names.
    navlib::Shape shape = navlib::Shape::Square;
    /// Its groups, lowest first, each by the floor that it has in the members above. None: it has no groups.
    std::vector<int> groups;

    navlib::Grid grid() const {
        return {.width = tiles.width(),
                .height = tiles.height(),
                .cellSize = {16, 16},
                .floors = kMostGroups,
                .shape = shape};
    }

    /// From rows such as "#.~/...".
    explicit DrawnMap(const QString& picture) {
        const QStringList rows = picture.split('/');
        tiles = Plane(countOf(rows.front()), countOf(rows));
        for (int index = 0; index < tiles.width() * tiles.height(); ++index) {
            const Cell cell{index % tiles.width(), index / tiles.width()};
            tiles.set(cell, static_cast<std::uint8_t>(QString(".#~").indexOf(rows[cell.y][cell.x])));
        }
    }

    void resize(Rect area) {
        using enum navlib::Shape;
        Plane resized(area.width, area.height);
        for (int floor = 0; floor < kMostGroups; ++floor)
            resized.write(resized.bounds(), tiles.read(area, floor), floor);
        tiles = resized;
        if (isPointy(shape) && area.y % 2 != 0)
            shape = shape == PointyOdd ? PointyEven : PointyOdd;
        if (isFlat(shape) && area.x % 2 != 0)
            shape = shape == FlatOdd ? FlatEven : FlatOdd;
        for (auto& [id, thing] : things)
            thing.cell = thing.cell - Cell{area.x, area.y};
        std::erase_if(things, [&](const auto& entry) { return !tiles.bounds().contains(entry.second.cell); });
        for (Edge& fence : fences)
            fence.cell = fence.cell - Cell{area.x, area.y};
        std::erase_if(fences, [&](Edge fence) { return !isInnerEdge(grid(), fence); });
    }

    QByteArray layersOf(int floor) const {
        QByteArrayList cells;
        for (const std::uint8_t tile : tiles.read(tiles.bounds(), floor))
            cells << QByteArray::number(tile);
        QString objects;
        for (const auto& [id, thing] : things) {
            const navlib::Point at = grid().centreOf(thing.cell);
            if (thing.cell.floor == floor)
                objects += QString("<object id='%1' name='%2' x='%3' y='%4'/>")
                               .arg(id)
                               .arg(QString(thing.name))
                               .arg(at.x)
                               .arg(at.y);
        }
        QString lines;
        for (const Edge fence : fences) {
            const auto [from, to] = grid().endsOf(fence);
            if (fence.cell.floor == floor)
                lines += QString("<object><polyline points='%1,%2 %3,%4'/></object>")
                             .arg(from.x)
                             .arg(from.y)
                             .arg(to.x)
                             .arg(to.y);
        }
        return csvLayer("Tiles", cells.join(',')) + objectLayer("Fences", lines.toUtf8()) +
               objectLayer("Things", objects.toUtf8());
    }

    QByteArray text() const {
        QByteArray layers = groups.empty() ? layersOf(0) : "";
        for (const int floor : groups)
            layers += QString("<group id='%1' name='Group %1'>").arg(100 + floor).toUtf8() + layersOf(floor) +
                      "</group>";
        QString attributes = QString("width='%1' height='%2' tilewidth='16' tileheight='16'")
                                 .arg(tiles.width())
                                 .arg(tiles.height());
        if (shape != navlib::Shape::Square) {
            attributes +=
                QString(" orientation='hexagonal' hexsidelength='8' staggeraxis='%1' staggerindex='%2'")
                    .arg(isFlat(shape) ? "x" : "y",
                         shape == navlib::Shape::PointyOdd || shape == navlib::Shape::FlatOdd ? "odd"
                                                                                              : "even");
        }
        return tmx(tileset() + layers, attributes.toUtf8());
    }
};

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

class SourceIdentityTest : public QObject {
    Q_OBJECT

    Level imported(const DrawnMap& map) const {
        Mapping mapping{{{"Tiles:tile=0"},
                         {"Tiles:tile=1", Role::Terrain, "Lava", 9},
                         {"Things", Role::Marker},
                         {"Fences"}}};
        mapping.floors = !map.groups.empty();
        return importLevel(scratch_.write("map.tmx", map.text()), mapping).level;
    }

    /// By way of the level's file, as between two days' work.
    Level again(const Level& level, const QByteArray& text, std::optional<Cell> shift = {}) const {
        writeFile(QString::fromStdString(level.source->path), text);
        return reimportLevel(decodeLevel(encodeLevel(level, {}), {}), shift).level;
    }

    static void addRoutes(Level& level) {
        for (const Marker& marker : level.markers)
            level.routes.push_back(
                {.name = "To " + marker.name, .to = MarkerRef{marker.name}, .id = newId()});
    }

    /// The column of each route's goal, or "-".
    static QString goals(const Level& level) {
        QStringList columns;
        for (const Route& route : level.routes) {
            const std::optional<Cell> cell = cellOfEndpoint(level, route.to);
            columns << (cell ? QString::number(cell->x) : "-");
        }
        return columns.join(' ');
    }

    /// An LDtk level one cell high. Each of `enemies` is an iid of one digit, and stands in that column.
    static QByteArray ldtk(int worldX, const QByteArray& cells, const QByteArray& enemies = {},
                           const QByteArray& two = "pond") {
        QStringList entities;
        for (const char id : enemies)
            entities << QString("{'__identifier':'Enemy','iid':'e%1','px':[%2,0],'width':8,'height':8,'__"
                                "pivot':[0,0]}")
                            .arg(id)
                            .arg((id - '0') * 8);
        const qsizetype width = cells.count(',') + 1;
        const QString layer = QString("'__cWid':%1,'__cHei':1,'__gridSize':8,'layerDefUid'").arg(width);
        return json(
            QString(
                "{'worldLayout':'Free','defs':{'layers':[{'uid':1,'intGridValues':[{'value':1},{'value':2,'"
                "identifier':'%1'}]},{'uid':2}]},"
                "'levels':[{'identifier':'A','worldX':%2,'worldY':0,'pxWid':%3,'pxHei':8,'layerInstances':["
                "{'__identifier':'E','__type':'Entities',%4:2,'entityInstances':[%5]},"
                "{'__identifier':'Grid','__type':'IntGrid',%4:1,'intGridCsv':[%6]}]}]}")
                .arg(two, QString::number(worldX), QString::number(width * 8), layer, entities.join(','),
                     cells)
                .toUtf8());
    }

    Scratch scratch_;

private slots:
    void anOwnLayerIsNotTakenForADeletedImportedOne() {
        const Mapping mapping{{{"Grid:value=1", Role::Cost, "Cost", 4}}};
        Level level = importLevel(scratch_.write("grid.csv", "1,0,0\n"), mapping).level;
        removePart(level, {Part::Kind::Layer, 0});
        level.addLayer("Cost", 2).id = newId();
        level.layers[0].painted.set({2, 0}, 9);
        QVERIFY(again(level, "0,1,0\n").layers == level.layers);
    }

    void aRenamedTerrainFollowsPastAnOwnOne() {
        Level level = imported(DrawnMap("#..."));
        level.terrains.push_back({.name = "Mine", .id = newId()});
        level = again(level, DrawnMap("#~..").text());
        renamePart(level, {Part::Kind::Terrain, 2}, "Magma");
        level = again(level, DrawnMap("#..~").text());
        QCOMPARE(pictureOf(level.terrain, 0), "...2");
        QCOMPARE(level.terrains.at(2).name, "Magma");
    }

    void paintFollowsATerrainThatTheSourceRenames() {
        Level level =
            importLevel(scratch_.write("a.ldtk", ldtk(0, "2,0,0")), {{{"Grid", Role::Terrain}}}).level;
        level.terrain.set({2, 0}, 1);
        level = again(level, ldtk(0, "2,0,0", "", "lake"));
        QCOMPARE(pictureOf(level.terrain, 0), "1.1");
        QCOMPARE(level.terrains.at(1).name, "lake");
    }

    void workMovesWithAMapThatGrowsLeft() {
        DrawnMap map("..#../..#../#.#..");
        Level level = imported(map);
        level.walls.set({2, 1}, 0);
        level.doors.push_back({"Door", {{2, 1}}});
        level.markers.push_back({"Own", "", {4, 0}, newId()});
        map.resize({-2, 0, 7, 3});
        level = again(level, map.text());
        QCOMPARE(pictureOf(level.walls), "....#../......./..#.#..");
        QVERIFY(
            (level.doors.at(0).cells == std::vector<Cell>{{4, 1}} && level.markers.at(0).cell == Cell{6, 0}));
        QVERIFY((level.grid.origin == navlib::Point{}));
    }

    void asksWhereTheMapDoesNotTell() {
        Level level = imported(DrawnMap("#..#"));
        const QByteArray wider = DrawnMap("#....#").text();
        QCOMPARE(again(level, wider).grid.width, 6);
        level.walls.set({1, 0}, 1);
        VERIFY_HOLDS(refusalOf([&] { again(level, wider); }), "--shift X,Y. The likeliest: 0,0 or 2,0");
        QCOMPARE(pictureOf(again(level, wider, Cell{2, 0}).walls), "#..#.#");
        QCOMPARE(pictureOf(again(level, wider, Cell{}).walls), "##...#");
    }

    void noticesAnOffsetWithinTheSameSize() {
        TwoDesigners designers(7);
        DrawnMap& map = designers.map;
        const Rect before = map.tiles.bounds();
        map.resize(before.grown(3));
        Level level = imported(map);
        level.markers.push_back({"Own", "", {5, 5}, newId()});
        map.resize({-2, 1, map.tiles.width(), map.tiles.height()});
        QVERIFY((again(level, map.text()).markers.back().cell == Cell{7, 4}));
    }

    void tellsAnLdtkLevelThatGrewFromOneThatMoved() {
        Level level = importLevel(scratch_.write("a.ldtk", ldtk(80, "1,0,0,1")), {{{"Grid"}}}).level;
        QCOMPARE(level.grid.origin.x, 80.0);
        level.walls.set({1, 0}, 1);
        const Level grown = again(level, ldtk(64, "1,0,0,0,0,1"));
        QCOMPARE(pictureOf(grown.walls), "#..#.#");
        const Level moved = again(level, ldtk(64, "1,0,0,1"));
        QCOMPARE(pictureOf(moved.walls), "##.#");
        QVERIFY(grown.grid.origin.x == 64 && moved.grid.origin.x == 64);
    }

    void ldtkEntitiesKeepTheirNames() {
        const Level level =
            importLevel(scratch_.write("a.ldtk", ldtk(0, "0,0,0", "012")), {{{"E", Role::Marker}}}).level;
        QVERIFY((again(level, ldtk(0, "0,0,0", "12")).markers ==
                 std::vector{level.markers.at(1), level.markers.at(2)}));
    }

    void routesStayWithTheirObjects() {
        DrawnMap map("#....");
        map.things = {{1, {"Chest", {1, 0}}}, {2, {"Chest", {2, 0}}}, {3, {"Chest", {3, 0}}}};
        Level level = imported(map);
        addRoutes(level);
        DrawnMap edited = map;
        edited.things.erase(1);
        edited.things[4] = {"Chest", {4, 0}};
        edited.things[3].name = "Safe";
        level = again(level, edited.text());
        QCOMPARE(goals(level), "- 2 3");
        QCOMPARE(level.markers.at(0).name, "Chest 2");
        QCOMPARE(level.markers.at(1).name, "Safe");
        QCOMPARE(goals(again(level, map.text())), "1 2 3");
    }

    void routesFollowTileMarkers() {
        const auto infinite = [](const QByteArray& cells) {
            return tmx(tileset() +
                           "<layer id='1' name='Tiles'><data encoding='csv'><chunk x='-2' y='0' width='5' "
                           "height='1'>" +
                           cells + "</chunk></data></layer>",
                       "width='1' height='1' tilewidth='16' tileheight='16' infinite='1'");
        };
        const Mapping mapping{{{"Tiles:tile=0"}, {"Tiles:tile=1", Role::Marker}}};
        Level level = importLevel(scratch_.write("map.tmx", infinite("0,0,1,2,2")), mapping).level;
        addRoutes(level);
        QCOMPARE(goals(again(level, infinite("1,0,1,2,2"))), "3 4");
        level = importLevel(scratch_.write("map.tmx", DrawnMap(".#~~").text()), mapping).level;
        addRoutes(level);
        QCOMPARE(goals(again(level, DrawnMap("..#~~").text())), "3 4");
    }

    void aLevelOfVersion1FindsItsSourcesIds() {
        const auto parts = [](const QByteArray& lava, const QByteArray& first) {
            return "'width':4,'height':1,'cellSize':[16,16],'origin':[0,0],'metric':'sqrt2','walls':['#...'],"
                   "'terrain':['0*3 1'],"
                   "'terrains':[{'name':'Ground','colour':'#b9b2a3','cost':1},{'name':'" +
                   lava +
                   "','colour':'#d9572b','cost':9}],"
                   "'profiles':[{'name':'Default','size':1,'moves':8,'corners':'never'}],"
                   "'markers':[{'name':'" +
                   first + "','tag':'Things','cell':[1,0]},{'name':'Chest 2','tag':'Things','cell':[2,0]}]";
        };
        DrawnMap map("#..~");
        map.things = {{1, {"Chest", {1, 0}}}, {2, {"Chest", {2, 0}}}};
        scratch_.write("map.tmx", map.text());
        Level level = loadLevel(scratch_.write(
            "old.waylevel", json("{'format':'waypaint-level','version':1," + parts("Magma", "Prize") +
                                 ",'source':{'path':'map.tmx','cover':1,'offset':[0,0],'rules':[{'select':'"
                                 "Tiles:tile=0','as':'wall'},"
                                 "{'select':'Tiles:tile=1','as':'terrain','name':'Lava','amount':9},{'select'"
                                 ":'Things','as':'marker'}],'imported':{" +
                                 parts("Lava", "Chest") + "}}}")));
        QCOMPARE(sourceProblem(*level.source), "");
        addRoutes(level);
        DrawnMap edited("#~..");
        edited.things = {{2, {"Chest", {3, 0}}}};
        level = again(level, edited.text());
        QCOMPARE(goals(level), "- 3");
        QCOMPARE(pictureOf(level.terrain, 0), ".1..");
        QCOMPARE(level.terrains.at(1).name, "Magma");
    }

    void aDroppedFloorGoesUnlessItHoldsWork() {
        DrawnMap map("#...");
        map.groups = {0, 1, 2};
        map.tiles.set({1, 0, 1}, 1);
        map.tiles.set({2, 0, 2}, 1);
        Level level = imported(map);
        level.walls.set({3, 0, 2}, 1);
        map.groups = {0};
        level = again(level, map.text());
        QCOMPARE(level.grid.floors, 2);
        QCOMPARE(floorName(level, 1), "Group 102");
        QCOMPARE(pictureOf(level.walls.floor(1)), "...#");
    }

    void ownFloorsStayAndDeletedOnesStayDeleted() {
        DrawnMap map("#...");
        map.groups = {0, 1};
        Level level = imported(map);
        removeFloor(level, 1);
        insertFloor(level, 0);
        map.tiles.set({1, 0, 0}, 1);
        map.tiles.set({2, 0, 1}, 1);
        level = again(level, map.text());
        QCOMPARE(level.grid.floors, 2);
        QCOMPARE(pictureOf(level.walls.floor(0)) + ' ' + pictureOf(level.walls.floor(1)), ".... ##..");
    }

    void workStaysWhenGroupsBecomeFloors() {
        DrawnMap map("#...");
        Level level = imported(map);
        level.walls.set({3, 0}, 1);
        level.source->mapping.floors = true;
        map.groups = {0, 1};
        level = again(level, map.text());
        QCOMPARE(level.grid.floors, 2);
        QCOMPARE(pictureOf(level.walls.floor(0)), "#..#");
    }

    void anotherShapeLosesNoThinWall() {
        DrawnMap map("#../...");
        Level level = imported(map);
        setThinWall(level, {{1, 0}, navlib::Direction::East});
        map.shape = navlib::Shape::PointyOdd;
        level = again(level, map.text());
        QVERIFY(level.grid.shape == map.shape && hasThinWall(level, {{1, 0}, navlib::Direction::East}));
        map.shape = navlib::Shape::FlatOdd;
        VERIFY_HOLDS(refusalOf([&, text = map.text()] { again(level, text); }), "another shape");
    }

    void theMappingsMoveCostsAreRemembered() {
        const Mapping mapping{.rules = {{"Tiles"}},
                              .yUp = true,
                              .diagonal = 1.5,
                              .pay = navlib::Pay::Entering,
                              .wallCost = 3,
                              .wallRange = 2};
        Level level = importLevel(scratch_.write("map.tmx", DrawnMap("#..").text()), mapping).level;
        QVERIFY(level.lattice().diagonalLength() == 1.5 && level.pay == mapping.pay &&
                level.profiles[0].wallCost == 3);
        level.diagonal = 2;
        level = again(level, DrawnMap("##.").text());
        QVERIFY(level.source->mapping == mapping && level.diagonal == 2 && level.grid.yUp);
    }

    void randomEditsLoseAndMoveNoWork() {
        const int trials = qEnvironmentVariableIsSet("WAYPAINT_TRIALS")
                               ? qEnvironmentVariableIntValue("WAYPAINT_TRIALS")
                               : 40;
        int asked = 0;
        for (int seed = 0; seed < trials; ++seed) {
            TwoDesigners designers(static_cast<unsigned>(seed));
            Level level = imported(designers.map);
            for (int round = 0; round < 3; ++round) {
                designers.editLevel(level);
                const Cell shift = designers.editMap();
                try {
                    level = again(level, designers.map.text());
                } catch (const ShiftNeeded&) {
                    ++asked;
                    level = again(level, designers.map.text(), shift);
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

WAYPAINT_TEST(SourceIdentityTest)
#include "source_identity_test.moc"
