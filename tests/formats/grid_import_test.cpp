#include "formats/art.h"
#include "formats/import.h"
#include "formats/io/images.h"
#include "formats/mapping/guess.h"
#include "formats/tiled_files.h"
#include "level/floors.h"
#include "level/thin_walls.h"
#include "support/scratch.h"
#include "support/test.h"

#include <navlib/query.h>

using namespace waypaint;
using namespace testing;

/// Thin walls, hexagons, diamonds and floors, from Tiled and LDtk.
class GridImportTest : public QObject {
    Q_OBJECT

    Level imported(const QByteArray& text, const Mapping& mapping, const char* name = "map.tmx") const {
        return importLevel(scratch_.write(name, text), mapping).level;
    }

    Level guessed(const QByteArray& text, Mapping mapping = {}) const {
        mapping.rules = guessRules(readSourceMap(scratch_.write("map.tmx", text), mapping));
        return imported(text, mapping);
    }

    /// "1,0E 1,1S": each by its cell and side.
    static QString thinWallsOf(const Level& level, int floor = 0) {
        QStringList names;
        for (const Edge edge : thinWallsIn(level, level.grid.bounds(), floor))
            names << QString("%1,%2%3")
                         .arg(edge.cell.x)
                         .arg(edge.cell.y)
                         .arg(QStringList{"E", "SE", "S", "SW"}.at(static_cast<int>(edge.side)));
        return names.join(' ');
    }

    static QByteArray line(const QByteArray& points) {
        return "<object><polyline points='" + points + "'/></object>";
    }

    /// 3 x 3 hexagons in boxes of 32 x 32.
    static QByteArray hexagons(const QByteArray& body, const QByteArray& axis = "y",
                               const QByteArray& index = "odd",
                               const QByteArray& more = "tilewidth='32' tileheight='32' hexsidelength='16'") {
        return tmx(body, "orientation='hexagonal' width='3' height='3' staggeraxis='" + axis +
                             "' staggerindex='" + index + "' " + more);
    }

    static QByteArray bigTiles(const QByteArray& tiles = {}) {
        return tileset(tiles).replace("'16'", "'32'");
    }

    Scratch scratch_;

private slots:
    void linesAlongEdgesAreThinWalls_data() {
        QTest::addColumn<QByteArray>("object");
        QTest::addColumn<QString>("thinWalls");
        QTest::addColumn<QString>("walls");
        QTest::newRow("straight") << line("16,0 16,32") << "0,0E 0,1E" << ".../...";
        QTest::newRow("bent") << line("48,16 32,16 32,0") << "1,0E 2,0S" << ".../...";
        QTest::newRow("by hand") << line("17,1 15,9 15,9 16.5,31") << "0,0E 0,1E" << ".../...";
        QTest::newRow("short of a middle") << line("16,0 16,22") << "0,0E" << ".../...";
        QTest::newRow("a flat rectangle")
            << QByteArray("<object x='0' y='16' width='32'/>") << "0,0S 1,0S" << ".../...";
        QTest::newRow("the border") << line("0,0 48,0") << "" << ".../...";
        QTest::newRow("far too long") << line("16,-1e7 16,1e7") << "0,0E 0,1E" << ".../...";
        QTest::newRow("through cells") << line("24,0 24,32") << "" << ".#./.#.";
        QTest::newRow("partly") << line("16,0 16,16 32,16 40,24") << "0,0E 1,0S" << "..#/.##";
    }

    void linesAlongEdgesAreThinWalls() {
        QFETCH(QByteArray, object);
        QFETCH(QString, thinWalls);
        QFETCH(QString, walls);
        const Level level = guessed(tmx(objectLayer("Collisions", object)));
        QCOMPARE(thinWallsOf(level), thinWalls);
        QCOMPARE(pictureOf(level.walls), walls);
    }

    void aLineOfAnotherRoleClaimsCells() {
        const Level level =
            imported(tmx(objectLayer("Ditch", line("16,0 16,16"))), {{{"Ditch", Role::Terrain}}});
        QCOMPARE(pictureOf(level.terrain), "##./...");
        QVERIFY(level.thinWalls.isAllZero());
    }

    void aTilesCollisionLineFollowsItsFlips() {
        const QByteArray fence = tileWith(0, "<objectgroup>" + line("0,0 0,16") + "</objectgroup>");
        const Level level = guessed(tmx(tileset(fence) + csvLayer("Map", "1,1,0,0,2147483649,536870913")));
        QCOMPARE(thinWallsOf(level), "0,0E 2,0S 1,1E");
        QVERIFY(level.walls.isAllZero());
    }

    void tilesMayCollideOnOneSide() {
        const auto flag = [](int id, const QByteArray& name, const QByteArray& value = "true") {
            return tileWith(id, withProperty("name='" + name + "' type='bool' value='" + value + "'"));
        };
        const QByteArray tiles =
            tileset(flag(0, "ge_collide_down") + flag(1, "ge_collide") + flag(2, "collideLeft") +
                    flag(3, "ge_collide_up", "false") + flag(4, "ge_collide_up-left"));
        const QByteArray layers = csvLayer("Map", "1,1,2,5,3,4");
        const Level level = guessed(tmx(tiles + layers));
        QCOMPARE(thinWallsOf(level), "0,0S 1,0S 0,1E");
        QCOMPARE(pictureOf(level.walls), "..#/...");
        QCOMPARE(thinWallsOf(guessed(tmx(tiles + layers + csvLayer("Bridge", "4,0,0,0,0,0")))), "1,0S 0,1E");
    }

    /// For every move between neighbours, the level agrees with the lists.
    void listsOfWaysInAndOutAreKept() {
        QVERIFY(rc::check([&] {
            const QByteArrayList names{"right", "down", "left", "up"};
            const auto listOf = [&](const char* name, int sides) {
                QByteArrayList listed;
                for (int side = 0; side < 4; ++side) {
                    if ((sides >> side & 1) != 0)
                        listed << names[side];
                }
                return sides == 0
                           ? QByteArray()
                           : "<property name='" + QByteArray(name) + "' value='" + listed.join(',') + "'/>";
            };
            std::array<int, 6> entries{};
            std::array<int, 6> exits{};
            QByteArray tiles;
            for (std::size_t i = 0; i < 6; ++i) {
                const int in = *rc::gen::inRange(0, 16);
                const int out = *rc::gen::inRange(0, 16);
                tiles += tileWith(static_cast<int>(i), "<properties>" + listOf("enter_from", in) +
                                                           listOf("exit_from", out) + "</properties>");
                entries[i] = in != 0 ? in : 15 & ~out;
                exits[i] = out != 0 ? out : 15;
            }
            const Level level = imported(tmx(tileset(tiles) + csvLayer("Map", "1,2,3,4,5,6")),
                                         {{{.selection = "Map:sides", .optional = true}}});
            for (int index = 0; index < 24; ++index) {
                const int side = index % 4;
                const Edge move{level.grid.cellOf(static_cast<std::size_t>(index / 4)),
                                static_cast<navlib::Direction>(2 * side)};
                const Cell to = level.lattice().flipped(move).cell;
                RC_ASSERT((level.walls.at(move.cell) != 0) == (entries[level.grid.indexOf(move.cell)] == 0));
                if (!level.grid.contains(to) || level.walls.at(move.cell) != 0 || level.walls.at(to) != 0)
                    continue;
                const bool listed = (exits[level.grid.indexOf(move.cell)] >> side &
                                     entries[level.grid.indexOf(to)] >> (side ^ 2) & 1) != 0;
                const int ways = level.exits.at(move.cell);
                RC_ASSERT(listed ==
                          (!hasThinWall(level, move) && (ways == 0 || (ways & maskOf(move.side)) != 0)));
            }
        }));
    }

    void aColliderWithWaysInIsALedge() {
        const QByteArray ledge = "<object type='collision' width='32' height='16'><properties>"
                                 "<property name='exit_from' value='down'/></properties></object>"
                                 "<object type='collision' x='32' width='16' height='16'/>";
        const Level level = guessed(tmx(objectLayer("Collisions", ledge)));
        QCOMPARE(pictureOf(level.walls), "..#/...");
        // Under it, the three moves that lead north are barred.
        QCOMPARE(level.exits.at({0, 1}), 0x1F);
    }

    void hexagonsKeepTiledsPlaces_data() {
        QTest::addColumn<QByteArray>("axis");
        QTest::addColumn<QByteArray>("index");
        QTest::addColumn<QPointF>("centre"); // Of cell 1,1.
        QTest::newRow("pointy, odd") << QByteArray("y") << QByteArray("odd") << QPointF(64, 40);
        QTest::newRow("pointy, even") << QByteArray("y") << QByteArray("even") << QPointF(48, 40);
        QTest::newRow("flat, odd") << QByteArray("x") << QByteArray("odd") << QPointF(40, 64);
        QTest::newRow("flat, even") << QByteArray("x") << QByteArray("even") << QPointF(40, 48);
    }

    void hexagonsKeepTiledsPlaces() {
        QFETCH(QByteArray, axis);
        QFETCH(QByteArray, index);
        QFETCH(QPointF, centre);
        const auto at = [&](double dx, double dy, const QByteArray& rest) {
            return objectLayer("Walls", "<object x='" + QByteArray::number(centre.x() + dx) + "' y='" +
                                            QByteArray::number(centre.y() + dy) + "' " + rest + "</object>");
        };
        const QByteArray solid =
            bigTiles(tileWith(0, "<objectgroup><object width='32' height='32'/></objectgroup>"));
        const QByteArray middle = "0,0,0,0,1,0,0,0,0";
        for (const QByteArray& layer :
             {csvLayer("Walls", "0,0,0,0,2,0,0,0,0"), csvLayer("Rocks", middle), at(7, 7, "><point/>"),
              at(-16, 16, "gid='2'>"), at(-13, -13, "width='26' height='26'><ellipse/>")}) {
            const Level level = guessed(hexagons(solid + layer, axis, index));
            QCOMPARE(pictureOf(level.walls), ".../.#./...");
            QVERIFY((level.grid.centreOf({1, 1}) == navlib::Point{centre.x(), centre.y()}));
        }
        const Level disc = guessed(hexagons(at(-22, -22, "width='44' height='44'><ellipse/>"), axis, index));
        QCOMPARE(disc.walls.countNonZero(), 7U);
        const QByteArray ring = axis == "y" ? "0,-16 16,-8 16,8 0,16 -16,8 -16,-8 0,-16"
                                            : "-16,0 -8,16 8,16 16,0 8,-16 -8,-16 -16,0";
        const Level pen = guessed(hexagons(at(0, 0, "><polyline points='" + ring + "'/>"), axis, index));
        QVERIFY(pen.walls.isAllZero());
        QCOMPARE(countThinWalls(pen), 6U);
        for (int turn = 0; turn < 6; ++turn)
            QVERIFY(hasThinWall(pen, {{1, 1}, pen.lattice().rotated(navlib::Direction::SouthEast, turn)}));

        QImage sheet(32, 32, QImage::Format_RGB32);
        sheet.fill(Qt::red);
        writeImage(scratch_.path("set.png"), sheet);
        const SourceMap map =
            readSourceMap(scratch_.write("map.tmx", hexagons(solid + csvLayer("Art", middle), axis, index)));
        const QImage art = renderSourceArt(map, map.grid);
        QCOMPARE(art.size(), axis == "y" ? QSize(112, 80) : QSize(80, 112));
        QCOMPARE(art.copy(QRect(centre.toPoint() - QPoint(16, 16), sheet.size()))
                     .convertToFormat(QImage::Format_ARGB32),
                 sheet.convertToFormat(QImage::Format_ARGB32));
    }

    void aWallOnHexagonsIsWalkedRound() {
        const Level level = guessed(hexagons(bigTiles() + csvLayer("Walls", "0,0,0,0,1,0,0,0,0")));
        const navlib::World world{.grid = level.grid, .walls = level.walls.read(level.grid.bounds())};
        const auto map = navlib::NavMap::bake(world);
        QCOMPARE(navlib::Query(*map).findCost({0, 1}, {2, 1}), 3.0);
    }

    void aLineAcrossHexagonsLeavesNoGap() {
        QCOMPARE(pictureOf(guessed(hexagons(objectLayer("Walls", line("40,0 40,80")))).walls), ".#./#../.#.");
    }

    void oddSizesAreRoundedAsInTiled() {
        const Level level = guessed(hexagons(bigTiles() + csvLayer("Walls", "1,0,0,0,0,0,0,0,0"), "y", "odd",
                                             "tilewidth='31' tileheight='32' hexsidelength='15'"));
        const navlib::Point step{level.grid.centreOf({1, 1}).x - level.grid.centreOf({}).x,
                                 level.grid.centreOf({1, 1}).y - level.grid.centreOf({}).y};
        QCOMPARE(step.x, 45.0);
        QCOMPARE(step.y, 23.0);
    }

    void anInfiniteMapOfHexagonsKeepsItsStagger() {
        const Level level =
            guessed(hexagons(bigTiles() + "<layer name='Walls'><data encoding='csv'><chunk x='-2' y='-3' "
                                          "width='2' height='3'>0,0,0,0,0,1</chunk></data></layer>",
                             "y", "odd", "tilewidth='32' tileheight='32' hexsidelength='16' infinite='1'"));
        QCOMPARE(pictureOf(level.walls), "./#");
        QVERIFY((level.grid.centreOf({0, 1}) == navlib::Point{0, -8}));
    }

    void anIsometricMapHasItsDiamonds() {
        const QByteArray text =
            tmx(tileset() + csvLayer("Rocks", "0,0,1,0,0,0") + objectLayer("Fences", line("32,0 32,32")),
                "orientation='isometric' width='3' height='2' tilewidth='64' tileheight='32'");
        const Level level = guessed(text);
        QVERIFY((level.grid.centreOf({}) == navlib::Point{64, 16} &&
                 level.grid.centreOf({2, 0}) == navlib::Point{128, 48}));
        QCOMPARE(thinWallsOf(level), "0,0E");
        const Level upward = guessed(text, {.yUp = true});
        QVERIFY((upward.grid.centreOf({2, 0}) == navlib::Point{128, -48}));

        QImage sheet(16, 16, QImage::Format_RGB32);
        sheet.fill(Qt::red);
        writeImage(scratch_.path("set.png"), sheet);
        const QImage art = renderSourceArt(readSourceMap(scratch_.path("map.tmx")), upward.grid);
        QCOMPARE(art.size(), QSize(160, 80));
        // The tile stands upright at the bottom left of its diamond's box.
        QCOMPARE(art.copy(96, 48, 16, 16).convertToFormat(QImage::Format_ARGB32),
                 sheet.convertToFormat(QImage::Format_ARGB32));
    }

    void groupsMayBeFloors() {
        const QByteArray text =
            tmx(tileset() + "<group id='1' name='Cellar'>" + csvLayer("Walls", "1,0,0,0,0,0") +
                "</group><group id='2' name='Floor 1' offsety='-16'>" + csvLayer("Walls", "0,0,1,0,0,0") +
                objectLayer("Fences", line("16,16 16,32")) +
                objectLayer("Things", "<object name='Bed' x='40' y='24'/>") + "</group>");
        QVERIFY(readSourceMap(scratch_.write("map.tmx", text)).suggestsFloors);
        QVERIFY(!readSourceMap(scratch_.write("map.tmx", QByteArray(text).replace("Cellar", "Floor")))
                     .suggestsFloors);
        QCOMPARE(guessed(text).grid.floors, 1);
        const Level level = guessed(text, {.floors = true});
        QCOMPARE(level.source->mapping.rules.size(), 3U);
        QCOMPARE(floorName(level, 0), "Cellar");
        QCOMPARE(pictureOf(level.walls.floor(0)) + ' ' + pictureOf(level.walls.floor(1)), "#../... ..#/...");
        QCOMPARE(thinWallsOf(level, 0) + '|' + thinWallsOf(level, 1), "|0,1E");
        QVERIFY((level.markers.at(0).cell == Cell{2, 1, 1}));
        const Level chosen = imported(text, {.rules = {{"Floor 1/Walls"}}, .floors = true});
        QCOMPARE(chosen.walls.countNonZero(), 1U);
        const Level inverse = imported(text, {.rules = {{"Walls:empty"}}, .floors = true});
        QCOMPARE(pictureOf(inverse.walls.floor(0)) + ' ' + pictureOf(inverse.walls.floor(1)),
                 ".##/### ##./###");
    }

    void tooManyFloorsAreRefused() {
        VERIFY_HOLDS(
            refusalOf([&] {
                imported(
                    tmx(QByteArray("<group name='a'>" + objectLayer("Walls", "") + "</group>").repeated(65)),
                    {.rules = {{"Walls"}}, .floors = true});
            }),
            "64");
    }

    void ldtkDepthsMayBeFloors() {
        const auto room = [](const char* name, int x, int depth, const char* cells) {
            return QString(
                       "{'identifier':'%1','iid':'%1','worldX':%2,'worldY':8,'worldDepth':%3,'pxWid':16,'"
                       "pxHei':8,"
                       "'layerInstances':[{'__identifier':'Grid','__type':'IntGrid','__cWid':2,'__cHei':1,"
                       "'__gridSize':8,'intGridCsv':[%4]}]}")
                .arg(name)
                .arg(x)
                .arg(depth)
                .arg(cells)
                .toUtf8();
        };
        const QByteArray text = json("{'worldLayout':'Free','defs':{},'levels':[" +
                                     QByteArrayList{room("Hall", 80, 0, "0,0"), room("West", 72, -1, "0,0"),
                                                    room("East", 88, -1, "1,0"), room("Yard", 96, 0, "0,0"),
                                                    room("Tower", 200, 1, "0,0")}
                                         .join(',') +
                                     "]}");
        const Level level =
            imported(text, {.rules = {{"Grid"}}, .level = "Hall", .floors = true}, "world.ldtk");
        QCOMPARE(level.grid.floors, 2);
        QCOMPARE(floorName(level, 0), "Depth -1");
        QCOMPARE(pictureOf(level.walls.floor(0)) + ' ' + pictureOf(level.walls.floor(1)), "..#. #..#");
        QVERIFY((level.grid.origin == navlib::Point{72, 8}));
    }
};

WAYPAINT_TEST(GridImportTest)
#include "grid_import_test.moc"
