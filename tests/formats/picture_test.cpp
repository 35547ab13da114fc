#include "formats/import.h"
#include "formats/io/images.h"
#include "support/scratch.h"
#include "support/test.h"

#include <QColorSpace>

using namespace waypaint;
using namespace testing;

class PictureTest : public QObject {
    Q_OBJECT

    QString strip(const QString& name, std::initializer_list<QRgb> pixels) const {
        QImage image(static_cast<int>(pixels.size()), 1, QImage::Format_ARGB32);
        std::ranges::copy(pixels, reinterpret_cast<QRgb*>(image.bits()));
        image.setColorSpace(QColorSpace::SRgbLinear);
        writeImage(scratch_.path(name), image);
        return scratch_.path(name);
    }

    Scratch scratch_;

private slots:
    void blackIsAWall() {
        QCOMPARE(pictureOf(importLevel(strip("a.png", {0xFF000000, 0xFFFFFFFF, 0})).level.walls), "#..");
    }

    void greysNeedAThreshold() {
        const QString path = strip("a.png", {0xFF101010, 0xFF636363, 0xFF646464});
        QVERIFY_THROWS_EXCEPTION(MappingNeeded, importLevel(path));
        QCOMPARE(pictureOf(importLevel(path, {{{"Brightness:below=100"}}}).level.walls), "##.");
    }

    void coloursBecomeTerrains() {
        const QString path = strip("a.png", {0xFF00FF00, 0xFF0000FF, 0xFF00FF00, 0xFF000000});
        const Level level =
            importLevel(path,
                        {{{"Colours", Role::Terrain}, {"#0000ff", Role::Terrain, "Sea", 5}, {"#000000"}}})
                .level;
        QCOMPARE(pictureOf(level.walls), "...#");
        QCOMPARE(level.terrains[level.terrain.at({2, 0})].colour, 0x00FF00U);
        QCOMPARE(level.terrains[level.terrain.at({1, 0})].cost, 5.0);
    }

    void theFirstBarredTerrainIsBlue() {
        const Level level = importLevel(strip("a.png", {0xFF000000, 0xFFFFFFFF}),
                                        {{{"Brightness:below=9", Role::Terrain, "A", navlib::kImpassable},
                                          {"Brightness:above=9", Role::Terrain, "B", navlib::kImpassable}}})
                                .level;
        QCOMPARE(level.terrains.at(1).colour, 0x5B9BD5U);
        QVERIFY(level.terrains.at(2).colour != level.terrains[1].colour);
    }

    void wallsAreGuessedThoughTheyAreNotQuiteBlack() {
        const auto guessedWalls = [&](std::initializer_list<QRgb> pixels) {
            const SourceMap map = readSourceMap(strip("a.png", pixels));
            return pictureOf(importLevel(map, {guessRules(map)}).level.walls);
        };
        QCOMPARE(guessedWalls({0xFF0A0A12, 0xFFFEFEFE, 0xFF000080}), "#..");
        QCOMPARE(guessedWalls({0xFF000000, 0xFF202020, 0xFF404040, 0xFF606060, 0xFF7F7F7F, 0xFFA0A0A0,
                               0xFFC0C0C0, 0xFFE0E0E0, 0xFFFFFFFF}),
                 "#####....");
    }

    void aCostImageIsReadWithoutGamma() {
        const QString map = scratch_.write("a.map", "type octile\nheight 1\nwidth 3\nmap\n.S@\n");
        for (const QString& image : {strip("a.png", {0xFF000000, 0xFF333333, 0xFFFFFFFF}),
                                     scratch_.write("a.pgm", "P2\n# grey\n3 1\n65535\n0 13107 65535\n")}) {
            const Level level = importLevel(map, {.costImage = CostImage{image.toStdString(), 2, 12}}).level;
            QCOMPARE(pictureOf(level.walls), "..#");
            QCOMPARE(level.layers[0].weight, 10.0);
            QVERIFY((level.layers[0].painted.read({0, 0, 3, 1}) == std::vector<std::uint8_t>{0, 51, 255}));
            QCOMPARE(level.terrains[0].cost, 2.0);
            QCOMPARE(level.terrains[1].cost, 2.0);
        }
        const Mapping wrongSize{.costImage = CostImage{strip("b.png", {0}).toStdString()}};
        VERIFY_HOLDS(refusalOf([&] { importLevel(map, wrongSize); }), "b.png: the image is 1 x 1");
    }

    void refusesAnImageThatIsCutOff() {
        const QByteArray gif =
            QByteArray::fromHex("47494638396101000100800000000000ffffff2c000000000100010000020244"
                                "01003b");
        for (const QString& path :
             {strip("a.bmp", {0xFF000000}), strip("a.jpg", {0xFF000000}), scratch_.write("a.gif", gif)}) {
            QCOMPARE(pictureOf(importLevel(path).level.walls), "#");
            writeFile(path, readFile(path).chopped(3));
            VERIFY_HOLDS(refusalOf([&] { importLevel(path); }), "it is cut off");
        }
    }

    void refusesBadImages() {
        VERIFY_HOLDS(refusalOf([&] { importLevel(scratch_.write("a.pgm", "P5 30000 30000 255\n")); }),
                     "limit of 8192");
        VERIFY_HOLDS(refusalOf([&] { importLevel(scratch_.write("a.pgm", "P5 4 4 255\nabc")); }),
                     "cannot be read");
    }
};

WAYPAINT_TEST(PictureTest)
#include "formats/io/files.h"
#include "formats/mapping/guess.h"
#include "picture_test.moc"
