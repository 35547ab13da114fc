#include "formats/level_file.h"
#include "formats/mapping/guess.h"
#include "formats/mapping/pointing.h"
#include "formats/reimport.h"
#include "formats/tiled_files.h"
#include "level/floors.h"
#include "level/objects.h"
#include "level/world_objects.h"
#include "support/scratch.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

/// Whole worlds, Tiled's terrain sets, and objects other than markers.
class WorldImportTest : public QObject {
    Q_OBJECT

    static Level guessed(const QString& path, Mapping mapping = {}) {
        mapping.rules = guessRules(readSourceMap(path, mapping));
        return importLevel(path, mapping).level;
    }

    /// 6 x 4 cells.
    QString mapOf(const QByteArray& body) const {
        return scratch_.write("map.tmx",
                              tmx(tileset() + body, "width='6' height='4' tilewidth='16' tileheight='16'"));
    }

    QString worldOf(const QByteArray& maps) const {
        return scratch_.write("land.world", json("{" + maps + "}"));
    }

    /// 2 x 1 cells of 8 pixels.
    static QByteArray room(const QByteArray& name, int x, int y, const QByteArray& cells,
                           const QByteArray& entities = {}, int depth = 0) {
        const QByteArray size = "'__cWid':2,'__cHei':1,'__gridSize':8,";
        return "{'identifier':'" + name + "','worldX':" + QByteArray::number(x) +
               ",'worldY':" + QByteArray::number(y) + ",'worldDepth':" + QByteArray::number(depth) +
               ",'pxWid':16,'pxHei':8,'layerInstances':[{" + size +
               "'__identifier':'Things','__type':'Entities','entityInstances':[" + entities + "]},{" + size +
               "'__identifier':'Walls','__type':'IntGrid','intGridCsv':[" + cells + "]}]}";
    }

    static QByteArray entity(const QByteArray& kind, const QByteArray& iid, const QByteArray& field,
                             const QByteArray& value) {
        return "{'__identifier':'" + kind + "','iid':'" + iid +
               "','px':[0,0],'width':8,'height':8,'__pivot':[0,0]," + "'fieldInstances':[{'__identifier':'" +
               field + "','__value':" + value + "}]}";
    }

    QString projectOf(const QByteArrayList& rooms, const QByteArray& layout = "Free") const {
        return scratch_.write("game.ldtk", json("{'defaultGridSize':8,'worldLayout':'" + layout +
                                                "','defs':{},'levels':[" + rooms.join(',') + "]}"));
    }

    Scratch scratch_;

private slots:
    void aTiledWorldIsOneLevel() {
        const QByteArray chest = objectLayer("Things", "<object id='1' name='Chest' x='40' y='24'/>");
        scratch_.write("a.tmx", tmx(tileset() + csvLayer("Walls", "1,0,0,0,0,0") + chest));
        scratch_.write("m1_0.tmx", tmx(tileset() + csvLayer("Walls", "0,1,0,0,0,0") + chest));
        const QString path = worldOf(R"('maps':[{'fileName':'a.tmx','x':-48,'y':0},{'fileName':'gone.tmx'}],
            'patterns':[{'regexp':'m(\\d+)_(\\d+)','multiplierX':3,'offsetY':16}])");
        const Imported world = importLevel(path, {guessRules(readSourceMap(path))});
        QCOMPARE(pictureOf(world.level.walls), "#..###/....#./###...");
        QVERIFY((world.level.grid.origin == navlib::Point{-48, 0}));
        QVERIFY((world.level.markers.at(1).cell == Cell{5, 2}));
        QCOMPARE(world.level.markers[1].id, "source:m1_0/1");
        VERIFY_HOLDS(world.notes.join('\n'), "Moved 'm1_0' by -3,0 pixels");
        VERIFY_HOLDS(world.notes.join('\n'), "Walls: Walls (2 cells).");
        VERIFY_HOLDS(world.notes.join('\n'), "'gone.tmx', whose file is missing");
        QVERIFY(world.files.contains(scratch_.path("m1_0.tmx")));
        QCOMPARE(pictureOf(importLevel(path, {{{"a/Walls"}}}).level.walls), "#..###/....../###...");
        QCOMPARE(pictureOf(importLevel(path, {{{"Walls:empty"}}}).level.walls), ".#####/####.#/######");
    }

    void isometricMapsJoinAlongTheirAxes() {
        const QByteArray diamonds =
            "orientation='isometric' width='3' height='2' tilewidth='32' tileheight='16'";
        scratch_.write("a.tmx", tmx(tileset() + csvLayer("Walls", "1,0,0,0,0,0"), diamonds));
        scratch_.write("b.tmx", tmx(tileset() + csvLayer("Walls", "0,0,0,0,0,1"), diamonds));
        const Level level =
            guessed(worldOf("'maps':[{'fileName':'a.tmx'},{'fileName':'b.tmx','x':48,'y':24}]"));
        QCOMPARE(pictureOf(level.walls), "#...../.....#");
        QVERIFY(level.grid.centreOf({}) == guessed(scratch_.path("a.tmx")).grid.centreOf({}));
    }

    void hexagonalMapsJoinWhereTheyInterlock_data() {
        QTest::addColumn<bool>("flat");
        QTest::newRow("pointy") << false;
        QTest::newRow("flat") << true;
    }

    void hexagonalMapsJoinWhereTheyInterlock() {
        QFETCH(bool, flat);
        const auto write = [&](const char* name, const QByteArray& index, const QByteArray& cells) {
            const QByteArray solid = "<objectgroup><object x='6' y='6' width='4' height='4'/></objectgroup>";
            return scratch_.write(
                name, tmx(tileset(tileWith(0, solid)) + csvLayer("Walls", cells),
                          "orientation='hexagonal' width='3' height='3' tilewidth='16' tileheight='16' "
                          "hexsidelength='8' staggeraxis='" +
                              QByteArray(flat ? "x" : "y") + "' staggerindex='" + index + "'"));
        };
        const QString first = write("a.tmx", "odd", "1,0,0,0,1,0,0,0,0");
        const QString second = write("b.tmx", "even", "0,1,0,0,0,1,1,0,0");
        // Three lines back, and one cell along.
        const navlib::Point place = flat ? navlib::Point{-36, 16} : navlib::Point{16, -36};
        const QString path =
            worldOf(QString("'maps':[{'fileName':'a.tmx'},{'fileName':'b.tmx','x':%1,'y':%2}]")
                        .arg(place.x)
                        .arg(place.y)
                        .toUtf8());
        for (const char* rule : {"Walls", "Walls:collision"}) {
            const Level world = importLevel(path, {{{rule}}}).level;
            QCOMPARE(world.walls.countNonZero(), 24U - 18 + 5);
            for (const auto& [file, at] : {std::pair(first, navlib::Point{}), {second, place}}) {
                const Level alone = importLevel(file, {{{rule}}}).level;
                for (const Cell cell : Region(alone.grid.bounds()).cells()) {
                    const navlib::Point centre{alone.grid.centreOf(cell).x + at.x,
                                               alone.grid.centreOf(cell).y + at.y};
                    QVERIFY(world.grid.centreOf(world.grid.cellAt(centre)) == centre);
                    QCOMPARE(world.walls.at(world.grid.cellAt(centre)), alone.walls.at(cell));
                }
            }
        }
        write("b.tmx", "odd", "0,0,0,0,0,0,0,0,0");
        VERIFY_HOLDS(refusalOf([&] { readSourceMap(path); }), "the other Stagger Index");
    }

    void badWorldsAreRefused_data() {
        QTest::addColumn<QByteArray>("world");
        QTest::addColumn<QString>("cause");
        const auto withSecond = [](const QByteArray& map) {
            return "'maps':[{'fileName':'a.tmx'},{" + map + "}]";
        };
        QTest::newRow("empty") << QByteArray() << "has no map";
        QTest::newRow("missing") << QByteArray("'maps':[{'fileName':'gone.tmx'}]") << "has no map";
        QTest::newRow("itself") << QByteArray(withSecond("'fileName':'land.world'")) << "neither a Tiled map";
        QTest::newRow("other tiles") << QByteArray(withSecond("'fileName':'big.tmx'")) << "tiles' size";
        QTest::newRow("too wide") << QByteArray(withSecond("'fileName':'b.tmx','x':9e7")) << "limit";
        QTest::newRow("far away") << QByteArray(withSecond("'fileName':'b.tmx','x':1e300")) << "100 million";
        QTest::newRow("pattern") << QByteArray("'patterns':[{'regexp':'(('}]") << "two numbers";
    }

    void badWorldsAreRefused() {
        QFETCH(QByteArray, world);
        QFETCH(QString, cause);
        scratch_.write("a.tmx", tmx(""));
        scratch_.write("b.tmx", tmx(""));
        scratch_.write("big.tmx", tmx("").replace("'16'", "'32'"));
        VERIFY_HOLDS(refusalOf([&] { readSourceMap(worldOf(world)); }), cause);
    }

    void anLdtkWorldIsOneLevel() {
        const QByteArrayList rooms{
            room("Hall", 16, 8, "0,1", entity("Ladder", "up", "to", "{'entityIid':'down'}")),
            room("Yard", 0, 16, "0,0", entity("Guard", "g", "patrol", "[{'cx':1,'cy':0}]")),
            room("Loft", 0, 8, "0,0", entity("Ladder", "down", "to", "{'entityIid':'up'}"), 1)};
        const QString path = projectOf(rooms);
        QCOMPARE(listSourceLevels(path), (QStringList{"Hall", "Yard", "Loft", "*"}));
        const Level level = guessed(path, {.level = "*"});
        QCOMPARE(pictureOf(level.walls.floor(0)) + ' ' + pictureOf(level.walls.floor(1)),
                 "##.#/..## ..##/####");
        QVERIFY((level.grid.origin == navlib::Point{0, 8}));
        QCOMPARE(level.links.size(), 2U);
        QVERIFY((level.links[0].from == Cell{2, 0} && level.links[0].to == Cell{0, 0, 1}));
        QVERIFY((worldPatrols(level) == std::vector<navlib::Patrol>{{"Guard", {{0, 1}, {1, 1}}}}));
        QVERIFY((level.markers.size() == 1 && level.markers[0].properties == Properties{{"patrol", "1 0"}}));

        const QByteArrayList row{room("A", -1, -1, "1,0"), room("B", -1, -1, "0,1")};
        QCOMPARE(pictureOf(guessed(projectOf(row, "LinearHorizontal"), {.level = "*"}).walls), "#..#");
        QCOMPARE(pictureOf(guessed(projectOf(row, "LinearVertical"), {.level = "*"}).walls), "#./.#");
    }

    void workStaysInPlaceAsAWorldGrows() {
        Level level = guessed(projectOf({room("A", 0, 0, "0,0"), room("B", 16, 0, "0,1")}), {.level = "*"});
        level.walls.set({1, 0}, 1);
        projectOf({room("A", 0, 0, "0,0"), room("B", 16, 0, "0,1"), room("C", -16, -8, "0,0")});
        QCOMPARE(pictureOf(reimportLevel(level).level.walls), "..####/##.#.#");
    }

    void terrainSetsSelectTiles_data() {
        QTest::addColumn<QByteArray>("terrains");
        QTest::newRow("a corner set") << QByteArray(
            "<wangsets><wangset name='Land' type='corner'><wangcolor name='Sand'/><wangcolor name='Deep "
            "sea'/>"
            "<wangtile tileid='0' wangid='0,2,0,2,0,2,0,2'/><wangtile tileid='1' wangid='0,2,0,2,0,1,0,1'/>"
            "<wangtile tileid='2' wangid='0,1,0,1,0,1,0,2'/><wangtile tileid='3' wangid='0,1,0,1,0,1,0,1'/>"
            "</wangset></wangsets>");
        QTest::newRow("before Tiled 1.5") << QByteArray(
            "<terraintypes><terrain name='Sand'/><terrain name='Deep sea'/></terraintypes>"
            "<tile id='0' terrain='1,1,1,1'/><tile id='1' terrain='1,1,0,0'/><tile id='2' terrain='1,,0,0'/>"
            "<tile id='3' terrain='0,0,0,0'/>");
    }

    void terrainSetsSelectTiles() {
        QFETCH(QByteArray, terrains);
        const QString path =
            scratch_.write("map.tmx", tmx(tileset(terrains) + csvLayer("Map", "1,2,3,4,5,0")));
        QCOMPARE(pictureOf(importLevel(path, {{{"Map:terrain=deep sea"}}}).level.walls), "##./...");
        const Imported shore = importLevel(path, {{{"Map:touches=Deep sea", Role::Terrain}}});
        QCOMPARE(pictureOf(shore.level.terrain), "###/...");
        const QColor sea = QColor::fromRgb(shore.level.terrains.at(1).colour);
        QVERIFY(shore.level.terrains[1].name == "Deep sea" && sea.hue() > 190 && sea.hue() < 240);

        const SourceMap map = readSourceMap(path);
        const auto pointedAt = [&](Cell cell) {
            QStringList selections;
            for (const Choice& choice : choicesAt(map, shore.pixelGrid, cell))
                selections << choice.selection;
            return selections.join(' ');
        };
        QCOMPARE(pointedAt({0, 0}), "Map:terrain=Deep sea Map:tile=set/0 Map");
        QCOMPARE(pointedAt({1, 1}), "Map:tile=set/4 Map");
        QCOMPARE(pointedAt({2, 1}), "Map:empty Map");
        QVERIFY(cellsSelected(map, shore.pixelGrid, {{{"Map:tile=set/3"}, {"Map:tile=set/4"}}}, 0) ==
                Region(Rect{0, 1, 2, 1}));
    }

    void objectsBecomeWhatTheyAreCalled() {
        const Level level = guessed(mapOf(
            objectLayer(
                "Walls",
                "<object x='32' width='16' height='48'/><object><polyline points='80,0 80,32'/></object>") +
            objectLayer("Things",
                        "<object id='1' name='Vault' type='Door' x='31' y='15' width='19' height='18'>" +
                            withProperty("name='locked' type='bool' value='true'") + "</object>" +
                            "<object id='2' type='Door'><polyline points='80,0 80,16'/></object>"
                            "<object id='3' name='Hall' type='Room' x='1' y='1' width='33' height='30'/>"
                            "<object id='4' type='Portal' x='8' y='56'>" +
                            withProperty("name='to' type='object' value='5'") + "</object>" +
                            "<object id='5' name='Exit' x='88' y='8'/>"
                            "<object id='6' name='Watch' type='Patrol' x='8' y='8'><polygon points='0,0 16,0 "
                            "16,32'/></object>"
                            "<object id='7' type='Conveyor' x='56' y='8'><polyline points='0,0 0,32 "
                            "32,32'/></object>")));
        QCOMPARE(pictureOf(level.walls), "..#.../....../..#.../......");
        QVERIFY((level.doors.at(0).cells == std::vector<Cell>{{2, 1}} && !level.doors[0].open));
        QVERIFY((level.doors[0].properties == Properties{{"locked", "true"}}));
        QVERIFY((level.doors.at(1).edges == std::vector<Edge>{{{4, 0}, navlib::Direction::East}}));
        QCOMPARE(pictureOf(level.thinWalls), "....../....#./....../......");
        QVERIFY(level.zones.at(0).cells == Region(Rect{0, 0, 2, 2}) && level.zones[0].tag == "Room");
        QVERIFY((level.links.at(0).from == Cell{0, 3} && level.links[0].to == Cell{5, 0}));
        QVERIFY(
            (worldPatrols(level) == std::vector<navlib::Patrol>{{"Watch", {{0, 0}, {1, 0}, {1, 2}}, true}}));
        QCOMPARE(pictureOf(level.exits), "...#../...#../...###/......");
        QCOMPARE(level.exits.at({3, 1}), maskOf(navlib::Direction::South));
        QCOMPARE(level.exits.at({3, 2}), maskOf(navlib::Direction::East));
        QCOMPARE(level.markers.size(), 1U);
        const QString file = scratch_.path("map.waylevel");
        QVERIFY(decodeLevel(encodeLevel(level, file), file) == level);
    }

    void tilesBecomeDoorsZonesAndOneWayCells() {
        const QString path = scratch_.write("map.tmx", tmx(tileset() + csvLayer("Map", "1,2,0,3,0,1")));
        const auto as = [&](Role role, const char* name = "") {
            return importLevel(path, {{{"Map", role, name}}});
        };
        const std::vector<Door> doors = as(Role::Door).level.doors;
        QVERIFY(doors.size() == 2 && doors[0].cells.size() == 3 && doors[1].name == "Map 2,1");
        QCOMPARE(as(Role::Zone).level.zones.at(0).cells.cellCount(), 4U);
        QCOMPARE(as(Role::OneWay, "south,left").level.exits.at({1, 0}), 0x14);
        VERIFY_HOLDS(as(Role::OneWay).notes.join('\n'), "with no direction");
        VERIFY_HOLDS(as(Role::Link).notes.join('\n'), "with no line or reference");
        VERIFY_HOLDS(refusalOf([&] { as(Role::OneWay, "sideways"); }), "'sideways' is no direction");
    }

    void objectsAreKeptThroughAReimport() {
        const auto door = [](int id, int x, const QByteArray& key) {
            return "<object id='" + QByteArray::number(id) + "' type='Door' x='" +
                   QByteArray::number(16 * x) + "' width='16' height='16'>" +
                   withProperty("name='key' value='" + key + "'") + "</object>";
        };
        const auto rest = [](const QByteArray& name, const QByteArray& y) {
            return "<object id='8' name='" + name + "' type='Zone' width='16' height='16' y='" + y + "'/>" +
                   "<object id='9' name='Watch' type='Patrol' y='" + y +
                   "'><polyline points='8,8 24,8'/></object>";
        };
        Level level = guessed(mapOf(objectLayer("Things", door(1, 0, "red") + door(2, 1, "red") +
                                                              door(3, 2, "red") + rest("Hall", "16"))));
        level.doors[1].open = false;
        level.doors[1].properties["sound"] = "creak";
        level.doors[2].properties["key"] = "mine";
        level.routes[0].options.doors = {{"Door", true}, {"Door 2", true}};
        mapOf(objectLayer("Things",
                          door(2, 4, "blue") + door(3, 2, "blue") + door(4, 5, "red") + rest("Porch", "32")));
        level = reimportLevel(level).level;
        QCOMPARE(level.doors.size(), 3U);
        const Door& moved = level.doors[0];
        QVERIFY((moved.name == "Door 2" && !moved.open && moved.cells == std::vector<Cell>{{4, 0}}));
        QVERIFY((moved.properties == Properties{{"key", "blue"}, {"sound", "creak"}}));
        QCOMPARE(level.doors[1].properties.at("key"), "mine");
        // The deleted door's setting must not pass to a new one.
        QVERIFY(level.routes.at(0).options.doors.contains("Door 2"));
        QVERIFY(!level.routes[0].options.doors.contains(level.doors[2].name));
        QVERIFY((level.zones.at(0).name == "Porch" && level.zones[0].contains({0, 2})));
        QVERIFY((cellOfEndpoint(level, level.routes[0].to) == Cell{1, 2}));
        QVERIFY(reimportLevel(level).level == level && sourceProblem(*level.source).isEmpty());
    }
};

WAYPAINT_TEST(WorldImportTest)
#include "world_import_test.moc"
