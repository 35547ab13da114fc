#include "map.h"

// Profiles, terrains, cost layers, and how a move is paid for.
namespace addon {
namespace {

using gd::Ref;
using navlib::World;

/// With the values of `AStarGrid2D`'s.
enum class DiagonalMode : std::uint8_t { Always, Never, AtLeastOneWalkable, OnlyIfNoObstacles };

struct Profile : gd::Instance {
    static constexpr const char* kName = "WaypaintProfile";
    static constexpr const char* kParent = "Resource";

    std::string name = "Default";
    int size = 1;
    DiagonalMode diagonalMode = DiagonalMode::OnlyIfNoObstacles;
    double turnCost = 0;
    double wallCost = 0;
    int wallRange = 1;
    gd::Dictionary terrainCosts;
    gd::Dictionary layerWeights;
};

constexpr std::array<navlib::Corners, 4> kCornersByMode{navlib::Corners::Always, navlib::Corners::Never,
                                                        navlib::Corners::OneOpen, navlib::Corners::Never};

template <class Named>
std::map<int, double> byIndex(const gd::Dictionary& byName, const std::vector<Named>& items,
                              const char* kind) {
    std::map<int, double> values;
    for (const auto& [name, value] : byName.entries())
        values[indexOf(items, name, kind)] = value.template as<double>();
    return values;
}

void setProfile(World& world, const Profile& from) {
    const navlib::Profile profile{.name = from.name,
                                  .size = from.size,
                                  .moves = from.diagonalMode == DiagonalMode::Never ? navlib::Moves::Four
                                                                                    : navlib::Moves::Eight,
                                  .corners = kCornersByMode[static_cast<std::size_t>(from.diagonalMode)],
                                  .turnCost = from.turnCost,
                                  .terrainCosts = byIndex(from.terrainCosts, world.terrains, "terrain"),
                                  .layerWeights = byIndex(from.layerWeights, world.layers, "layer"),
                                  .wallCost = from.wallCost,
                                  .wallRange = from.wallRange};
    const int index = navlib::indexOfName(world.profiles, from.name);
    (index < 0 ? world.profiles.emplace_back() : world.profiles[index]) = profile;
}

Ref<Profile> profileOf(const World& world, int index) {
    const navlib::Profile& from = world.profiles[index];
    auto profile = Ref<Profile>::make();
    profile->name = from.name;
    profile->size = from.size;
    profile->diagonalMode = from.moves == navlib::Moves::Four          ? DiagonalMode::Never
                            : from.corners == navlib::Corners::Always  ? DiagonalMode::Always
                            : from.corners == navlib::Corners::OneOpen ? DiagonalMode::AtLeastOneWalkable
                                                                       : DiagonalMode::OnlyIfNoObstacles;
    profile->turnCost = from.turnCost;
    profile->wallCost = from.wallCost;
    profile->wallRange = from.wallRange;
    for (const auto& [terrain, cost] : from.terrainCosts)
        profile->terrainCosts[world.terrains[terrain].name] = gd::Variant::of(cost);
    for (const auto& [layer, weight] : from.layerWeights)
        profile->layerWeights[world.layers[layer].name] = gd::Variant::of(weight);
    return profile;
}

template <auto kList> std::vector<std::string> namesOf(Map& map) {
    const auto shared = map.shared();
    const auto world = shared->names();
    std::vector<std::string> names(((*world).*kList).size());
    std::ranges::transform((*world).*kList, names.begin(), [](const auto& item) { return item.name; });
    return names;
}

std::optional<int> profileIfNamed(Map& map, const std::string& name) {
    return name.empty() ? std::nullopt : std::optional(map.shared()->profileNamed(name));
}

void describeProfile() {
    gd::Class<Profile> c(
        "A kind of agent: its size, its moves and its costs.",
        "Give it to [method WaypaintMap.set_profile], and name it in [member WaypaintOptions.profile]. "
        "Each profile has an index of its own, which takes memory and time to build.");
    c.enumeration<DiagonalMode>(
        "DiagonalMode",
        {{"DIAGONAL_MODE_ALWAYS", DiagonalMode::Always, "A diagonal move may pass between two walls."},
         {"DIAGONAL_MODE_NEVER", DiagonalMode::Never, "There are four moves."},
         {"DIAGONAL_MODE_AT_LEAST_ONE_WALKABLE", DiagonalMode::AtLeastOneWalkable,
          "A diagonal move needs one of the cells beside it open."},
         {"DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES", DiagonalMode::OnlyIfNoObstacles,
          "A diagonal move needs both cells beside it open."}});
    c.field("name", "A map that is made in Godot starts with one profile, named [code]Default[/code].",
            &Profile::name);
    c.field("size", "It covers size x size squares, or the hexagons within size - 1 steps.", &Profile::size,
            gd::kHintRange, "1,32");
    c.field("diagonal_mode", "Hexagons always have six moves.", &Profile::diagonalMode);
    c.field("turn_cost", "Paid for each 90 degrees.", &Profile::turnCost, gd::kHintRange,
            "0,10,0.01,or_greater");
    c.field("wall_cost",
            "Added to the cost of a cell beside a wall, so that paths take the middle of a corridor.",
            &Profile::wallCost, gd::kHintRange, "0,10,0.01,or_greater");
    c.field("wall_range", "The gap, in cells, at which [member wall_cost] has fallen to 0.",
            &Profile::wallRange, gd::kHintRange, "1,16");
    c.field("terrain_costs", "Its own costs, by the terrain's name. [constant @GDScript.INF] bars a terrain.",
            &Profile::terrainCosts);
    c.field("layer_weights", "Its own weights, by the layer's name.", &Profile::layerWeights);
}

} // namespace

void describeMapRules(MapClass& c) {
    describeProfile();
    c.method("get_profile_names()", "Returns the profiles' names.",
             [](Map& map) { return namesOf<&World::profiles>(map); });
    c.method("get_profile(name = '')", "Returns a copy of a profile. [method set_profile] puts it back.",
             [](Map& map, const std::string& name) {
                 const auto shared = map.shared();
                 return profileOf(*shared->view(), shared->profileNamed(name));
             });
    c.method("set_profile(profile)",
             "Replaces the profile of the same name, or adds it. Emits [signal replaced].",
             [](Map& map, const Ref<Profile>& profile) {
                 map.rebuild([&](World& world) { setProfile(world, *profile); });
             });

    c.method("get_terrain_names()", "Returns the terrains' names. A cell starts with the first.",
             [](Map& map) { return namesOf<&World::terrains>(map); });
    c.method("add_terrain(name, cost)", "Adds a kind of ground. Emits [signal replaced].",
             [](Map& map, const std::string& name, double cost) {
                 map.rebuild([&](World& world) { world.terrains.push_back({name, cost}); });
             });
    c.method("set_terrain_cost(terrain, cost, profile = '')",
             "Sets one profile's own cost or, with no name, the cost for all that have none.",
             [](Map& map, const std::string& name, double cost, const std::string& profile) {
                 const int terrain = indexOf(map.shared()->names()->terrains, name, "terrain");
                 map.checkAndGather(navlib::change::TerrainCost{terrain, cost, profileIfNamed(map, profile)});
             });

    c.method("get_layer_names()", "Returns the cost layers' names.",
             [](Map& map) { return namesOf<&World::layers>(map); });
    c.method(
        "add_layer(name, weight)",
        "Adds a cost layer, such as danger. It adds [code]weight * value / 255[/code] to each cell's cost. "
        "Emits [signal replaced].",
        [](Map& map, const std::string& name, double weight) {
            map.rebuild([&](World& world) { world.layers.push_back({name, weight}); });
        });
    c.method("set_layer_weight(layer, weight, profile = '')",
             "Sets one profile's own weight or, with no name, the weight for all that have none.",
             [](Map& map, const std::string& name, double weight, const std::string& profile) {
                 const int layer = indexOf(map.shared()->names()->layers, name, "layer");
                 map.checkAndGather(navlib::change::LayerWeight{layer, weight, profileIfNamed(map, profile)});
             });

    c.property(
        "diagonal_length", "From 1 to 2, where a straight move has 1. Setting it emits [signal replaced].",
        [](Map& map) {
            const navlib::Lattice lattice = map.shared()->names()->lattice();
            return lattice.diagonalLength() / lattice.straightLength();
        },
        [](Map& map, double length) {
            map.rebuild([&](World& world) {
                world.metric = navlib::Metric::Custom;
                world.diagonal = length;
            });
        });
    c.property(
        "pay_on_entering",
        "A move costs its length times the mean of its two cells' costs or, with this, times the cost of the "
        "cell "
        "that it enters, as in [AStarGrid2D]. Setting it emits [signal replaced].",
        [](Map& map) { return map.shared()->names()->pay == navlib::Pay::Entering; },
        [](Map& map, bool entering) {
            map.rebuild(
                [&](World& world) { world.pay = entering ? navlib::Pay::Entering : navlib::Pay::Mean; });
        });
}

} // namespace addon
