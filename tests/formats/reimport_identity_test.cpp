#include "formats/drawn_map.h"
#include "level/objects.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

/// Terrains, layers and objects stay themselves through a re-import.
class ReimportIdentityTest : public QObject {
    Q_OBJECT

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

    Scratch scratch_;

private slots:
    void anOwnLayerIsNotTakenForADeletedImportedOne() {
        const Mapping mapping{{{"Grid:value=1", Role::Cost, "Cost", 4}}};
        Level level = importLevel(scratch_.write("grid.csv", "1,0,0\n"), mapping).level;
        removePart(level, {Part::Kind::Layer, 0});
        level.addLayer("Cost", 2).id = newId();
        level.layers[0].painted.set({2, 0}, 9);
        QVERIFY(reimportFrom(level, "0,1,0\n").layers == level.layers);
    }

    void aRenamedTerrainFollowsPastAnOwnOne() {
        Level level = importDrawn(scratch_, DrawnMap("#..."));
        level.terrains.push_back({.name = "Mine", .id = newId()});
        level = reimportFrom(level, DrawnMap("#~..").text());
        renamePart(level, {Part::Kind::Terrain, 2}, "Magma");
        level = reimportFrom(level, DrawnMap("#..~").text());
        QCOMPARE(pictureOf(level.terrain, 0), "...2");
        QCOMPARE(level.terrains.at(2).name, "Magma");
    }

    void paintFollowsATerrainThatTheSourceRenames() {
        Level level =
            importLevel(scratch_.write("a.ldtk", ldtkRow(0, "2,0,0")), {{{"Grid", Role::Terrain}}}).level;
        level.terrain.set({2, 0}, 1);
        level = reimportFrom(level, ldtkRow(0, "2,0,0", "", "lake"));
        QCOMPARE(pictureOf(level.terrain, 0), "1.1");
        QCOMPARE(level.terrains.at(1).name, "lake");
    }

    void ldtkEntitiesKeepTheirNames() {
        const Level level =
            importLevel(scratch_.write("a.ldtk", ldtkRow(0, "0,0,0", "012")), {{{"E", Role::Marker}}}).level;
        QVERIFY((reimportFrom(level, ldtkRow(0, "0,0,0", "12")).markers ==
                 std::vector{level.markers.at(1), level.markers.at(2)}));
    }

    void routesStayWithTheirObjects() {
        DrawnMap map("#....");
        map.things = {{1, {"Chest", {1, 0}}}, {2, {"Chest", {2, 0}}}, {3, {"Chest", {3, 0}}}};
        Level level = importDrawn(scratch_, map);
        addRoutes(level);
        DrawnMap edited = map;
        edited.things.erase(1);
        edited.things[4] = {"Chest", {4, 0}};
        edited.things[3].name = "Safe";
        level = reimportFrom(level, edited.text());
        QCOMPARE(goals(level), "- 2 3");
        QCOMPARE(level.markers.at(0).name, "Chest 2");
        QCOMPARE(level.markers.at(1).name, "Safe");
        QCOMPARE(goals(reimportFrom(level, map.text())), "1 2 3");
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
        QCOMPARE(goals(reimportFrom(level, infinite("1,0,1,2,2"))), "3 4");
        level = importLevel(scratch_.write("map.tmx", DrawnMap(".#~~").text()), mapping).level;
        addRoutes(level);
        QCOMPARE(goals(reimportFrom(level, DrawnMap("..#~~").text())), "3 4");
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
        level = reimportFrom(level, edited.text());
        QCOMPARE(goals(level), "- 3");
        QCOMPARE(pictureOf(level.terrain, 0), ".1..");
        QCOMPARE(level.terrains.at(1).name, "Magma");
    }
};

WAYPAINT_TEST(ReimportIdentityTest)
#include "reimport_identity_test.moc"
