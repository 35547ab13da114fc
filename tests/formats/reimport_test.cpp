#include "formats/reimport.h"
#include "formats/tiled_files.h"
#include "level/parts.h"
#include "level/resize.h"
#include "support/scratch.h"
#include "support/test.h"

using namespace waypaint;
using namespace testing;

class ReimportTest : public QObject {
    Q_OBJECT

    Level fromTable(const QByteArray& text, const Mapping& mapping = {}) const {
        return importLevel(scratch_.write("grid.csv", text), mapping).level;
    }

    Level afterChange(const Level& level, const QByteArray& text, const char* name = "grid.csv") const {
        scratch_.write(name, text);
        return reimportLevel(level).level;
    }

    Scratch scratch_;

private slots:
    void keepsWhatWasPaintedAndErased() {
        Level level = fromTable("1,1,0,0,0\n");
        QVERIFY(!hasOwnWork(level));
        level.walls.set({0, 0}, 0);
        level.walls.set({2, 0}, 1);
        level.addLayer("Sunlight", 8).painted.set({3, 0}, 9);
        QVERIFY(hasOwnWork(level));
        QVERIFY(reimportLevel(level).level == level);
        const Level merged = afterChange(level, "1,0,0,0,1\n");
        QCOMPARE(pictureOf(merged.walls), "..#.#");
        QVERIFY(merged.layers == level.layers);
        QCOMPARE(pictureOf(afterChange(merged, "1,0,0,1,0\n").walls), "..##.");
    }

    void anUntouchedLevelBecomesAFreshImport() {
        QVERIFY(rc::check([&] {
            const auto table = [] {
                const int width = *rc::gen::inRange(1, 6);
                QByteArray text;
                for (int cell = width * *rc::gen::inRange(1, 5); cell > 0; --cell)
                    text += QByteArray::number(*rc::gen::inRange(0, 6)) +
                            ((cell - 1) % width == 0 ? ".0\n" : ".0,");
                return text;
            };
            const Level merged = afterChange(fromTable(table(), {{{"*", Role::CellCost}}}), table());
            const Level& fresh = *merged.source->imported;
            RC_ASSERT(merged.grid == fresh.grid && merged.walls == fresh.walls);
            for (int y = 0; y < fresh.grid.height; ++y) {
                for (int x = 0; x < fresh.grid.width; ++x) {
                    RC_ASSERT(fresh.walls.at({x, y}) != 0 ||
                              merged.terrains[merged.terrain.at({x, y})].cost ==
                                  fresh.terrains[fresh.terrain.at({x, y})].cost);
                }
            }
        }));
    }

    void terrainsKeepTheirEdits() {
        Level level =
            fromTable("2,3,0,0\n", {{{"Grid:value=2", Role::Terrain, "Mud", 2},
                                     {"Grid:value=3", Role::Terrain, "Sea", navlib::kImpassable},
                                     {"Grid:value=4", Role::Terrain, "Lava", navlib::kImpassable}}});
        renamePart(level, {Part::Kind::Terrain, 1}, "Bog");
        level.terrains[1].cost = 7;
        const Level merged = afterChange(level, "0,0,2,4\n");
        QCOMPARE(pictureOf(merged.terrain, 0), "..12");
        QCOMPARE(merged.terrains.size(), 3U);
        QCOMPARE(merged.terrains[1].name, "Bog");
        QCOMPARE(merged.terrains[1].cost, 7.0);
        QVERIFY((merged.profiles[0].terrainCosts == std::map<int, double>{{2, navlib::kImpassable}}));
    }

    void markersFollowUnlessMovedOrDeleted() {
        const auto map = [](const QByteArray& y, const QByteArray& last) {
            QByteArray objects;
            for (const QByteArray& name : QByteArrayList{"Follows", "Moved", "Deleted", last})
                objects += "<object name='" + name + "' type='t' x='0' y='" + y + "'/>";
            return tmx("<objectgroup name='Things'>" + objects + "</objectgroup>");
        };
        Level level =
            importLevel(scratch_.write("map.tmx", map("0", "Gone")), {{{"Things", Role::Marker}}}).level;
        level.markers[1].cell = {2, 0};
        level.markers[2] = {"Own", "t", {1, 0}};
        QVERIFY((afterChange(level, map("16", "New"), "map.tmx").markers ==
                 std::vector<Marker>{{"Follows", "t", {0, 1}},
                                     {"Moved", "t", {2, 0}},
                                     {"Own", "t", {1, 0}},
                                     {"New", "t", {0, 1}}}));
    }

    void paintStaysInPlaceWhenAnInfiniteMapGrows() {
        const auto map = [](const QByteArray& cells) {
            return tmx(
                tileset() +
                    "<layer name='Walls'><data encoding='csv'><chunk x='-2' y='0' width='5' height='1'>" +
                    cells + "</chunk></data></layer>",
                "width='1' height='1' tilewidth='16' tileheight='16' infinite='1'");
        };
        Level level = importLevel(scratch_.write("map.tmx", map("0,0,1,0,1")), {{{"Walls"}}}).level;
        level.walls.set({1, 0}, 1);
        level.markers = {{"Own", "", {1, 0}}};
        const Level merged = afterChange(level, map("1,0,0,0,1"), "map.tmx");
        QCOMPARE(pictureOf(merged.walls), "#..##");
        QCOMPARE(merged.markers[0].cell.x, 3);
        QCOMPARE(merged.grid.origin.x, -32.0);
    }

    void aShrunkSourceCutsOffNoWork() {
        Level level = fromTable("1,0,0,0,1\n");
        level.walls.set({3, 0}, 1);
        QCOMPARE(pictureOf(afterChange(level, "1,0\n").walls), "#..#");
    }

    void aCroppedLevelKeepsItsFrame() {
        Level level = fromTable("1,0,0,0,1\n");
        resizeLevel(level, {2, 0, 3, 1});
        QVERIFY(reimportLevel(level).level == level);
        const Level merged = afterChange(level, "0,1,1,0,0\n");
        QCOMPARE(pictureOf(merged.walls), "#..");
        QVERIFY(merged.grid == level.grid);
    }
};

WAYPAINT_TEST(ReimportTest)
#include "reimport_test.moc"
