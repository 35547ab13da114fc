#include "twins.h"

namespace bench {
namespace {

World furnished(World world) {
    const int side = world.grid.width;
    world.terrains.push_back({"Mud", 3});
    world.doors.insert(world.doors.begin(), Door{"Gate", {{side / 2 + 1, side / 2 + 1}}});
    for (int i = 0; i < 10; ++i)
        world.markers.push_back({"Goal", "goal", {side * i / 10 + 1, side * (i * 3 % 10) / 10 + 1}});
    Zone& camp = world.zones.emplace_back(Zone{"Camp", "", {}});
    for (int i = 0, width = std::min(side / 4, 32); i < width * width; ++i)
        camp.cells.push_back({side / 4 + i % width, side / 4 + i / width});
    return world;
}

NavlibBakeOptions optionsForC(const BakeOptions& given) {
    NavlibBakeOptions options = navlib_default_bake_options();
    options.memory_budget = given.memoryBudget;
    options.threads = given.threads;
    options.expect_updates = given.expectUpdates;
    return options;
}

} // namespace

Twins::Twins(std::string_view kind, int side, std::size_t memoryBudget)
    : world(furnished(makeLevel(kind, side))),
      file(*encodeNav(world)),
      options{.memoryBudget = memoryBudget, .threads = 1, .expectUpdates = true},
      map(*NavMap::load(file, options)),
      query(map),
      trips(makeTrips(map, kTrips)),
      cOptions(optionsForC(options)),
      cMap(loadInC()),
      cQuery(own(navlib_query_destroy,
                 [&](NavlibQuery** made) { return navlib_query_create(cMap.get(), nullptr, made); })) {}

Owned<NavlibMap> Twins::loadInC() const {
    return own(navlib_map_destroy, [&](NavlibMap** made) {
        return navlib_map_load_memory(file.data(), countOf(file), &cOptions, made);
    });
}

CellList::CellList(const Twins& twins, int count) {
    for (const Trip& trip : std::span(twins.trips).last(count)) {
        cpp.push_back(trip.goal);
        c.push_back(toC(trip.goal));
    }
}

} // namespace bench
