#include "c_helpers.h"

using namespace testing;

class CBatchTest : public QObject {
    Q_OBJECT

    World world_{.grid = {.width = 4, .height = 2, .cellSize = {8, 6}}, .walls = {0, 1, 0, 1, 0, 0, 0, 0}};
    NavlibPathRequest request_ = navlib_default_path_request();

private slots:
    void givesWhatSingleCallsGive() {
        CSession c(world_);
        const std::array<NavlibCell, 4> starts{{{0, 0, 0}, {1, 0, 0}, {3, 1, 0}, {9, 9, 0}}};
        const NavlibCell goal{2, 0, 0};
        std::array<NavlibPathSummary, 4> paths{};
        expectOk(navlib_find_paths(c.query.get(), &request_, starts.data(), 4, &goal, 1, paths.data(), 4));
        QCOMPARE(navlib_copy_last_paths(c.query.get(), nullptr, 0), NAVLIB_ERROR_SHORT_BUFFER);
        std::vector<NavlibWaypoint> points(navlib_needed_capacity());
        expectOk(navlib_copy_last_paths(c.query.get(), points.data(), navlib_needed_capacity()));
        for (std::size_t i = 0; i < starts.size(); ++i) {
            expectOk(navlib_find_path_between(c.query.get(), starts[i], goal, &c.path));
            QCOMPARE(paths[i].status, c.path.status);
            QCOMPARE(paths[i].cost, c.path.count > 0 ? c.path.cost : kUnreachable);
            QVERIFY(std::ranges::equal(std::span(points).subspan(paths[i].first_point, paths[i].point_count),
                                       c.pathPoints(), {}, pointOf));
        }
    }

    void refusesListsThatDoNotPairUp() {
        const CSession c(world_);
        const std::array<NavlibCell, 3> cells{};
        std::array<NavlibPathSummary, 3> paths{};
        QCOMPARE(
            navlib_find_paths(c.query.get(), &request_, cells.data(), 3, cells.data(), 2, paths.data(), 3),
            NAVLIB_ERROR_INVALID_ARGUMENT);
        QCOMPARE(
            navlib_find_paths(c.query.get(), &request_, cells.data(), 1, cells.data(), 3, paths.data(), 2),
            NAVLIB_ERROR_SHORT_BUFFER);
        QCOMPARE(navlib_find_paths(c.query.get(), &request_, nullptr, 0, cells.data(), 1, nullptr, 0),
                 NAVLIB_OK);
    }

    void convertsManyPositions() {
        NavlibMapInfo info{};
        expectOk(navlib_map_info(CSession(world_).map.get(), &info));
        const std::array<NavlibCell, 2> cells{{{1, 0, 0}, {3, 1, 0}}};
        std::array<NavlibPoint, 2> centres{};
        std::array<NavlibCell, 2> back{};
        expectOk(navlib_centres_of(info.grid, cells.data(), 2, centres.data(), 2));
        QCOMPARE(centres[1].x, 28.0);
        QCOMPARE(centres[1].y, 9.0);
        expectOk(navlib_cells_at(info.grid, centres.data(), 2, back.data(), 2));
        QVERIFY(std::ranges::equal(cells, back, {}, cellOf, cellOf));
    }
};

WAYPAINT_TEST(CBatchTest)
#include "c_batch_test.moc"
