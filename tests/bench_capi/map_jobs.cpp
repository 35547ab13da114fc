#include "twins.h"

namespace bench {
namespace {

double revisionOf(const NavlibMap* map) {
    NavlibMapInfo info;
    check(navlib_map_info(map, &info));
    return static_cast<double>(info.revision);
}

Job loading(Twins& t) {
    return {[&t](std::size_t) { return static_cast<double>(NavMap::load(t.file, t.options)->revision()); },
            [&t](std::size_t) { return revisionOf(t.loadInC().get()); }};
}

Job encoding(Twins& t) {
    return {[&t](std::size_t) { return countOf(*encodeNav(t.map.world())); },
            [&t, bytes = t.file](std::size_t) mutable {
                int size = 0;
                check(navlib_map_encode(t.cMap.get(), bytes.data(), countOf(bytes), &size));
                return size;
            }};
}

Job rebuilding(Twins& t) {
    return {[&t](std::size_t) {
                check(t.map.rebuildIndex(t.options));
                return static_cast<double>(t.map.memory().total());
            },
            [&t](std::size_t) {
                NavlibMemory memory;
                check(navlib_map_rebuild_index(t.cMap.get(), &t.cOptions));
                check(navlib_map_memory(t.cMap.get(), 0, &memory));
                return static_cast<double>(memory.total_bytes);
            }};
}

Job estimating(Twins& t) {
    return {
        [&t](std::size_t) { return static_cast<double>(estimateMemory(t.map.world(), t.options)->total()); },
        [&t](std::size_t) {
            NavlibMemory memory;
            check(navlib_map_estimate_memory(t.cMap.get(), &t.cOptions, 0, &memory));
            return static_cast<double>(memory.total_bytes);
        }};
}

Job newQuery(Twins& t) {
    return {[&t](std::size_t) {
                const Query query(t.map);
                return 0;
            },
            [&t](std::size_t) {
                NavlibQuery* query = nullptr;
                check(navlib_query_create(t.cMap.get(), nullptr, &query));
                navlib_query_destroy(query);
                return 0;
            }};
}

Job readingRevision(Twins& t) {
    return {[&t](std::size_t) { return static_cast<double>(t.map.revision()); },
            [&t](std::size_t) { return revisionOf(t.cMap.get()); }};
}

Job readingTerrain(Twins& t) {
    return {[&t](std::size_t) {
                const World& world = t.map.world();
                return world.terrains[indexOfName(world.terrains, "Mud")].cost;
            },
            [&t](std::size_t) {
                int index = 0;
                NavlibTerrain terrain;
                check(navlib_map_index_of(t.cMap.get(), NAVLIB_TERRAINS, "Mud", &index));
                check(navlib_map_terrain(t.cMap.get(), index, NAVLIB_NONE, &terrain));
                return terrain.cost;
            }};
}

Job readingWalls(Twins& t) {
    BytePlane walls(t.world.grid.cellCount());
    return {[=, &t](std::size_t) mutable {
                const BytePlane& source = t.map.world().walls;
                std::fill(std::ranges::copy(source, walls.begin()).out, walls.end(), 0);
                return walls.back();
            },
            [=, &t](std::size_t) mutable {
                check(navlib_map_read_plane(t.cMap.get(), NAVLIB_PLANE_WALLS, toC(t.world.grid.bounds()),
                                            walls.data(), countOf(walls)));
                return walls.back();
            }};
}

} // namespace

std::vector<NamedJob> mapJobs() {
    return {{"load", loading},
            {"encode", encoding},
            {"rebuild", rebuilding},
            {"estimate", estimating},
            {"new-query", newQuery},
            {"read-revision", readingRevision},
            {"read-terrain", readingTerrain},
            {"read-walls", readingWalls}};
}

} // namespace bench
