#include "navlib/c/map.h"

#include "capi/handles.h"
#include "data/edit_world.h"
#include "data/validate.h"
#include "navlib/nav_file.h"

using namespace navlib;
using namespace navlib::capi;

namespace {

static_assert(NAVLIB_INDEX_FULL == static_cast<int>(IndexKind::Full));

BakeOptions optionsFromC(const NavlibBakeOptions* given) {
    if (given == nullptr)
        return {};
    if (needSettings(given, "the options struct").threads < 0)
        refuse("the thread count", "is negative");
    BakeOptions options{.memoryBudget =
                            static_cast<std::size_t>(std::min<std::uint64_t>(given->memory_budget, SIZE_MAX)),
                        .threads = given->threads,
                        .expectUpdates = given->expect_updates};
    if (given->progress != nullptr)
        options.progress = [given](double done) {
            const CallbackScope scope;
            return given->progress(given->context, done);
        };
    return options;
}

Profile profileFromC(const NavlibProfile& profile) {
    return {nameFromC(profile.name), profile.size, needEnum(profile.moves, Moves::Eight, "a profile's moves"),
            needEnum(profile.corners, Corners::Always, "a profile's corner rule"), profile.turn_cost};
}

World worldFromC(const NavlibWorldDef& def) {
    return {.grid = fromC(def.grid),
            .metric = needEnum(def.metric, Metric::Classic, "the metric"),
            .terrains = listFromC(def.terrains, def.terrain_count, "the terrain list",
                                  [](const NavlibTerrain& t) { return Terrain{nameFromC(t.name), t.cost}; }),
            .layers = listFromC(def.layers, def.layer_count, "the layer list",
                                [](const NavlibLayer& l) { return CostLayer{nameFromC(l.name), l.weight}; }),
            .profiles = listFromC(def.profiles, def.profile_count, "the profile list", profileFromC)};
}

template <class Make> NavlibStatus createMap(NavlibMap** map, const Make& make) {
    return guarded([&] {
        NavlibMap*& created = need(map, "the place for the map");
        created = new NavlibMap{take(make())};
    });
}

void writeMemory(const MemoryUse& use, std::int32_t profile, NavlibMemory* memory) {
    take(detail::checkIndex(profile, use.profiles.size(), "profile"));
    const ProfileMemory& own = use.profiles[profile];
    need(memory, "the place for the memory use") = {use.total(), own.graphBytes, own.indexBytes,
                                                    static_cast<NavlibIndexKind>(own.index)};
}

} // namespace

NavlibBakeOptions navlib_default_bake_options() {
    NavlibBakeOptions options{};
    options.struct_size = sizeof options;
    options.memory_budget = kDefaultMemoryBudget;
    return options;
}

NavlibWorldDef navlib_default_world_def() {
    static const NavlibTerrain ground{"Ground", 1};
    static const NavlibProfile profile = navlib_default_profile();
    NavlibWorldDef def{};
    def.struct_size = sizeof def;
    def.grid = toC(Grid());
    def.terrains = &ground;
    def.profiles = &profile;
    def.terrain_count = def.profile_count = 1;
    return def;
}

NavlibStatus navlib_map_load_file(const char* path, const NavlibBakeOptions* options, NavlibMap** map) {
    return createMap(map, [&] {
        const std::string_view name = needText(path, "the file name");
        return NavMap::load(std::u8string(name.begin(), name.end()), optionsFromC(options));
    });
}

NavlibStatus navlib_map_load_memory(const void* bytes, int32_t size, const NavlibBakeOptions* options,
                                    NavlibMap** map) {
    return createMap(map, [&] {
        return NavMap::load(needArray(static_cast<const std::byte*>(bytes), size, "the file's data"),
                            optionsFromC(options));
    });
}

NavlibStatus navlib_map_bake(const NavlibWorldDef* def, const NavlibChanges* contents,
                             const NavlibBakeOptions* options, NavlibMap** map) {
    return createMap(map, [&] {
        World world = worldFromC(needSettings(def, "the world definition"));
        take(validate(world));
        if (contents != nullptr)
            world = take(detail::edited(detail::SharedWorld(world), contents->list)).toWorld();
        return NavMap::bake(std::move(world), optionsFromC(options));
    });
}

void navlib_map_destroy(NavlibMap* map) { delete map; }

NavlibStatus navlib_map_encode(const NavlibMap* map, void* bytes, int32_t capacity, int32_t* size) {
    return withWorldForLong(map, [&](const World& world) {
        int32_t& written = need(size, "the place for the size");
        const std::vector<std::byte> file = take(encodeNav(world));
        std::ranges::copy(
            file, needRoom(static_cast<std::byte*>(bytes), capacity, file.size(), "the buffer").begin());
        written = countOf(file);
    });
}

NavlibStatus navlib_map_rebuild_index(NavlibMap* map, const NavlibBakeOptions* options) {
    return withWorldForLong(map, [&](const World&) { take(map->map.rebuildIndex(optionsFromC(options))); });
}

NavlibStatus navlib_map_memory(const NavlibMap* map, int32_t profile, NavlibMemory* memory) {
    return guarded([&] { writeMemory(enter(map, "the map").map.memory(), profile, memory); });
}

NavlibStatus navlib_map_estimate_memory(const NavlibMap* map, const NavlibBakeOptions* options,
                                        int32_t profile, NavlibMemory* memory) {
    return withWorldForLong(map, [&](const World& world) {
        writeMemory(take(estimateMemory(world, optionsFromC(options))), profile, memory);
    });
}
