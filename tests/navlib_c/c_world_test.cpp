#include "c_helpers.h"

#include <QTemporaryDir>

#include <fstream>

using namespace testing;

namespace {

/// Uses every part of a world once.
World furnishedWorld() {
    return {.grid = {3, 2, {16, 8}, {-100, 50}},
            .metric = Metric::Classic,
            .walls = {0, 1, 0, 0, 0, 0},
            .terrain = {0, 0, 0, 1, 1, 0},
            .exits = {0, 0, 4, 0, 0, 0},
            .terrains = {{"Ground", 1}, {"Marais salé", 4}},
            .layers = {{"Sun", 2, {1, 2, 3, 4, 5, 6}}},
            .profiles = {{"Ox", 2, Moves::Four, Corners::Always, 0.5, {{1, kImpassable}}, {{0, 8}}}},
            .markers = {{"Well", "water", {2, 1}}},
            .links = {{"Jump", {0, 0}, {2, 0}, 3, 1}},
            .doors = {{"Gate", {{1, 1}}, false}},
            .fixedCosts = {0, 0, 0, 0, 0, 7}};
}

void furnish(NavlibChanges* changes) {
    const World world = furnishedWorld();
    const NavlibRect all{0, 0, 3, 2, 0};
    const NavlibMarker marker{"Well", "water", {2, 1, 0}};
    const NavlibLink link{"Jump", {0, 0, 0}, {2, 0, 0}, 3, 1};
    const NavlibCell doorCell{1, 1, 0};
    const NavlibDoor door{"Gate", &doorCell, 1, true, nullptr, 0, 0};
    const std::uint8_t one = 1;
    for (const NavlibStatus status :
         {navlib_change_plane(changes, NAVLIB_PLANE_WALLS, {0, 0, 2, 1, 0}, &one, 1),
          navlib_change_wall(changes, {0, 0, 0}, false),
          navlib_change_plane(changes, NAVLIB_PLANE_TERRAIN, all, world.terrain.data(), 6),
          navlib_change_plane(changes, NAVLIB_PLANE_EXITS, all, world.exits.data(), 6),
          navlib_change_plane(changes, 0, all, world.layers[0].values.data(), 6),
          navlib_change_terrain_cost(changes, 1, NAVLIB_NONE, 4),
          navlib_change_terrain_cost(changes, 1, 0, kImpassable),
          navlib_change_layer_weight(changes, 0, NAVLIB_NONE, 2),
          navlib_change_layer_weight(changes, 0, 0, 8), navlib_change_markers(changes, &marker, 1),
          navlib_change_links(changes, &link, 1), navlib_change_doors(changes, &door, 1),
          navlib_change_door(changes, 0, false), navlib_change_cell_cost(changes, {2, 1, 0}, 7),
          navlib_change_cell_cost(changes, {0, 0, 0}, 9),
          navlib_change_restore_cell_cost(changes, {0, 0, 0})})
        expectOk(status);
}

} // namespace

class CWorldTest : public QObject {
    Q_OBJECT

private slots:
    void buildsEveryPart() {
        const std::array<NavlibTerrain, 2> terrains{{{"Ground", 1}, {"Marais salé", 1}}};
        const NavlibLayer layer{"Sun", 1};
        const NavlibProfile ox{"Ox", 2, NAVLIB_MOVES_FOUR, NAVLIB_CORNERS_ALWAYS, 0.5, 0, 0};
        NavlibWorldDef def = navlib_default_world_def();
        def.metric = NAVLIB_METRIC_CLASSIC;
        def.grid = {3, 2, {16, 8}, {-100, 50}, 0, 0, 0, false, 0}; // As C fills what a list leaves out.
        def.terrains = terrains.data();
        def.terrain_count = 2;
        def.layers = &layer;
        def.layer_count = 1;
        def.profiles = &ox;
        const auto changes = own(navlib_changes_destroy, navlib_changes_create);
        furnish(changes.get());
        const auto bake = [&](const NavlibChanges* contents) {
            return own(navlib_map_destroy,
                       [&](NavlibMap** map) { return navlib_map_bake(&def, contents, nullptr, map); });
        };
        QVERIFY(worldIn(bake(changes.get()).get()) == furnishedWorld());
        const auto blank = bake(nullptr);
        expectOk(navlib_map_apply(blank.get(), changes.get()));
        QVERIFY(worldIn(blank.get()) == furnishedWorld());
    }

    void readsEveryPart() {
        const CSession c(furnishedWorld());
        const NavlibMap* map = c.map.get();
        NavlibMapInfo info{};
        expectOk(navlib_map_info(map, &info));
        QCOMPARE(std::tie(info.metric, info.terrain_count, info.door_count),
                 std::tuple(NAVLIB_METRIC_CLASSIC, 2, 1));
        QCOMPARE(navlib_centre_of(info.grid, {2, 1, 0}).x, -60.0);
        QCOMPARE(navlib_cell_at(info.grid, {-60, 62}).y, 1);
        int index = -1;
        expectOk(navlib_map_index_of(map, NAVLIB_TERRAINS, "Marais salé", &index));
        NavlibTerrain terrain{};
        expectOk(navlib_map_terrain(map, index, NAVLIB_NONE, &terrain));
        QCOMPARE(terrain.cost, 4.0);
        expectOk(navlib_map_terrain(map, index, 0, &terrain));
        QCOMPARE(terrain.cost, kImpassable);
        NavlibLayer layer{};
        expectOk(navlib_map_layer(map, 0, 0, &layer));
        QCOMPARE(layer.weight, 8.0);
        NavlibProfile profile{};
        expectOk(navlib_map_profile(map, 0, &profile));
        QCOMPARE(std::tie(profile.size, profile.moves, profile.corners),
                 std::tuple(2, NAVLIB_MOVES_FOUR, NAVLIB_CORNERS_ALWAYS));
        NavlibMarker marker{};
        expectOk(navlib_map_marker(map, 0, &marker));
        QCOMPARE(marker.tag, "water");
        NavlibLink link{};
        expectOk(navlib_map_link(map, 0, &link));
        QCOMPARE(std::tie(link.to.x, link.cost, link.profiles), std::tuple(2, 3.0, 1U));
        NavlibDoor door{};
        expectOk(navlib_map_door(map, 0, &door));
        QCOMPARE(std::tie(door.cell_count, door.cells[0].y, door.open), std::tuple(1, 1, false));
        BytePlane values(4);
        expectOk(navlib_map_read_plane(map, 0, {1, 0, 2, 2, 0}, values.data(), 4));
        QCOMPARE(values, (BytePlane{2, 3, 5, 6}));
    }

    void loadsAFileByItsUtf8Name() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("cour été.nav");
        NavlibMap* none = nullptr;
        QCOMPARE(navlib_map_load_file(qUtf8Printable(path), nullptr, &none), NAVLIB_ERROR_IO);
        QVERIFY(QString(navlib_last_error()).contains("cour été.nav"));
        const std::vector<std::byte> bytes = *encodeNav(furnishedWorld());
        std::ofstream(std::filesystem::path(path.toStdU16String()), std::ios::binary)
            .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
        const auto map = own(navlib_map_destroy, [&](NavlibMap** created) {
            return navlib_map_load_file(qUtf8Printable(path), nullptr, created);
        });
        QVERIFY(worldIn(map.get()) == furnishedWorld());
    }

    void optionsReachTheBake() {
        const CSession c(openWorld(64, 64));
        NavlibBakeOptions options = navlib_default_bake_options();
        const BakeOptions cpp;
        QCOMPARE(
            std::tuple(options.memory_budget, options.threads, options.expect_updates, options.update_work),
            std::tuple(std::uint64_t{cpp.memoryBudget}, cpp.threads, cpp.expectUpdates, cpp.updateWork));
        options.memory_budget = 0;
        NavlibMemory estimate{};
        NavlibMemory memory{};
        expectOk(navlib_map_estimate_memory(c.map.get(), &options, 0, &estimate));
        expectOk(navlib_map_rebuild_index(c.map.get(), &options));
        expectOk(navlib_map_memory(c.map.get(), 0, &memory));
        QCOMPARE(std::tie(memory.index, estimate.index), std::tuple(NAVLIB_INDEX_NONE, NAVLIB_INDEX_NONE));
        QVERIFY(memory.graph_bytes > 0 && memory.total_bytes >= memory.graph_bytes);

        options.progress = [](void*, double) { return false; };
        NavlibWorldDef def = navlib_default_world_def();
        def.grid.width = def.grid.height = 8;
        NavlibMap* map = nullptr;
        QCOMPARE(navlib_map_bake(&def, nullptr, &options, &map), NAVLIB_ERROR_CANCELLED);
        QVERIFY(map == nullptr);
    }
};

WAYPAINT_TEST(CWorldTest)
#include "c_world_test.moc"
