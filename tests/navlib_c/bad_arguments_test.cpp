#include "c_helpers.h"

#include <future>

using namespace testing;

namespace {

/// Calls `function` once for each pointer argument, with that one null. Counts the calls that were not
/// refused.
template <class... Args>
int nullsAccepted(NavlibStatus (*function)(Args...), std::type_identity_t<Args>... args) {
    int accepted = 0;
    std::tuple<Args...> given(args...);
    const auto tryWithout = [&]<class T>(T& argument) {
        if constexpr (std::is_pointer_v<T>) {
            const T kept = std::exchange(argument, nullptr);
            accepted += std::apply(function, given) == NAVLIB_ERROR_INVALID_ARGUMENT ? 0 : 1;
            argument = kept;
        }
    };
    std::apply([&](auto&... each) { (tryWithout(each), ...); }, given);
    return accepted;
}

NavlibPathRequest requestAcross() {
    NavlibPathRequest request = navlib_default_path_request();
    request.goal = {7, 3, 0};
    return request;
}

} // namespace

class BadArgumentsTest : public QObject {
    Q_OBJECT

private slots:
    void nullPointersAreRefused() {
        CSession c(openWorld(8, 8));
        NavlibQuery* query = c.query.get();
        const NavlibPathRequest request = requestAcross();
        const NavlibRangeRequest range = navlib_default_range_request();
        const NavlibFieldRequest field = navlib_default_field_request();
        expectOk(navlib_find_path(query, &request, &c.path));
        NavlibCell cell{};
        double number = 0;
        bool flag = false;
        int count = 0;
        std::uint8_t byte = 0;
        NavlibReachedCell reached{};
        NavlibRayHit hit{};
        NavlibPoint point{1, 1};
        NavlibCellInfo info{};
        NavlibMapInfo mapInfo{};
        NavlibMemory memory{};
        const NavlibMarker marker{"a", "b", {}};
        const NavlibEdge edge{cell, NAVLIB_EAST};
        const auto prepared = own(navlib_prepared_change_destroy, [&](NavlibPreparedChange** created) {
            return navlib_map_prepare(c.map.get(), c.changes.get(), created);
        });
        NavlibPreparedChange* none = nullptr;
        const std::vector<int> accepted{
            nullsAccepted(navlib_map_prepare, c.map.get(), c.changes.get(), &none),
            nullsAccepted(navlib_prepared_change_advance, prepared.get(), 1, &flag),
            nullsAccepted(navlib_map_publish, c.map.get(), prepared.get()),
            nullsAccepted(navlib_map_catch_up, c.map.get(), 1, &flag),
            nullsAccepted(navlib_map_has_thin_wall, c.map.get(), edge, &flag),
            nullsAccepted(navlib_change_add_marker, c.changes.get(), &marker),
            nullsAccepted(navlib_change_base_costs, c.changes.get(), {0, 0, 1, 1, 0}, &number, 1),
            nullsAccepted(navlib_find_path, query, &request, &c.path),
            nullsAccepted(navlib_find_path_between, query, cell, cell, &c.path),
            nullsAccepted(navlib_begin_path, query, &request),
            nullsAccepted(navlib_resume_path, query, 1, &c.path),
            nullsAccepted(navlib_copy_last_path, query, &c.path),
            nullsAccepted(navlib_expand_path, query, &c.path, &c.points[512], 512, &count),
            nullsAccepted(navlib_find_cost, query, cell, cell, &number),
            nullsAccepted(navlib_find_costs, query, &cell, 1, &cell, 1, &number, 1),
            nullsAccepted(navlib_is_reachable, query, cell, cell, &flag),
            nullsAccepted(navlib_has_line_of_sight, query, cell, cell, &flag),
            nullsAccepted(navlib_nearest_open, query, cell, 1, &flag, &cell),
            nullsAccepted(navlib_inspect, query, {0, 0, 1, 1, 0}, &info, 1),
            nullsAccepted(navlib_find_range, query, &range, &reached, 1, &count),
            nullsAccepted(navlib_find_field, query, &field, c.field.get()),
            nullsAccepted(navlib_path_in_range, query, cell, &c.path),
            nullsAccepted(navlib_random_reachable, query, cell, 1, 0, &flag, &cell),
            nullsAccepted(navlib_would_cut_off, query, &cell, 1, &cell, 1, &cell, 1, &flag),
            nullsAccepted(navlib_find_must_pass, query, &cell, 1, &cell, 1, &cell, 1, &count),
            nullsAccepted(navlib_can_see, query, cell, cell, &flag),
            nullsAccepted(navlib_find_view, query, cell, 0, &cell, 1, &count),
            nullsAccepted(navlib_cast_ray, query, point, point, 0, &flag, &hit),
            nullsAccepted(navlib_slide, query, point, point, 0, 0, &point),
            nullsAccepted(navlib_field_cost, c.field.get(), cell, &number),
            nullsAccepted(navlib_field_next, c.field.get(), cell, &flag, c.points.data()),
            nullsAccepted(navlib_map_info, c.map.get(), &mapInfo),
            nullsAccepted(navlib_map_memory, c.map.get(), 0, &memory),
            nullsAccepted(navlib_map_index_of, c.map.get(), NAVLIB_TERRAINS, "Ground", &count),
            nullsAccepted(navlib_map_read_plane, c.map.get(), NAVLIB_PLANE_WALLS, {0, 0, 1, 1, 0}, &byte, 1),
            nullsAccepted(navlib_map_apply, c.map.get(), c.changes.get()),
            nullsAccepted(navlib_change_plane, c.changes.get(), 0, {0, 0, 1, 1, 0}, &byte, 1),
            nullsAccepted(navlib_change_markers, c.changes.get(), &marker, 1)};
        QCOMPARE(accepted, std::vector<int>(accepted.size(), 0));
    }

    void badRequestsLeaveThePathAlone() {
        CSession c(openWorld(8, 8));
        expectOk(navlib_find_path_between(c.query.get(), {0, 0, 0}, {5, 0, 0}, &c.path));
        static constexpr NavlibDoorState kNoSuchDoor{0, true};
        using Request = NavlibPathRequest;
        for (void (*spoil)(Request&) : std::initializer_list<void (*)(Request&)>{
                 [](Request& r) { r = {}; },
                 [](Request& r) { r.radius = std::nan(""); },
                 [](Request& r) { r.radius = -1; },
                 [](Request& r) { r.start_heading = 256; },
                 [](Request& r) { r.goal_heading = -2; },
                 [](Request& r) { r.engine = 2; },
                 [](Request& r) { r.strategy = 256; },
                 [](Request& r) { r.heuristic = 5; },
                 [](Request& r) { r.weight = 0; },
                 [](Request& r) { r.goal_kind = 5; },
                 [](Request& r) { r.goal_kind = NAVLIB_GOAL_TAG; },
                 [](Request& r) { r.goal_tag = "fuel"; },
                 [](Request& r) { r.goal_kind = NAVLIB_GOAL_PREDICATE; },
                 [](Request& r) { r.blocked_count = 1; },
                 [](Request& r) { r.blocked_count = -1; },
                 [](Request& r) { r.goal_kind = NAVLIB_GOAL_ZONE; },
                 [](Request& r) { r.goal_zone = "Camp"; },
                 [](Request& r) { r.start_count = 1; },
                 [](Request& r) { r.max_cost = std::nan(""); },
                 [](Request& r) { r.min_radius = 1; },
                 [](Request& r) {
                     r.doors = &kNoSuchDoor;
                     r.door_count = 1;
                 }}) {
            Request request = requestAcross();
            spoil(request);
            QCOMPARE(navlib_find_path(c.query.get(), &request, &c.path), NAVLIB_ERROR_INVALID_ARGUMENT);
            QCOMPARE(c.path.cost, 5.0);
            QCOMPARE(c.pathPoints(), (std::vector<Waypoint>{{{0, 0}}, {{5, 0}}}));
        }
    }

    void aShortBufferSaysWhatItNeeds() {
        CSession c(openWorld(8, 8));
        c.path.capacity = 2;
        c.points[0].link = 77;
        QCOMPARE(navlib_find_path_between(c.query.get(), {0, 0, 0}, {7, 3, 0}, &c.path),
                 NAVLIB_ERROR_SHORT_BUFFER);
        QCOMPARE(std::tuple(c.path.count, c.points[0].link, navlib_needed_capacity()), std::tuple(0, 77, 3));
        c.path.capacity = 3;
        expectOk(navlib_copy_last_path(c.query.get(), &c.path));
        QCOMPARE(c.pathPoints().back().cell, (Cell{7, 3}));

        int count = -1;
        QCOMPARE(navlib_expand_path(c.query.get(), &c.path, &c.points[8], 7, &count),
                 NAVLIB_ERROR_SHORT_BUFFER);
        QCOMPARE(std::tuple(count, navlib_needed_capacity()), std::tuple(-1, 8));
        QVERIFY(QString(navlib_last_error()).endsWith(" has room for 7, and needs 8"));
        QCOMPARE(navlib_inspect(c.query.get(), {0, 0, INT32_MAX, INT32_MAX, 0}, nullptr, 0),
                 NAVLIB_ERROR_LIMIT_EXCEEDED);
        c.points[1].cell.x = INT32_MIN;
        QCOMPARE(navlib_expand_path(c.query.get(), &c.path, &c.points[8], 99, &count),
                 NAVLIB_ERROR_INVALID_ARGUMENT);
    }

    void oneBadChangeStopsThemAll() {
        const CSession c(openWorld(8, 8));
        const World before = worldIn(c.map.get());
        for (const double cost : {-1.0, std::nan("")}) {
            expectOk(navlib_changes_clear(c.changes.get()));
            expectOk(navlib_change_wall(c.changes.get(), {1, 1, 0}, true));
            expectOk(navlib_change_cell_cost(c.changes.get(), {2, 2, 0}, cost));
            QCOMPARE(navlib_map_apply(c.map.get(), c.changes.get()), NAVLIB_ERROR_INVALID_ARGUMENT);
        }
        QVERIFY(worldIn(c.map.get()) == before);
    }

    void messagesNameTheCauseAndStayOnTheirThread() {
        const CSession c(openWorld(8, 8));
        NavlibQuery* query = nullptr;
        QCOMPARE(navlib_query_create(c.map.get(), "Ghost", &query), NAVLIB_ERROR_UNKNOWN_NAME);
        NavlibMap* map = nullptr;
        auto other =
            std::async(std::launch::async, [&] { return navlib_map_load_memory("junk", 4, nullptr, &map); });
        QCOMPARE(other.get(), NAVLIB_ERROR_DAMAGED);
        QVERIFY(QString(navlib_last_error()).contains("'Ghost'"));

        const QString longName = "x" + QString(5000, u'é');
        navlib_query_create(c.map.get(), qUtf8Printable(longName), &query);
        QVERIFY(QString(navlib_last_error()).endsWith(u'é'));
    }

    void aCallbacksExceptionBecomesAStatus() {
        CSession c(openWorld(8, 8));
        NavlibPathRequest request = requestAcross();
        request.expanded = [](void*, NavlibCell, double) { throw std::logic_error("from the game"); };
        QCOMPARE(navlib_find_path(c.query.get(), &request, &c.path), NAVLIB_ERROR_UNEXPECTED);
        QCOMPARE(navlib_last_error(), "from the game");

        request.expanded = nullptr;
        expectOk(navlib_find_path(c.query.get(), &request, &c.path));
        QCOMPARE(c.path.status, NAVLIB_PATH_FOUND);
    }

    void aRefusedRequestLeavesASlicedSearchRunning() {
        CSession c(openWorld(8, 8));
        std::uint64_t heard = 0;
        NavlibPathRequest request = requestAcross();
        request.context = &heard;
        request.expanded = [](void* count, NavlibCell, double) { ++*static_cast<std::uint64_t*>(count); };
        expectOk(navlib_begin_path(c.query.get(), &request));
        request = requestAcross();
        request.radius = -1;
        QCOMPARE(navlib_begin_path(c.query.get(), &request), NAVLIB_ERROR_INVALID_ARGUMENT);
        expectOk(navlib_resume_path(c.query.get(), 1000, &c.path));
        QCOMPARE(c.path.status, NAVLIB_PATH_FOUND);
        QCOMPARE(heard, c.path.expansions);
    }
};

WAYPAINT_TEST(BadArgumentsTest)
#include "bad_arguments_test.moc"
