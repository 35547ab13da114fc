// A game in strict C99: it makes a level with a gate, and finds paths as the gate opens.
#include <navlib/navlib_c.h>

#include <stdio.h>

#define CHECK(condition) \
    do { \
        if (!(condition)) { \
            printf("line %d failed; last error: %s\n", __LINE__, navlib_last_error()); \
            return 1; \
        } \
    } while (0)

int main(void) {
    const uint8_t walls[] = {0, 0, 0, 0, 1, 0, 0, 0, 0};
    const NavlibCell gateway = {1, 0, 0};
    const NavlibDoor gate = {.name = "Gate", .cells = &gateway, .cell_count = 1, .open = false};
    NavlibWorldDef def = navlib_default_world_def();
    def.grid.width = def.grid.height = 3;

    NavlibChanges* changes = NULL;
    NavlibMap* map = NULL;
    NavlibQuery* query = NULL;
    CHECK(navlib_changes_create(&changes) == NAVLIB_OK);
    CHECK(navlib_change_plane(changes, NAVLIB_PLANE_WALLS, (NavlibRect){0, 0, 3, 3, 0}, walls, 9) ==
          NAVLIB_OK);
    CHECK(navlib_change_doors(changes, &gate, 1) == NAVLIB_OK);
    CHECK(navlib_map_bake(&def, changes, NULL, &map) == NAVLIB_OK);
    CHECK(navlib_query_create(map, "Nobody", &query) == NAVLIB_ERROR_UNKNOWN_NAME);
    CHECK(navlib_query_create(map, NULL, &query) == NAVLIB_OK);

    NavlibWaypoint points[8];
    NavlibPath path = {.points = points, .capacity = 8};
    NavlibPathRequest request = navlib_default_path_request();
    request.goal = (NavlibCell){2, 0, 0};
    CHECK(navlib_find_path(query, &request, &path) == NAVLIB_OK);
    CHECK(path.status == NAVLIB_PATH_FOUND && path.cost == 6 && path.count == 4 && points[1].cell.y == 2);

    CHECK(navlib_begin_path(query, &request) == NAVLIB_OK);
    CHECK(navlib_changes_clear(changes) == NAVLIB_OK);
    CHECK(navlib_change_door(changes, 0, true) == NAVLIB_OK);
    CHECK(navlib_map_apply(map, changes) == NAVLIB_OK);
    CHECK(navlib_resume_path(query, 100, &path) == NAVLIB_OK && path.cost == 6 && !path.current);

    navlib_map_destroy(map);
    CHECK(navlib_find_path(query, &request, &path) == NAVLIB_OK && path.cost == 2 && path.current);
    navlib_query_destroy(query);
    navlib_changes_destroy(changes);
    return 0;
}
