#include "formats/import.h"
#include "formats/mapping/guess.h"
#include "formats/tiled_files.h"
#include "support/scratch.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

class GuessTest : public QObject {
    Q_OBJECT

    using Rules = std::vector<MappingRule>;

    Rules guessFor(const QByteArray& body) const {
        return guessRules(readSourceMap(scratch_.write("map.tmx", tmx(body))));
    }

    Rules guessForTile(const QByteArray& attributes) const {
        return guessFor(tileset(tileWith(0, withProperty(attributes))) + csvLayer("A", "1,0,0,0,0,0"));
    }

    static QByteArray thing(const QByteArray& attributes, const QByteArray& content = {}) {
        return "<object x='8' y='8' " + attributes + ">" + content + "</object>";
    }

    Scratch scratch_;

private slots:
    void readsTheNamesOfLayers() {
        const QByteArray cells = "1,0,0,0,0,0";
        QVERIFY((guessFor(tileset() + csvLayer("SolidWalls", cells) + csvLayer("Wall_shadows", cells) +
                          csvLayer("Bridge", cells)) == Rules{{"Bridge", Role::Open}, {"SolidWalls"}}));
    }

    void aCollisionLayerOutranksArt() {
        const QByteArray art = tileset() + csvLayer("Walls", "1,0,0,0,0,0");
        QVERIFY((guessFor(art + objectLayer("Colliders", thing("type='solid'"))) == Rules{{"Colliders"}}));
        QVERIFY((guessFor(art + objectLayer("Colliders", "")) == Rules{{"Colliders"}, {"Walls"}}));
    }

    void readsTheNamesOfProperties() {
        QVERIFY((guessForTile("name='solid' value='true'") == Rules{{"A:property=solid=true"}}));
        QVERIFY((guessForTile("name='solid' value=''") == Rules{{"A:property=solid"}}));
        QVERIFY((guessForTile("name='walkable' value='false'") == Rules{{"A:property=walkable=false"}}));
        QVERIFY(
            (guessForTile("name='moveCost' value='3'") == Rules{{"A:property=moveCost", Role::CellCost}}));
        QVERIFY((guessForTile("name='terrainType' value='mud'") ==
                 Rules{{"A:property=terrainType=mud", Role::Terrain, "Mud", 3}}));
    }

    void aLinksCostIsNotItsCells() {
        const QByteArray link =
            thing("type='Link'", withProperty("name='cost' value='6'") + "<polyline points='0,0 32,0'/>");
        QVERIFY((guessFor(objectLayer("Links", link)) == Rules{{"Links", Role::Link}}));
        const Rules mixed =
            guessFor(objectLayer("A", link + "<object y='16' width='16' height='16'>" +
                                          withProperty("name='cost' value='3'") + "</object>"));
        const Level level = importLevel(scratch_.path("map.tmx"), {mixed}).level;
        QCOMPARE(pictureOf(level.terrain), ".../#..");
        QCOMPARE(level.links.at(0).cost, 6.0);
    }

    void saysNothingTwice() {
        QVERIFY((guessFor(tileset(tileWith(0, "", "type='Mud'")) + csvLayer("Mud", "1,0,0,0,0,0")) ==
                 Rules{{"Mud", Role::Terrain, "Mud", 3}}));
    }

    void readsNoFreeText() {
        QVERIFY(guessForTile("name='onUse' value='raise north_wall'").empty());
        QVERIFY(guessForTile("name='destination' value='lake'").empty());
        QVERIFY(guessForTile("name='type' value='a note on the wall'").empty());
        QVERIFY((guessFor(objectLayer("A", thing("name='To the lake'"))) == Rules{{"A", Role::Marker}}));
    }

    void onlyPlacesBecomeMarkers_data() {
        QTest::addColumn<QByteArray>("other");
        QTest::newRow("an event") << thing("type='event' width='16' height='16'");
        QTest::newRow("an effect") << thing("type='ParticleEmitter'");
        QTest::newRow("a wide area") << thing("type='meadow' width='160' height='16'");
        QTest::newRow("a line") << thing("type='rope'", "<polyline points='0,0 16,0'/>");
        QTest::newRow("a bare tile") << thing("gid='1'");
        QTest::newRow("settings") << QByteArray("<object type='weather'/>");
    }

    void onlyPlacesBecomeMarkers() {
        QFETCH(QByteArray, other);
        QVERIFY((
            guessFor(tileset() + objectLayer("A", thing("type='spawn'") +
                                                      thing("name='Exit' width='32' height='16'") + other)) ==
            Rules{{"A:class=spawn", Role::Marker}, {"A:value=Exit", Role::Marker}}));
    }

    void aPlaceInAMixedClassGoesByItsName() {
        QVERIFY(
            (guessFor(objectLayer("A", thing("type='spot' name='Start'") + thing("type='spot' name='Moths'") +
                                           thing("type='spot' name='Field' width='99' height='99'"))) ==
             Rules{{"A:value=Start", Role::Marker}}));
    }

    void whatIsGroundIsNoMarker() {
        QVERIFY((
            guessFor(objectLayer("A", thing("type='spawn'") + thing("type='Wall' width='16' height='16'"))) ==
            Rules{{"A:class=Wall"}, {"A:class=spawn", Role::Marker}}));
        QVERIFY(
            (guessFor(objectLayer("Collisions", thing("width='16' height='16'") + thing("type='trigger'"))) ==
             Rules{{"Collisions"}, {"Collisions:class=trigger", Role::Ignore}}));
        QVERIFY(guessFor(objectLayer("Triggers", thing("name='Cutscene'"))).empty());
    }
};

WAYPAINT_TEST(GuessTest)
#include "guess_test.moc"
