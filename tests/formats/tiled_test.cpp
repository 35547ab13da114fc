#include "formats/import.h"
#include "formats/tiled_files.h"
#include "support/scratch.h"
#include "support/test.h"

#include <QtEndian>
#include <zlib.h>
#include <zstd.h>

using namespace waypaint;
using namespace testing;

class TiledTest : public QObject {
    Q_OBJECT

    static QByteArray rawCells(std::initializer_list<quint32> gids) {
        QByteArray bytes(std::ssize(gids) * 4, 0);
        qToLittleEndian<quint32>(gids.begin(), std::ssize(gids), bytes.data());
        return bytes;
    }

    static QByteArray zlibOf(const QByteArray& bytes) { return qCompress(bytes).sliced(4); }

    static QByteArray gzipOf(const QByteArray& bytes) {
        const auto size = static_cast<quint32>(bytes.size());
        const auto crc = static_cast<quint32>(crc32(0, reinterpret_cast<const Bytef*>(bytes.data()), size));
        return QByteArray::fromHex("1f8b0800000000000003") + zlibOf(bytes).sliced(2).chopped(4) +
               rawCells({crc, size});
    }

    static QByteArray zstdOf(const QByteArray& bytes) {
        QByteArray packed(4096, 0);
        return packed.first(static_cast<qsizetype>(
            ZSTD_compress(packed.data(), 4096, bytes.data(), static_cast<std::size_t>(bytes.size()), 1)));
    }

    static QByteArray packedMap(const QByteArray& compression, const QByteArray& base64) {
        return tmx(tileset() + "<layer name='Walls'><data encoding='base64' compression='" + compression +
                   "'>\n  " + base64 + "\n </data></layer>");
    }

    static QByteArray jsonMap(const QByteArray& layer,
                              const QByteArray& tilesets = "{'firstgid':1,'tilewidth':16,'tileheight':16}") {
        return json(
            "{'version':1.2,'orientation':'orthogonal','width':3,'height':2,'tilewidth':16,'tileheight':16,"
            "'tilesets':[" +
            tilesets + "],'layers':[{'type':'tilelayer','name':'Walls'," + layer + "}]}");
    }

    Level importWalls(const QByteArray& text, const std::string& selection = "Walls") const {
        return importLevel(scratch_.write(text.startsWith('<') ? "map.tmx" : "map.json", text),
                           {{{selection}}})
            .level;
    }

    Scratch scratch_;

private slots:
    void encodings_data() {
        QTest::addColumn<QByteArray>("text");
        const QByteArray cells = rawCells({1, 0, 0x80000002, 0xF0000000, 0x10000001, 0});
        QTest::newRow("csv") << tmx(tileset() +
                                    csvLayer("Walls", "1,0,2147483650,\r\n4026531840,268435457,0"));
        QTest::newRow("elements") << tmx(tileset() +
                                         "<layer name='Walls'><data><tile gid='1'/><tile/><tile gid='2'/>"
                                         "<tile gid='0'/>\n<tile gid='1'/><tile/></data></layer>");
        QTest::newRow("base64") << packedMap("", cells.toBase64());
        QTest::newRow("zlib") << packedMap("zlib", zlibOf(cells).toBase64());
        QTest::newRow("gzip") << packedMap("gzip", gzipOf(cells).toBase64());
        QTest::newRow("zstd") << packedMap("zstd", zstdOf(cells).toBase64());
        QTest::newRow("array") << jsonMap("'data':[1,0,2147483650,0,1,0]");
        QTest::newRow("JSON zlib") << jsonMap("'encoding':'base64','compression':'zlib','data':'" +
                                              zlibOf(cells).toBase64() + "'");
    }

    void encodings() {
        QFETCH(QByteArray, text);
        const Level level = importWalls(text);
        QCOMPARE(pictureOf(level.walls), "#.#/.#.");
        QVERIFY((level.grid.cellSize == navlib::Point{16, 16}));
    }

    void anInfiniteMapIsItsTilesBox() {
        const auto layer = [](const QByteArray& name, const QByteArray& chunks) {
            return "<layer name='" + name + "' width='99' height='99'><data encoding='csv'>" + chunks +
                   "</data></layer>";
        };
        const Level level = importWalls(tmx(
            tileset() + layer("Floor", "<chunk x='0' y='0' width='2' height='2'>0,0,1,0</chunk>") +
                layer("Empty", "") +
                layer("Walls", "<chunk x='-4' y='-1' width='4' height='1'>0,0,1,1</chunk>"),
            "orientation='orthogonal' width='99' height='99' tilewidth='16' tileheight='8' infinite='1'"));
        QCOMPARE(pictureOf(level.walls), "##./.../...");
        QVERIFY((level.grid.origin == navlib::Point{-32, -8}));
    }

    void groupsNestAndNamesRepeat() {
        const QByteArray text =
            tmx(tileset() + csvLayer("Walls", "1,0,0,0,0,0") +
                "<group name='Up' offsetx='10'><group name='Far' offsetx='6' visible='0'>" +
                csvLayer("Walls", "0,1,0,0,0,0") + "</group></group>");
        QCOMPARE(pictureOf(importWalls(text).walls), "#.#/...");
        const Level shifted = importWalls(text, "Up/Far/Walls");
        QCOMPARE(pictureOf(shifted.walls), ".#./...");
        QCOMPARE(shifted.grid.origin.x, 16.0);
    }

    void tilesetsMayBeExternalAndOfTheOtherKind() {
        scratch_.write(
            "sets/a.tsx",
            "<tileset name='a' tilewidth='16' tileheight='16'><tile id='1' class='Rock'/></tileset>");
        scratch_.write("sets/old.json",
                       json("{'name':'old','tilewidth':16,'tileheight':16,'tiles':{'0':{'type':'Rock'}},"
                            "'tileproperties':{'2':{'solid':'true'},'1':{'solid':'false'}}}"));
        const QByteArray text =
            jsonMap("'data':[1,2,10,11,12,0]",
                    R"({'firstgid':10,'source':'sets\\old.json'},{'firstgid':1,'source':'sets/a.tsx'})");
        QCOMPARE(pictureOf(importWalls(text, "*:class=rock").walls), ".##/...");
        QCOMPARE(pictureOf(importWalls(text, "*:property=solid").walls), ".../.#.");
        QCOMPARE(pictureOf(importWalls(text, "Walls:tile=a/0,old/1").walls), "#../#..");
    }

    void refusals_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const QByteArray layer = csvLayer("Walls", "1,0,0,0,0,0");
        const QByteArray bomb(1 << 20, 0);
        const auto sized = [&](const QByteArray& orientation, const QByteArray& width) {
            return tmx(tileset() + layer, "orientation='" + orientation + "' width='" + width +
                                              "' height='2' tilewidth='16' tileheight='16'");
        };
        QTest::newRow("a long side") << sized("hexagonal' hexsidelength='99", "3") << "side length must be";
        QTest::newRow("staggered") << sized("staggered", "3") << "a staggered map cannot be imported";
        QTest::newRow("huge") << sized("orthogonal", "900000") << "limit of 8192";
        QTest::newRow("no tileset") << tmx("<tileset firstgid='1' source='gone.tsx'/>" + layer)
                                    << "gone.tsx' is missing";
        QTest::newRow("stray tile") << tmx(layer) << "tile 1, which is in no tileset";
        QTest::newRow("few") << tmx(tileset() + csvLayer("Walls", "1,0,0"))
                             << "layer 'Walls': it holds 3 cells";
        QTest::newRow("many") << jsonMap("'data':[0,0,0,0,0,0,0]") << "it holds 7 cells";
        QTest::newRow("word") << tmx(tileset() + csvLayer("Walls", "1,x,0,0,0,0")) << "cell 2 is not";
        QTest::newRow("base64") << packedMap("", "AA*A") << "not valid base64";
        QTest::newRow("zlib bomb") << packedMap("zlib", zlibOf(bomb).toBase64())
                                   << "inflates to more than the 6 cells";
        QTest::newRow("zstd bomb") << packedMap("zstd", zstdOf(bomb).toBase64())
                                   << "inflates to more than the 6 cells";
        QTest::newRow("cut zlib") << packedMap("zlib", zlibOf(bomb.first(24)).chopped(3).toBase64())
                                  << "damaged or cut off";
        QTest::newRow("cut XML") << tmx(tileset() + layer).chopped(20) << "the XML is damaged or cut off";
        QTest::newRow("two maps") << tmx(tileset() + layer).repeated(2) << "the XML is damaged";
        QTest::newRow("deep") << tmx(QByteArray("<group>").repeated(9000)) << "nested deeper";
        QTest::newRow("a tileset") << tileset() << "neither a Tiled map nor";
        QTest::newRow("no layer") << tmx(tileset() + csvLayer("Floor", "0,0,0,0,0,0"))
                                  << "no layer 'Walls'; it has 'Floor'";
    }

    void refusals() {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        const QString refusal = refusalOf([&] { importWalls(text); });
        VERIFY_HOLDS(refusal, "map.");
        VERIFY_HOLDS(refusal, message);
    }
};

WAYPAINT_TEST(TiledTest)
#include "tiled_test.moc"
