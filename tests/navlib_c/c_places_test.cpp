#include "c_helpers.h"

using namespace testing;

namespace {

/// A ring round one wall, with a shut gate in its top row.
World gatedRing() {
    World world = worldOf("1 1 1 / 1 # 1 / 1 1 1", Moves::Four);
    world.doors.push_back({"Gate", {{1, 0}}, false, {}, 1, {{"key", "red"}, {"hp", "30"}}});
    world.zones.push_back({"Camp", "safe", {{2, 0}}});
    world.patrols.push_back({"Round", {{0, 2}, {2, 2}}});
    return world;
}

} // namespace

class CPlacesTest : public QObject {
    Q_OBJECT

private slots:
    void readsAndChangesZonesPatrolsAndProperties() {
        const CSession c(gatedRing());
        NavlibDoor door{};
        expectOk(navlib_map_door(c.map.get(), 0, &door));
        QCOMPARE(door.barred_profiles, ~1U);
        std::array<NavlibProperty, 2> properties{};
        int count = 0;
        QCOMPARE(navlib_map_properties(c.map.get(), NAVLIB_DOORS, 0, properties.data(), 1, &count),
                 NAVLIB_ERROR_SHORT_BUFFER);
        expectOk(navlib_map_properties(c.map.get(), NAVLIB_DOORS, 0, properties.data(), 2, &count));
        QCOMPARE(properties[1].value, "red");
        QCOMPARE(navlib_map_properties(c.map.get(), NAVLIB_PATROLS, 0, properties.data(), 2, &count),
                 NAVLIB_ERROR_INVALID_ARGUMENT);

        const std::array<NavlibCell, 2> cells{{{0, 1, 0}, {2, 1, 0}}};
        const NavlibZone zone{"Fort", "hot", cells.data(), 2};
        const NavlibPatrol patrol{"Beat", cells.data(), 2, true};
        expectOk(navlib_change_zones(c.changes.get(), &zone, 1));
        expectOk(navlib_change_patrols(c.changes.get(), &patrol, 1));
        expectOk(navlib_change_property(c.changes.get(), NAVLIB_ZONES, NAVLIB_NONE, "owner", "orcs"));
        expectOk(navlib_change_property(c.changes.get(), NAVLIB_DOORS, 0, "key", nullptr));
        expectOk(navlib_map_apply(c.map.get(), c.changes.get()));
        const World world = worldIn(c.map.get());
        QVERIFY((world.zones == std::vector<Zone>{{"Fort", "hot", {{0, 1}, {2, 1}}, {{"owner", "orcs"}}}}));
        QVERIFY((world.patrols == std::vector<Patrol>{{"Beat", {{0, 1}, {2, 1}}, true}}));

        const char* value = "";
        expectOk(navlib_map_property(c.map.get(), NAVLIB_DOORS, 0, "key", &value));
        QVERIFY(value == nullptr);
        int index = -1;
        NavlibZone readZone{};
        NavlibPatrol readPatrol{};
        expectOk(navlib_map_index_of(c.map.get(), NAVLIB_ZONES, "Fort", &index));
        expectOk(navlib_map_zone(c.map.get(), index, &readZone));
        expectOk(navlib_map_patrol(c.map.get(), 0, &readPatrol));
        QVERIFY(readZone.cell_count == 2 && readZone.cells[1].x == 2 && readPatrol.looped);
        QCOMPARE(readZone.tag, "hot");

        expectOk(navlib_change_property(c.changes.get(), NAVLIB_MARKERS, NAVLIB_NONE, "a", "b"));
        QCOMPARE(navlib_map_apply(c.map.get(), c.changes.get()), NAVLIB_ERROR_INVALID_ARGUMENT);
    }

    void aFollowerWithAKeyWalksToAZone() {
        CSession c(gatedRing());
        const NavlibDoorState key{0, true};
        NavlibPathRequest request = navlib_default_path_request();
        request.goal_kind = NAVLIB_GOAL_ZONE;
        request.goal_zone = "safe";
        request.doors = &key;
        request.door_count = 1;
        expectOk(navlib_find_path(c.query.get(), &request, &c.path));
        NavlibBreakdown breakdown;
        expectOk(navlib_explain_path_with_doors(c.query.get(), &c.path, &key, 1, &breakdown, nullptr, 0));
        QCOMPARE(breakdown.total, 2.0);

        const auto follower = own(navlib_follower_destroy, navlib_follower_create);
        NavlibPathStatus status = NAVLIB_NONE;
        QCOMPARE(navlib_follower_repair(follower.get(), c.query.get(), nullptr, 0, &status),
                 NAVLIB_ERROR_INVALID_ARGUMENT);
        expectOk(navlib_follower_follow(follower.get(), c.query.get(), &request, &status));
        bool clear = false;
        expectOk(navlib_follower_is_clear(follower.get(), c.query.get(), nullptr, 0, &clear));
        QVERIFY(status == NAVLIB_PATH_FOUND && clear);
        expectOk(navlib_follower_set_doors(follower.get(), nullptr, 0));
        expectOk(navlib_follower_repair(follower.get(), c.query.get(), nullptr, 0, &status));
        int count = 0;
        expectOk(navlib_follower_ahead(follower.get(), c.points.data(), 8, &count));
        QCOMPARE(count, 3);
        NavlibFollowerState state{};
        for (int step = 0; step <= 6; ++step) {
            QVERIFY(!state.has_arrived);
            expectOk(navlib_follower_state(follower.get(), &state));
            expectOk(navlib_follower_move_to(follower.get(), state.next.cell));
        }
        QVERIFY(state.has_arrived && !state.has_next && state.cost == 6);
    }

    void aCrowdTakesZonesAndPatrols() {
        const CSession c(gatedRing());
        const auto crowd = own(navlib_crowd_destroy, [&](NavlibCrowd** made) {
            return navlib_crowd_create(c.map.get(), nullptr, made);
        });
        std::uint64_t agent = 0;
        expectOk(navlib_crowd_add(crowd.get(), {0, 0, 0}, nullptr, &agent));
        const auto walk = [&] {
            NavlibAgentState state{};
            for (int tick = 0; tick < 10; ++tick)
                expectOk(navlib_crowd_step(crowd.get()));
            expectOk(navlib_crowd_state(crowd.get(), agent, 1, &state));
            return cellOf(state.cell);
        };
        expectOk(navlib_crowd_set_patrol(crowd.get(), agent, "Round", NAVLIB_ARRIVAL_NEAR));
        QVERIFY((walk() == Cell{2, 2}));
        expectOk(navlib_crowd_set_goal_zone(crowd.get(), agent, "Camp", NAVLIB_ARRIVAL_NEAR));
        QVERIFY((walk() == Cell{2, 0}));
    }
};

WAYPAINT_TEST(CPlacesTest)
#include "c_places_test.moc"
