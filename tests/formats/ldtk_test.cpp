#include "formats/import.h"
#include "formats/mapping/guess.h"
#include "formats/tiled_files.h"
#include "support/full_level.h"
#include "support/scratch.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

class LdtkTest : public QObject {
    Q_OBJECT

    static QByteArray layer(const QByteArray& name, const QByteArray& type, const QByteArray& content,
                            const QByteArray& size = "'__gridSize':16,'__cWid':3,'__cHei':2") {
        return "{'__identifier':'" + name + "','__type':'" + type + "','layerDefUid':1," + size + "," +
               content + "}";
    }

    static QByteArray level(const QByteArray& name, const QByteArray& layers) {
        return "{'identifier':'" + name + "','pxWid':40,'pxHei':32,'layerInstances':[" + layers + "]}";
    }

    QString project(const QByteArray& levels) const {
        return scratch_.write(
            "game.ldtk", json("{'defs':{'layers':[{'uid':1,'intGridValues':[{'value':2,'identifier':'walls'},"
                              "{'value':1,'identifier':'water','color':'#0000FF'}]}],"
                              "'tilesets':[{'uid':4,'enumTags':[{'enumValueId':'Solid','tileIds':[7]}]}]}," +
                              levels + "}"));
    }

    QString oneLevel(const QByteArray& layers) const {
        return project("'levels':[" + level("A", layers) + "]");
    }

    Scratch scratch_;
    QByteArray grid_ = layer("Grid", "IntGrid", "'intGridCsv':[2,0,1,0,2,0],'intGrid':[]");

private slots:
    void valuesAreNamedByValueNotPosition() {
        const SourceMap map = readSourceMap(oneLevel(grid_));
        const Level imported = importLevel(map, {guessRules(map)}).level;
        QCOMPARE(pictureOf(imported.walls), "#../.#.");
        QCOMPARE(imported.terrains[imported.terrain.at({2, 0})].colour, 0x0000FFU);
        QCOMPARE(pictureOf(importLevel(map, {{{"Grid:value=water"}}}).level.walls), "..#/...");
    }

    void inOldFilesZeroIsFilled() {
        const QString path =
            oneLevel(layer("Grid", "IntGrid", "'intGrid':[{'coordId':1,'v':0},{'coordId':5,'v':1}]"));
        QCOMPARE(pictureOf(importLevel(path, {{{"Grid"}}}).level.walls), ".#./..#");
        QCOMPARE(pictureOf(importLevel(path, {{{"Grid:value=2"}}}).level.walls), ".../..#");
    }

    void worldsAndExternalLevels() {
        scratch_.write("any/name.ldtkl", json(level("Hall", grid_)));
        const QString path =
            project("'levels':[],'worlds':[{'identifier':'Up','levels':[" + level("Hall", "") +
                    "]},{'identifier':'Down','levels':["
                    "{'identifier':'Hall','layerInstances':null,'externalRelPath':'any/name.ldtkl'},"
                    "{'identifier':'Lost','layerInstances':null,'externalRelPath':'gone.ldtkl'}]}]");
        QCOMPARE(listSourceLevels(path), (QStringList{"Up/Hall", "Down/Hall", "Lost", "Down/*"}));
        QVERIFY_THROWS_EXCEPTION(LevelNeeded, importLevel(path, {{{"Grid"}}}));
        QVERIFY_THROWS_EXCEPTION(LevelNeeded, importLevel(path, {{{"Grid"}}, "Hall"}));
        const Imported imported = importLevel(path, {{{"Grid"}}, "Down/Hall"});
        QCOMPARE(pictureOf(imported.level.walls), "#.#/.#.");
        QVERIFY(imported.files.contains(scratch_.path("any/name.ldtkl")));
        VERIFY_HOLDS(refusalOf([&] { importLevel(path, {{{"Grid"}}, "Lost"}); }), "gone.ldtkl");
    }

    void theFinestGridInUseWins() {
        const QString path =
            oneLevel(grid_ + "," +
                     layer("Fine", "IntGrid", "'intGridCsv':[0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]",
                           "'__gridSize':8,'__cWid':5,'__cHei':4"));
        QCOMPARE(pictureOf(importLevel(path, {{{"Grid:value=2"}, {"Fine"}}}).level.walls),
                 "##..#/##.../..##./..##.");
    }

    void anOffsetMovesTheOrigin() {
        const Level imported =
            importLevel(oneLevel(layer("Grid", "IntGrid", "'intGridCsv':[1,0,0,0,0,1],'__pxTotalOffsetX':8")),
                        {{{"Grid"}}})
                .level;
        QCOMPARE(pictureOf(imported.walls), "#../..#");
        QCOMPARE(imported.grid.origin.x, 8.0);
    }

    void stackedTilesKeepTheirTags() {
        const QString path = oneLevel(layer(
            "Art", "Tiles",
            "'__tilesetDefUid':4,'gridTiles':[{'px':[16,0],'t':7},{'px':[16,0],'t':1},{'px':[0,16],'t':1}]"));
        QCOMPARE(pictureOf(importLevel(path, {{{"Art:class=Solid"}}}).level.walls), ".#./...");
    }

    void entitiesStandAtTheirPivot() {
        const QString path = oneLevel(layer(
            "Things", "Entities",
            "'entityInstances':[{'__identifier':'Player','iid':'0123456789','px':[24,32],'__pivot':[0.5,1],"
            "'width':16,'height':32},{'__identifier':'Chest','px':[32,0],"
            "'fieldInstances':[{'__identifier':'Name','__value':'Gold'}]}]"));
        QVERIFY((withoutIds(importLevel(path, {{{"Things", Role::Marker}}}).level.markers) ==
                 std::vector<Marker>{{"Player", "Player", {1, 1}},
                                     {"Gold", "Chest", {2, 0}, {}, {{"Name", "Gold"}}}}));
    }

    void arraysMatchByEachItem() {
        const auto chest = [](const QByteArray& x, const QByteArray& value) {
            return "{'__identifier':'Chest','px':[" + x +
                   ",0],'fieldInstances':[{'__identifier':'holds','__value':" + value + "}]}";
        };
        const QString path =
            oneLevel(layer("Things", "Entities",
                           "'entityInstances':[" + chest("0", "['Key','Map']") + "," + chest("16", "[null]") +
                               "," + chest("32", "{'entityIid':'e1'}") + "]"));
        QCOMPARE(pictureOf(importLevel(path, {{{"Things:property=holds=map"}}}).level.walls), "#../...");
        QCOMPARE(pictureOf(importLevel(path, {{{"Things:property=holds"}}}).level.walls), "#.#/...");
    }

    void aLevelLiesWhereItsWorldPutsIt() {
        const auto positionIn = [&](const QByteArray& layout) {
            return readSourceMap(project("'worldLayout':'" + layout +
                                         "','levels':[{'worldX':-64,'worldY':32," + level("A", grid_).mid(1) +
                                         "]"))
                .worldPosition;
        };
        QVERIFY((positionIn("GridVania") == navlib::Point{-64, 32}));
        QVERIFY(positionIn("LinearHorizontal") == navlib::Point{});
    }

    void refusesAWrongCount() {
        const QString path = oneLevel(layer("Grid", "IntGrid", "'intGridCsv':[1,0]"));
        VERIFY_HOLDS(refusalOf([&] { importLevel(path, {{{"Grid"}}}); }),
                     "game.ldtk: layer 'Grid': it holds 2 cells");
    }
};

WAYPAINT_TEST(LdtkTest)
#include "ldtk_test.moc"
