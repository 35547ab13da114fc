#include "formats/level_file.h"
#include "level/floors.h"
#include "level/parts.h"
#include "level/resize.h"
#include "level/stamp.h"
#include "level/world_objects.h"
#include "pipeline/export_json.h"
#include "pipeline/export_nav.h"
#include "pipeline/live_map.h"
#include "pipeline/to_world.h"
#include "support/scratch.h"
#include "support/test.h"

#include <QJsonDocument>

using namespace waypaint;
using namespace testing;

class ZonesAndPatrolsTest : public QObject {
    Q_OBJECT

    static Level bank() {
        Level level(8, 6);
        level.profiles = {{"Thief"}, {"Guard"}};
        level.markers = {{"Post", "", {1, 1}, {}, {{"say", "\"Halt!\"\n"}}}};
        level.links = {
            {.name = "Vent", .from = {0, 0}, .to = {7, 0}, .bothWays = true, .properties = {{"a", ""}}}};
        level.doors = {{.name = "Gate",
                        .cells = {{4, 2}},
                        .open = false,
                        .profiles = 0b10,
                        .properties = {{"key", "Red"}}}};
        level.zones = {{.name = "Vault",
                        .tag = "loot",
                        .cells = Region(Rect{5, 1, 2, 2}),
                        .properties = {{"gold", "9"}}}};
        level.routes = {{.name = "Round",
                         .profile = 1,
                         .from = Cell{0, 5},
                         .to = Cell{3, 5},
                         .options = {.keys = {"Red"}},
                         .via = {MarkerRef{"Post"}, Cell{3, 1}},
                         .looped = true,
                         .exported = true},
                        {.name = "Private"}};
        return level;
    }

private slots:
    void theFileKeepsThem() {
        Level level = bank();
        renamePart(level, {Part::Kind::Marker, 0}, "Gatehouse");
        QVERIFY(level.routes[0].via[0] == Endpoint(MarkerRef{"Gatehouse"}));
        QVERIFY(decodeLevel(encodeLevel(level, {}), {}) == level);
    }

    void aZoneOutsideTheLevelIsRefused() {
        const QByteArray text = encodeLevel(bank(), {});
        const auto refusalWith = [&](const char* run) {
            return refusalOf([&] { decodeLevel(QByteArray(text).replace("[5, 1, 2]", run), {}); });
        };
        VERIFY_HOLDS(refusalWith("[5, 1, 4]"), "a cell of zone");
        VERIFY_HOLDS(refusalWith("[5, 1, 900000000]"), "must be a column, a row and a length");
    }

    void theGameGetsThem() {
        const navlib::World world = toWorld(bank());
        QVERIFY((world.zones == std::vector<navlib::Zone>{
                                    {"Vault", "loot", {{5, 1}, {6, 1}, {5, 2}, {6, 2}}, {{"gold", "9"}}}}));
        QVERIFY((world.patrols ==
                 std::vector<navlib::Patrol>{{"Round", {{0, 5}, {1, 1}, {3, 1}, {3, 5}}, true}}));
        QCOMPARE(world.doors.at(0).profiles, 0b10U);
        QCOMPARE(world.doors.at(0).properties.at("key"), "Red");
        QVERIFY(world.links.at(1).properties.contains("a"));

        QByteArray text;
        streamEngineJson(bank(), [&](QByteArrayView bytes) { text += bytes; });
        const QJsonDocument json = QJsonDocument::fromJson(text);
        QCOMPARE(json["patrols"][0]["waypoints"][2][0].toInt(), 3);
        QCOMPARE(json["zones"][0]["runs"][1][1].toInt(), 2);
        QCOMPARE(json["markers"][0]["properties"]["say"].toString(), "\"Halt!\"\n");
        QCOMPARE(json["doors"][0]["profiles"][0].toString(), "Guard");
        QCOMPARE(json["profiles"][0]["costs"][2][4].toInt(), 0);
        QCOMPARE(json["profiles"][1]["costs"][2][4].toInt(), 1);
    }

    void anExportIsStaleOnceItsPatrolMoves() {
        Level level = bank();
        level.routes[1].to = Cell{2, 2};
        level.routes[0].colour = level.zones[0].colour = 0;
        QCOMPARE(sourceHashOf(level), sourceHashOf(bank()));
        level.routes[0].via[1] = Cell{2, 2};
        QVERIFY(sourceHashOf(level) != sourceHashOf(bank()));
    }

    void noExportLeavesOutAMarkedRoute() {
        Level level = bank();
        level.routes[0].to = TagRef{"exit"};
        const Scratch scratch;
        VERIFY_HOLDS(refusalOf([&] { exportNav(level, scratch.path("a.nav")); }),
                     "'Round' is marked for export");
    }

    void theLiveMapFollows() {
        Level level = bank();
        LiveMap live;
        live.update(level);
        level.markers[0].cell = {2, 2};
        level.zones[0].cells = Region(Rect{0, 0, 1, 1});
        level.doors[0].profiles = 0b01;
        QVERIFY(live.update(level) == LiveMap::Update::Patched);
        QVERIFY(live.map()->world() == toWorld(level));
    }

    void theyFollowEditsOfTheLevel() {
        Level level = bank();
        reorderPart(level, {Part::Kind::Profile, 1}, 0);
        QCOMPARE(level.doors[0].profiles, 0b01U);
        resizeLevel(level, {-2, 0, 8, 6});
        QVERIFY(level.zones.at(0).cells == Region(Rect{7, 1, 1, 2}));
        QVERIFY((level.routes[0].via[1] == Endpoint(Cell{5, 1})));
        insertFloor(level, 0);
        QCOMPARE(level.zones[0].floor, 1);
        QCOMPARE(floorOf(level, 1).zones[0].floor, 0);
        removeFloor(level, 1);
        QVERIFY(level.zones.empty());
    }

    void stampsCarryZonesAndAccess() {
        Level level(8, 6);
        level.profiles = {{"Guard"}, {"Ogre"}};
        pasteStamp(level, turned(copyRegion(bank(), Region(Rect{4, 1, 2, 2})), Turn::FlipHorizontal), {0, 0});
        QVERIFY(level.zones.at(0).cells == Region(Rect{0, 0, 1, 2}));
        QCOMPARE(level.zones[0].properties.at("gold"), "9");
        QCOMPARE(level.doors.at(0).profiles, 0b01U);
    }
};

WAYPAINT_TEST(ZonesAndPatrolsTest)
#include "zones_and_patrols_test.moc"
