#include "navlib/c/map.h"

#include "capi/handles.h"
#include "data/edit_world.h"
#include "data/validate.h"
#include "navlib/nav_file.h"

using namespace navlib;
using namespace navlib::capi;

namespace {

static_assert(NAVLIB_INDEX_FULL == static_cast<int>(IndexKind::Full));

TaskRunner runnerFromC(NavlibRunTasks* run, void* context) {
    using Task = std::function<void(int)>;
    return [run, context](int count, const Task& task) {
        const Task* lent = &task;
        run(
            context, count, [](void* tasks, int32_t index) { (**static_cast<const Task**>(tasks))(index); },
            static_cast<void*>(&lent));
    };
}

BakeOptions optionsFromC(Call& call, const NavlibBakeOptions* given) {
    if (given == nullptr || !call.hasSettings(given, "the options struct"))
        return {};
    BakeOptions options{.memoryBudget =
                            static_cast<std::size_t>(std::min<std::uint64_t>(given->memory_budget, SIZE_MAX)),
                        .threads = given->threads,
                        .expectUpdates = given->expect_updates,
                        .updateWork = given->update_work};
    if (given->progress != nullptr)
        options.progress = [given](double done) { return given->progress(given->context, done); };
    if (given->run_tasks != nullptr)
        options.runTasks = runnerFromC(given->run_tasks, given->tasks_context);
    return options;
}

Terrain terrainFromC(Call& call, const NavlibTerrain& terrain) {
    return {nameFromC(call, terrain.name), terrain.cost};
}

CostLayer layerFromC(Call& call, const NavlibLayer& layer) {
    return {nameFromC(call, layer.name), layer.weight};
}

Profile profileFromC(Call& call, const NavlibProfile& profile) {
    return {.name = nameFromC(call, profile.name),
            .size = profile.size,
            .moves = call.choice(profile.moves, Moves::Eight, "a profile's moves"),
            .corners = call.choice(profile.corners, Corners::Always, "a profile's corner rule"),
            .turnCost = profile.turn_cost,
            .wallCost = profile.wall_cost,
            .wallRange = profile.wall_range == 0 ? 1 : profile.wall_range};
}

World worldFromC(Call& call, const NavlibWorldDef& def) {
    return {.grid = fromC(call, def.grid),
            .metric = call.choice(def.metric, Metric::Custom, "the metric"),
            .terrains = listFromC(call, def.terrains, def.terrain_count, "the terrain list", terrainFromC),
            .layers = listFromC(call, def.layers, def.layer_count, "the layer list", layerFromC),
            .profiles = listFromC(call, def.profiles, def.profile_count, "the profile list", profileFromC),
            .diagonal = def.diagonal,
            .pay = call.choice(def.pay, Pay::Entering, "the way of paying")};
}

/// Bakes the world that `make(call)` gives.
template <class Make>
NavlibStatus createMap(const NavlibBakeOptions* given, NavlibMap** map, const Make& make) {
    return withHandle(map, "the place for the map", [&](Call& call) {
        const BakeOptions options = optionsFromC(call, given);
        Result<World> world = make(call);
        if (!call.accepts(world))
            return;
        if (Result<NavMap> baked = NavMap::bake(*std::move(world), options); call.accepts(baked))
            call.create(map, *std::move(baked));
    });
}

void giveMemory(Call& call, const MemoryUse& use, std::int32_t profile, NavlibMemory* memory) {
    if (!call.accepts(detail::checkIndex(profile, use.profiles.size(), "profile")))
        return;
    const ProfileMemory& own = use.profiles[profile];
    call.give(memory, {use.total(), own.graphBytes, own.indexBytes, static_cast<NavlibIndexKind>(own.index)});
}

} // namespace

NavlibBakeOptions navlib_default_bake_options() {
    NavlibBakeOptions options{};
    options.struct_size = sizeof options;
    options.memory_budget = kDefaultMemoryBudget;
    options.update_work = BakeOptions().updateWork;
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
    def.diagonal = std::numbers::sqrt2;
    return def;
}

NavlibStatus navlib_map_load_file(const char* path, const NavlibBakeOptions* options, NavlibMap** map) {
    return createMap(options, map, [&](Call& call) {
        const std::string_view name = call.text(path, "the file name");
        return readNav(std::u8string(name.begin(), name.end()));
    });
}

NavlibStatus navlib_map_load_memory(const void* bytes, int32_t size, const NavlibBakeOptions* options,
                                    NavlibMap** map) {
    return createMap(options, map, [&](Call& call) {
        return decodeNav(call.array(static_cast<const std::byte*>(bytes), size, "the file's data"));
    });
}

NavlibStatus navlib_map_bake(const NavlibWorldDef* def, const NavlibChanges* contents,
                             const NavlibBakeOptions* options, NavlibMap** map) {
    return createMap(options, map, [&](Call& call) -> Result<World> {
        World world = call.hasSettings(def, "the world definition") ? worldFromC(call, *def) : World();
        if (!call.accepts(validate(world)) || contents == nullptr)
            return world;
        const auto painted = detail::edited(detail::SharedWorld(world), contents->list);
        NAVLIB_TRY(painted);
        return painted->toWorld();
    });
}

void navlib_map_destroy(NavlibMap* map) { delete map; }

NavlibStatus navlib_map_encode(const NavlibMap* map, void* bytes, int32_t capacity, int32_t* size) {
    return withHandle(map, "the map", [&](Call& call) {
        if (const auto file = encodeNav(map->map.copyWorld()); call.accepts(file))
            copyOut(call, *file, static_cast<std::byte*>(bytes), capacity, size, std::identity());
    });
}

NavlibStatus navlib_map_rebuild_index(NavlibMap* map, const NavlibBakeOptions* options) {
    return withHandle(map, "the map", [&](Call& call) {
        if (const BakeOptions converted = optionsFromC(call, options); call.ok())
            call.accepts(map->map.rebuildIndex(converted));
    });
}

NavlibStatus navlib_map_memory(const NavlibMap* map, int32_t profile, NavlibMemory* memory) {
    return withHandle(map, "the map",
                      [&](Call& call) { giveMemory(call, map->map.memory(), profile, memory); });
}

NavlibStatus navlib_map_estimate_memory(const NavlibMap* map, const NavlibBakeOptions* options,
                                        int32_t profile, NavlibMemory* memory) {
    return withHandle(map, "the map", [&](Call& call) {
        const BakeOptions converted = optionsFromC(call, options);
        if (!call.ok())
            return;
        if (const auto use = estimateMemory(map->map.copyWorld(), converted); call.accepts(use))
            giveMemory(call, *use, profile, memory);
    });
}
