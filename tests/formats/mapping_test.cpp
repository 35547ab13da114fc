#include "formats/import.h"
#include "formats/mapping/choices.h"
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

    void guessesFromNames() {
        QVERIFY((guessRules(readSourceMap(path_)) ==
                 std::vector<MappingRule>{
                     {"Bridge", Role::Open}, {"SolidWalls"}, {"Floor:property=cost", Role::CellCost}}));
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
            importLevel(path_, {{{"SolidWalls:tile=3"}, {"*:class=Rock"}}}).notes.join('\n');
        VERIFY_HOLDS(notes, "Walls: SolidWalls:tile=3 (2 cells)");
        VERIFY_HOLDS(notes, "*:class=Rock (matches nothing)");
        VERIFY_HOLDS(notes, "Left out: 1 cell of 'SolidWalls' (set/4)");
        VERIFY_HOLDS(notes, "Left out: the layer 'Floor' (6 cells)");
    }

    void refusesABadFilter() {
        VERIFY_HOLDS(refusalOf([&] { importLevel(path_, {{{"Floor:colour=red"}}}); }), "is not a filter");
    }
};

WAYPAINT_TEST(MappingTest)
#include "mapping_test.moc"
