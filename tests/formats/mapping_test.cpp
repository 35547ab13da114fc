#include "formats/import.h"
#include "formats/mapping/matches.h"
#include "formats/tiled_files.h"
#include "support/scratch.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

class MappingTest : public QObject {
    Q_OBJECT

    static QByteArray costing(const QByteArray& id, const QByteArray& cost) {
        return "<tile id='" + id + "'><properties><property name='cost' type='float' value='" + cost +
               "'/></properties></tile>";
    }

    QString wallsOf(const QByteArray& text, const std::vector<MappingRule>& rules, double cover = 1) const {
        return pictureOf(
            importLevel(scratch_.write("other.tmx", text), {.rules = rules, .cover = cover}).level.walls);
    }

    Scratch scratch_;
    QString path_ = scratch_.write(
        "map.tmx", tmx(tileset(costing("0", "2") + costing("1", "8") + costing("2", "0")) +
                       csvLayer("Floor", "1,2,3,4,4,4") + csvLayer("SolidWalls", "0,0,0,4,5,4") +
                       csvLayer("Wall_shadows", "4,0,0,0,0,0") + csvLayer("Bridge", "0,0,0,4,0,0")));

private slots:
    void listsTheChoicesInsteadOfGuessing() {
        QVERIFY_THROWS_EXCEPTION(MappingNeeded, importLevel(path_));
        VERIFY_HOLDS(refusalOf([&] { importLevel(path_); }), "Floor:property=cost");
    }

    void layersApplyFromTheLowest() {
        QCOMPARE(pictureOf(importLevel(path_, {{{"Bridge", Role::Open}, {"solidwalls"}}}).level.walls),
                 ".../.##");
    }

    void aBridgeCrossesWater() {
        const Mapping mapping{
            {{"Bridge", Role::Open}, {"SolidWalls", Role::Terrain, "Water", navlib::kImpassable}}};
        QCOMPARE(pictureOf(importLevel(path_, mapping).level.terrain, 0), ".../.11");
    }

    void aPartOverrulesItsLayer() {
        for (const Role role : {Role::Ignore, Role::Terrain})
            QCOMPARE(
                pictureOf(importLevel(path_, {{{"SolidWalls:tile=4", role}, {"SolidWalls"}}}).level.walls),
                ".../#.#");
    }

    void propertiesGiveCosts() {
        const Level level = importLevel(path_, {{{"*:property=cost", Role::CellCost}}}).level;
        QCOMPARE(pictureOf(level.walls), "..#/...");
        QCOMPARE(pictureOf(level.terrain, 0), "12./...");
        QCOMPARE(level.terrains[2].cost, 8.0);
    }

    void amountsShareACostLayer() {
        const Level level =
            importLevel(path_,
                        {{{"Floor:property=cost", Role::Cost, "Noise"}, {"Bridge", Role::Cost, "Noise", 10}}})
                .level;
        QCOMPARE(level.layers[0].weight, 10.0);
        QVERIFY(
            (level.layers[0].painted.read({0, 0, 3, 2}) == std::vector<std::uint8_t>{51, 204, 0, 255, 0, 0}));
    }

    void saysWhatItLeftOut() {
        const QString notes =
            importLevel(path_, {{{"SolidWalls:tile=3"}, {"*:class=Rock", Role::Open}}}).notes.join('\n');
        VERIFY_HOLDS(notes, "Walls: SolidWalls:tile=3 (2 cells)");
        VERIFY_HOLDS(notes, "*:class=Rock (matches nothing)");
        VERIFY_HOLDS(notes, "Left out: 1 cell of 'SolidWalls' (set/4)");
        VERIFY_HOLDS(notes, "Left out: the layer 'Floor' (6 cells)");
    }

    void aFilterForWallsMustMatch() {
        Mapping mapping{{{"SolidWalls:tile=3"}, {"*:class=Rock"}}};
        VERIFY_HOLDS(refusalOf([&] { importLevel(path_, mapping); }), "'*:class=Rock' matches nothing");
        allowUnmatchedWalls(readSourceMap(path_), mapping.rules);
        QVERIFY(!mapping.rules[0].optional);
        QCOMPARE(pictureOf(importLevel(path_, mapping).level.walls), ".../#.#");
        // Neither an empty layer nor a part that another rule takes is a slip.
        QCOMPARE(wallsOf(tmx(csvLayer("A", "0,0,0,0,0,0")), {{"A"}}), ".../...");
        QCOMPARE(wallsOf(tmx(tileset() + csvLayer("A", "1,0,0,0,0,0")),
                         {{"A:tile=0"}, {"A:tile=0,1", Role::Ignore}}),
                 ".../...");
    }

    void emptyCellsCanBeWalls() {
        const QByteArray text = tmx(tileset() + csvLayer("Floor", "1,0,0,1,1,0") +
                                    csvLayer("Planks", "0,1,0,0,0,0") + "<objectgroup name='Things'/>");
        QCOMPARE(wallsOf(text, {{"Floor:empty"}}), ".##/..#");
        QCOMPARE(wallsOf(text, {{"*:empty"}}), "..#/..#");
        QCOMPARE(wallsOf(text, {{"Floor:empty"}, {"Planks", Role::Open}}), "..#/..#");
        VERIFY_HOLDS(refusalOf([&] { wallsOf(text, {{"Things:empty"}}); }),
                     "only a layer of tiles or values");
        const Imported sea =
            importLevel(scratch_.write("a.csv", "0,1\n,1\n"), {{{"Grid:empty", Role::Terrain, "Sea"}}});
        QCOMPARE(pictureOf(sea.level.terrain, 0), "1./1.");
        VERIFY_HOLDS(sea.notes.join(' '), "Grid:empty (2 cells)");
    }

    void aShiftedLayerOfWallsClaimsWhatItCovers() {
        const auto shifted = [](const QByteArray& offset) {
            return tmx(tileset() + csvLayer("A", "0,0,0,0,0,0") + "<group " + offset + ">" +
                       csvLayer("B", "0,1,0,0,0,0") + "</group>");
        };
        QCOMPARE(wallsOf(shifted("offsetx='-4' offsety='8'"), {{"A"}, {"B"}}), "##./##.");
        QCOMPARE(wallsOf(shifted("offsetx='4'"), {{"A"}, {"B"}}), ".##/...");
        QCOMPARE(wallsOf(shifted("offsetx='4'"), {{"A"}, {"B"}}, 75), ".#./...");
        QCOMPARE(wallsOf(shifted("offsetx='16'"), {{"A"}, {"B"}}, 0), "..#/...");
    }

    void refusesABadFilter() {
        VERIFY_HOLDS(refusalOf([&] { importLevel(path_, {{{"Floor:colour=red"}}}); }), "is not a filter");
    }
};

WAYPAINT_TEST(MappingTest)
#include "mapping_test.moc"
