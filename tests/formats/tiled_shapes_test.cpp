#include "formats/art.h"
#include "formats/import.h"
#include "formats/io/images.h"
#include "formats/tiled_files.h"
#include "support/full_level.h"
#include "support/scratch.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

class TiledShapesTest : public QObject {
    Q_OBJECT

    Level importMap(const QByteArray& text, const MappingRule& rule, double cover = 1) const {
        return importLevel(scratch_.write("map.tmx", text), {.rules = {rule}, .cover = cover}).level;
    }

    static QByteArray objects(const QByteArray& list) { return objectLayer("Things", list); }

    static QByteArray colliding(const QByteArray& shape) {
        return tileWith(0, "<objectgroup>" + shape + "</objectgroup>");
    }

    QString wallsOf(const QByteArray& text, const char* selection = "Things") const {
        return pictureOf(importMap(text, {selection}).walls);
    }

    Scratch scratch_;

private slots:
    void collisionShapesFollowFlips_data() {
        QTest::addColumn<quint32>("flips");
        QTest::addColumn<QString>("walls");
        QTest::newRow("none") << 0U << ".#./...";
        QTest::newRow("horizontal") << 0x80000000U << "#../...";
        QTest::newRow("vertical") << 0x40000000U << ".../.#.";
        QTest::newRow("diagonal") << 0x20000000U << ".../#..";
        QTest::newRow("a quarter turn") << 0xA0000000U << ".../.#.";
    }

    /// The tile is 2 x 2 cells, and solid in its top right.
    void collisionShapesFollowFlips() {
        QFETCH(quint32, flips);
        QFETCH(QString, walls);
        scratch_.write("box.tx", "<template><object width='16' height='16'/></template>");
        const QByteArray big =
            "<tileset firstgid='1' name='big' tilewidth='32' tileheight='32'><tile id='0'><objectgroup>"
            "<object template='box.tx' x='32' y='0' rotation='90'/></objectgroup></tile></tileset>";
        const QByteArray text = tmx(big + csvLayer("Art", "0,0,0," + QByteArray::number(flips | 1) + ",0,0"));
        QCOMPARE(pictureOf(importMap(text, {"*:collision"}).walls), walls);
    }

    void partialShapesCountByCover() {
        const auto tile = [](const QByteArray& id, const QByteArray& shapes) {
            return "<tile id='" + id + "'><objectgroup>" + shapes + "</objectgroup></tile>";
        };
        const QByteArray text = tmx(tileset(tile("0", "<object width='16' height='2'/>") +
                                            tile("1", "<object><polygon points='0,0 16,0 0,16'/></object>") +
                                            tile("2", "<object x='8' y='8'><point/></object>")) +
                                    csvLayer("Art", "1,2,3,4,0,0"));
        QCOMPARE(pictureOf(importMap(text, {"Art:collision"}).walls), "##./...");
        QCOMPARE(pictureOf(importMap(text, {"Art:collision"}, 50).walls), ".#./...");
    }

    void objectsBecomeWalls() {
        const auto wallsOfObject = [&](const QByteArray& object) { return wallsOf(tmx(objects(object))); };
        QCOMPARE(wallsOfObject("<object x='16' y='0' width='32' height='16'/>"), ".##/...");
        QCOMPARE(wallsOfObject("<object x='16' y='0' width='32' height='16' rotation='90'/>"), "#../#..");
        QCOMPARE(wallsOfObject("<object x='8' y='24'><polyline points='0,0 32,0 32,-16'/></object>"),
                 "..#/###");
        QCOMPARE(wallsOfObject("<object x='-1e9' y='16' width='2e9' height='1e9'/>"), ".../###");
    }

    void aLineHasNoInside() {
        const QByteArray size = "width='3' height='3' tilewidth='16' tileheight='16'";
        QCOMPARE(
            wallsOf(tmx(objects("<object x='8' y='8'><polyline points='0,0 32,0 32,32 0,32 0,0'/></object>"),
                        size)),
            "###/#.#/###");
        scratch_.write("yard.tx",
                       "<template><object><polygon points='0,0 32,0 32,32 0,32'/></object></template>");
        QCOMPARE(wallsOf(tmx(objects("<object template='yard.tx' x='8' y='8'/>"), size)), "###/###/###");
        QCOMPARE(
            wallsOf(tmx(
                objects(
                    "<object template='yard.tx' x='8' y='8'><polyline points='0,0 0,32 32,32'/></object>"),
                size)),
            "#../#../###");
    }

    void aShapeOfNoWidthIsALine() {
        for (const char* object :
             {"<object y='24' width='48'/>", "<object y='24' width='48'><ellipse/></object>",
              "<object y='24'><polygon points='0,0 48,0 8,0'/></object>"})
            QCOMPARE(wallsOf(tmx(objects(object))), ".../###");
        QCOMPARE(
            wallsOf(tmx(tileset(colliding("<object y='4' width='16'/>")) + csvLayer("Art", "1,1,0,0,0,0")),
                    "Art:collision"),
            "##./...");
    }

    void aTextIsNoWall() {
        QCOMPARE(wallsOf(tmx(objects("<object width='48' height='16'><text>Mind the gap</text></object>"))),
                 ".../...");
    }

    void anObliqueMapsTilesAreSkewed() {
        const QByteArray set = "<tileset firstgid='1' tilewidth='24' tileheight='16'>" +
                               colliding("<object><polygon points='8,0 24,0 16,16 0,16'/></object>") +
                               "</tileset>";
        const QByteArray size = "orientation='oblique' width='3' height='2' tilewidth='16' tileheight='16' ";
        QCOMPARE(wallsOf(tmx(set + csvLayer("Art", "0,0,0,0,1,0"), size + "skewx='-8'"), "Art:collision"),
                 ".../.#.");
        QCOMPARE(wallsOf(tmx(set + objects("<object gid='1' x='16' y='32'/>"), size + "skewx='-8'"),
                         "Things:collision"),
                 ".../.#.");
        QCOMPARE(wallsOf(tmx(objects("<object x='32' width='16' height='32'/>"), size + "skewy='8'")),
                 "..#/..#");
        VERIFY_HOLDS(refusalOf([&] { wallsOf(tmx(objects(""), size + "skewx='16' skewy='16'")); }),
                     "flattens");
    }

    void aTileIsWhereTiledDrawsIt() {
        const auto set = [](const QByteArray& attributes, const QByteArray& content = {}) {
            return "<tileset firstgid='1' tilewidth='8' tileheight='8' " + attributes + ">" + content +
                   colliding("<object width='8' height='8'/>") + "</tileset>";
        };
        const QByteArray wide = objects("<object gid='1' x='0' y='16' width='48' height='16'/>");
        const QByteArray square = objects("<object gid='1' x='0' y='16' width='16' height='16'/>");
        for (const char* selection : {"Things", "Things:collision"}) {
            QCOMPARE(wallsOf(tmx(set("") + wide), selection), "###/...");
            QCOMPARE(wallsOf(tmx(set("fillmode='preserve-aspect-fit'") + wide), selection), ".#./...");
            QCOMPARE(wallsOf(tmx(set("", "<tileoffset x='16' y='8'/>") + square), selection), ".../..#");
        }
        QVERIFY((importMap(tmx(set("", "<tileoffset x='16' y='8'/>") + square), {"Things", Role::Marker})
                     .markers[0]
                     .cell == Cell{2, 1}));
    }

    void objectsBecomeMarkers() {
        scratch_.write(
            "t/set.tsx",
            "<tileset name='people' tilewidth='16' tileheight='32'><tile id='2' type='guard'/></tileset>");
        scratch_.write(
            "t/guard.tx",
            "<template><tileset firstgid='5' source='set.tsx'/><object name='Guard' gid='7'/></template>");
        const QByteArray text =
            tmx(tileset() + objects("<object id='1' name='Start' class='spawn' x='32' y='0'><point/></object>"
                                    "<object id='2' template='t/guard.tx' x='16' y='32'/>"
                                    "<object id='3' template='t/guard.tx' x='0' y='16'/>"
                                    "<object id='4' x='0' y='16' width='48' height='16'/>"
                                    "<object id='5' x='900' y='0'/>"));
        const Imported imported = importLevel(scratch_.write("map.tmx", text), {{{"Things", Role::Marker}}});
        QVERIFY((withoutIds(imported.level.markers) == std::vector<Marker>{{"Start", "spawn", {2, 0}},
                                                                           {"Guard", "guard", {1, 1}},
                                                                           {"Guard 3", "guard", {0, 0}},
                                                                           {"Things", "Things", {1, 1}}}));
        VERIFY_HOLDS(imported.notes.last(), "1 object of 'Things' outside");
    }

    void isometricObjectsAreInTileHeights() {
        const QByteArray text =
            tmx(tileset() + objects("<object id='1' x='40' y='8'/><object id='2' gid='1' x='32' y='32'/>"),
                "orientation='isometric' width='3' height='2' tilewidth='32' tileheight='16'");
        const Level level = importMap(text, {"Things", Role::Marker});
        QVERIFY((level.markers[0].cell == Cell{2, 0} && level.markers[1].cell == Cell{1, 1}));
    }

    void artIsDrawnWhenItsImagesAreThere() {
        const QString path =
            scratch_.write("art/map.tmx", tmx(tileset() + csvLayer("Art", "1,2,2147483650,0,0,0")));
        const SourceMap map = readSourceMap(path);
        QVERIFY(renderSourceArt(map, map.grid).isNull());
        QImage sheet(32, 16, QImage::Format_RGB32);
        sheet.fill(Qt::red);
        sheet.setPixelColor(16, 0, Qt::blue);
        writeImage(scratch_.path("art/set.png"), sheet);
        const QImage art = renderSourceArt(map, map.grid);
        QCOMPARE(art.size(), QSize(48, 32));
        QCOMPARE(art.pixelColor(0, 0), QColor(Qt::red));
        QCOMPARE(art.pixelColor(16, 0), QColor(Qt::blue));
        QCOMPARE(art.pixelColor(47, 0), QColor(Qt::blue));
        QCOMPARE(art.pixelColor(0, 16).alpha(), 0);
        QCOMPARE(renderSourceArt(map, map.grid, 3).pixelColor(0, 0), QColor(Qt::red));
    }
};

WAYPAINT_TEST(TiledShapesTest)
#include "tiled_shapes_test.moc"
