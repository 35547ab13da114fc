#include "c_helpers.h"

#include <future>
#include <thread>

using namespace testing;

namespace {

double costAcross(const CSession& c, int x) {
    double cost = -1;
    expectOk(navlib_find_cost(c.query.get(), {0, 0, 0}, {x, 0, 0}, &cost));
    return cost;
}

void applyAndClear(const CSession& c) {
    expectOk(navlib_map_apply(c.map.get(), c.changes.get()));
    expectOk(navlib_changes_clear(c.changes.get()));
}

} // namespace

class CLiveTest : public QObject {
    Q_OBJECT

private slots:
    void aPreparedChangeWaitsToBePublished() {
        const CSession c(openWorld(64, 64));
        expectOk(navlib_change_terrain_cost(c.changes.get(), 0, NAVLIB_NONE, 3));
        const auto prepared = own(navlib_prepared_change_destroy, [&](NavlibPreparedChange** created) {
            return navlib_map_prepare(c.map.get(), c.changes.get(), created);
        });
        int steps = 0;
        for (bool ready = false; !ready; ++steps)
            expectOk(navlib_prepared_change_advance(prepared.get(), 10, &ready));
        QVERIFY(steps > 1);
        QCOMPARE(costAcross(c, 10), 10.0);
        expectOk(navlib_map_publish(c.map.get(), prepared.get()));
        QCOMPARE(costAcross(c, 10), 30.0);
        QCOMPARE(navlib_map_publish(c.map.get(), prepared.get()), NAVLIB_ERROR_INVALID_ARGUMENT);
    }

    void theIndexCatchesUpOnTheGamesTerms() {
        const CSession c(openWorld(64, 64));
        int tasksRun = 0;
        NavlibBakeOptions options = navlib_default_bake_options();
        options.threads = 3;
        options.update_work = 0;
        options.tasks_context = &tasksRun;
        options.run_tasks = [](void* context, std::int32_t count, NavlibTask* task, void* tasks) {
            *static_cast<int*>(context) += count;
            while (count > 0)
                task(tasks, --count);
        };
        expectOk(navlib_map_rebuild_index(c.map.get(), &options));
        QVERIFY(tasksRun > 0);

        expectOk(navlib_change_cell_cost(c.changes.get(), {10, 0, 0}, 5));
        applyAndClear(c);
        bool caughtUp = true;
        expectOk(navlib_map_catch_up(c.map.get(), 0, &caughtUp));
        QVERIFY(!caughtUp);
        while (!caughtUp) {
            QCOMPARE(costAcross(c, 10), 12.0);
            expectOk(navlib_map_catch_up(c.map.get(), NAVLIB_DEFAULT_WORK, &caughtUp));
        }
    }

    void addsAndRemovesOneItem() {
        const CSession c(openWorld(8, 8));
        World expected = worldIn(c.map.get());
        const NavlibCell cell{1, 1, 0};
        for (const char* name : {"Old", "New"}) {
            const NavlibDoor door{name, &cell, 1, false, nullptr, 0, 0};
            const NavlibLink link{name, {0, 0, 0}, {7, 0, 0}, 2, UINT32_MAX};
            const NavlibMarker marker{name, "fuel", cell};
            expectOk(navlib_change_add_door(c.changes.get(), &door));
            expectOk(navlib_change_add_link(c.changes.get(), &link));
            expectOk(navlib_change_add_marker(c.changes.get(), &marker));
        }
        for (const auto remove :
             {navlib_change_remove_door, navlib_change_remove_link, navlib_change_remove_marker})
            expectOk(remove(c.changes.get(), 0));
        applyAndClear(c);
        expected.doors = {{"New", {{1, 1}}, false}};
        expected.links = {{"New", {0, 0}, {7, 0}, 2}};
        expected.markers = {{"New", "fuel", {1, 1}}};
        QVERIFY(worldIn(c.map.get()) == expected);
    }

    void lentNamesOutlastOtherChanges() {
        World world = openWorld(8, 8);
        world.doors = {{"Gate", {{1, 1}}, false}};
        const CSession c(world);
        const auto read = [&] {
            std::pair<NavlibTerrain, NavlibDoor> parts{};
            expectOk(navlib_map_terrain(c.map.get(), 0, NAVLIB_NONE, &parts.first));
            expectOk(navlib_map_door(c.map.get(), 0, &parts.second));
            return parts;
        };
        const auto [terrain, door] = read();
        expectOk(navlib_change_door(c.changes.get(), 0, true));
        expectOk(navlib_change_terrain_cost(c.changes.get(), 0, NAVLIB_NONE, 2));
        applyAndClear(c);
        const auto [terrainNow, doorNow] = read();
        QVERIFY(terrainNow.name == terrain.name && doorNow.name == door.name && doorNow.cells == door.cells);
        QCOMPARE(std::tuple(terrainNow.cost, doorNow.open), std::tuple(2.0, true));
    }

    void namesCanBeReadWhileAnotherThreadReplacesThem() {
        static constexpr const char* kName = "A name too long to lie inside its string";
        World world = openWorld(8, 8);
        world.markers = {{kName, "", {}}};
        const CSession c(world);
        const NavlibMarker same{kName, "", {}};
        expectOk(navlib_change_markers(c.changes.get(), &same, 1));
        auto writer = std::async(std::launch::async, [&] {
            for (int i = 0; i < 500; ++i)
                expectOk(navlib_map_apply(c.map.get(), c.changes.get()));
        });
        do {
            NavlibMarker marker{};
            expectOk(navlib_map_marker(c.map.get(), 0, &marker));
            std::this_thread::yield();
            QCOMPARE(marker.name, kName);
        } while (writer.wait_for(std::chrono::seconds(0)) != std::future_status::ready);
        writer.get();
    }

    void aSlowCallHoldsUpNoChange() {
        CSession c(openWorld(8, 8));
        expectOk(navlib_change_terrain_cost(c.changes.get(), 0, NAVLIB_NONE, 2));
        NavlibBakeOptions options = navlib_default_bake_options();
        options.context = &c;
        options.progress = [](void* context, double) {
            std::async(std::launch::async, applyAndClear, std::cref(*static_cast<CSession*>(context))).get();
            return true;
        };
        NavlibMemory memory{};
        expectOk(navlib_map_rebuild_index(c.map.get(), &options));
        expectOk(navlib_map_estimate_memory(c.map.get(), &options, 0, &memory));
        QCOMPARE(costAcross(c, 5), 10.0);
    }

    void aCallbackMayUseItsOwnQueryAndChangeTheMap() {
        CSession c(openWorld(8, 8));
        const std::array<NavlibCell, 2> goals{{{7, 7, 0}, {6, 0, 0}}};
        NavlibPathRequest request = navlib_default_path_request();
        request.goal_kind = NAVLIB_GOAL_LIST;
        request.goals = goals.data();
        request.goal_count = 2;
        request.context = &c;
        request.expanded = [](void* context, NavlibCell, double) {
            CSession& session = *static_cast<CSession*>(context);
            expectOk(navlib_change_terrain_cost(session.changes.get(), 0, NAVLIB_NONE, 2));
            applyAndClear(session);
            const std::vector<NavlibCell> many(100, {0, 2, 0});
            NavlibPathRequest inner = navlib_default_path_request();
            inner.goal_kind = NAVLIB_GOAL_LIST;
            inner.goals = many.data();
            inner.goal_count = 100;
            expectOk(navlib_begin_path(session.query.get(), &inner));
            expectOk(navlib_resume_path(session.query.get(), 1000, &session.path));
            QCOMPARE(session.path.cost, 4.0);
        };
        expectOk(navlib_find_path(c.query.get(), &request, &c.path));
        QCOMPARE(std::tuple(c.path.cost, c.path.goal), std::tuple(6.0, 1));
        QCOMPARE(c.pathPoints(), (std::vector<Waypoint>{{{0, 0}}, {{6, 0}}}));

        expectOk(navlib_begin_path(c.query.get(), &request));
        do
            expectOk(navlib_resume_path(c.query.get(), 2, &c.path));
        while (c.path.status == NAVLIB_PATH_IN_PROGRESS);
        QCOMPARE(std::tuple(c.path.cost, c.path.current), std::tuple(12.0, false));
    }
};

WAYPAINT_TEST(CLiveTest)
#include "c_live_test.moc"
