#include "c_helpers.h"

using namespace testing;

class CGridTest : public QObject {
    Q_OBJECT

private slots:
    void buildsAndReadsAHouseOfHexagons() {
        World expected{.grid = {4, 3, {8, 6}, {1, 2}, 2, Shape::FlatEven, Projection::Orthogonal, true, 0.25},
                       .metric = Metric::Custom,
                       .profiles = {{.name = "Default", .wallCost = 2, .wallRange = 3}},
                       .doors = {{"Hatch", {}, false, {{{1, 1, 1}, Direction::South}}}},
                       .diagonal = 1.5,
                       .pay = Pay::Entering};
        const Grid& grid = expected.grid;
        expected.walls.resize(grid.cellCount());
        expected.walls[grid.indexOf({3, 2, 1})] = 1;
        expected.baseCosts.resize(grid.cellCount());
        expected.baseCosts[grid.indexOf({2, 0, 1})] = 2.5;
        expected.setThinWall({{0, 1, 1}, Direction::North});

        NavlibProfile profile = navlib_default_profile();
        profile.wall_cost = 2;
        profile.wall_range = 3;
        NavlibWorldDef def = navlib_default_world_def();
        def.grid = {4,    3,   {8, 6}, {1, 2}, 2, NAVLIB_SHAPE_FLAT_EVEN, NAVLIB_PROJECTION_ORTHOGONAL,
                    true, 0.25};
        def.metric = NAVLIB_METRIC_CUSTOM;
        def.diagonal = 1.5;
        def.pay = NAVLIB_PAY_ENTERING;
        def.profiles = &profile;
        const NavlibEdge doorway{{1, 1, 1}, NAVLIB_SOUTH};
        const NavlibEdge fence{{0, 1, 1}, NAVLIB_NORTH};
        const NavlibDoor hatch{"Hatch", nullptr, 0, false, &doorway, 1, 0};
        const double cost = 2.5;
        const auto changes = own(navlib_changes_destroy, navlib_changes_create);
        expectOk(navlib_change_wall(changes.get(), {3, 2, 1}, true));
        expectOk(navlib_change_base_costs(changes.get(), {2, 0, 1, 1, 1}, &cost, 1));
        expectOk(navlib_change_thin_wall(changes.get(), fence, true));
        expectOk(navlib_change_add_door(changes.get(), &hatch));
        const auto map = own(navlib_map_destroy, [&](NavlibMap** created) {
            return navlib_map_bake(&def, changes.get(), nullptr, created);
        });
        QVERIFY(worldIn(map.get()) == expected);

        NavlibMapInfo info{};
        expectOk(navlib_map_info(map.get(), &info));
        QCOMPARE(std::tie(info.pay, info.diagonal, info.grid.floors),
                 std::tuple(NAVLIB_PAY_ENTERING, 1.5, 2));
        const NavlibPoint centre = navlib_centre_of(info.grid, {3, 1, 1});
        QCOMPARE((Point{centre.x, centre.y}), grid.centreOf({3, 1}));
        QCOMPARE(cellOf(navlib_cell_at(info.grid, centre)), (Cell{3, 1}));
        NavlibDoor door{};
        expectOk(navlib_map_door(map.get(), 0, &door));
        QCOMPARE(std::tuple(door.edge_count, door.edges[0].cell.floor, int{door.edges[0].side}),
                 std::tuple(1, 1, int{NAVLIB_SOUTH}));
        bool solid = false;
        expectOk(navlib_map_has_thin_wall(map.get(), fence, &solid));
        QVERIFY(solid);
        expectOk(navlib_map_has_thin_wall(map.get(), doorway, &solid));
        QVERIFY(!solid);
        BytePlane sides(2);
        expectOk(navlib_map_read_plane(map.get(), NAVLIB_PLANE_THIN_WALLS, {0, 0, 1, 2, 1}, sides.data(), 2));
        QCOMPARE(sides, (BytePlane{maskOf(Direction::South), 0}));
    }

    void knowsAHexagonsNeighboursAndCorners() {
        NavlibGrid grid = navlib_default_world_def().grid;
        grid.width = grid.height = 4;
        grid.shape = NAVLIB_SHAPE_POINTY_ODD;
        NavlibCell next{};
        expectOk(navlib_neighbour(grid, {1, 1, 0}, NAVLIB_SOUTH_WEST, &next));
        QCOMPARE(cellOf(next), (Cell{1, 2}));
        QCOMPARE(navlib_neighbour(grid, {1, 1, 0}, NAVLIB_NORTH, &next), NAVLIB_ERROR_INVALID_ARGUMENT);
        std::array<NavlibPoint, 6> corners{};
        int count = 0;
        QCOMPARE(navlib_outline_of(grid, next, corners.data(), 4, &count), NAVLIB_ERROR_SHORT_BUFFER);
        expectOk(navlib_outline_of(grid, next, corners.data(), 6, &count));
        QCOMPARE(count, 6);
        grid.shape = 5;
        QCOMPARE(navlib_neighbour(grid, {1, 1, 0}, NAVLIB_EAST, &next), NAVLIB_ERROR_INVALID_ARGUMENT);
    }
};

WAYPAINT_TEST(CGridTest)
#include "c_grid_test.moc"
