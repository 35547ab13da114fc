#include "formats/level_file/parts.h"

namespace waypaint {

JsonOut profileJson(const Profile& profile, const Level& level) {
    JsonOut terrainCosts = JsonOut::object();
    for (const auto& [terrain, cost] : profile.terrainCosts) {
        terrainCosts.add(nameAt(level.terrains, terrain), costJson(cost));
    }
    JsonOut layerWeights = JsonOut::object();
    for (const auto& [layer, weight] : profile.layerWeights)
        layerWeights.add(nameAt(level.layers, layer), weight);
    JsonOut json = JsonOut::object({{"name", profile.name},
                                    {"size", profile.size},
                                    {"moves", directionCount(profile.moves)},
                                    {"corners", kCornersNames[profile.corners]},
                                    {"turnCost", profile.turnCost},
                                    {"terrainCosts", terrainCosts},
                                    {"layerWeights", layerWeights}});
    json.spread();
    return json;
}

Profile readProfile(const JsonIn& json, const Level& level) {
    json.allowOnly({"name", "size", "moves", "corners", "turnCost", "terrainCosts", "layerWeights"});
    const auto moves = kMovesNames.find(std::to_string(json["moves"].integer()));
    if (!moves)
        json["moves"].fail("must be 4 or 8");
    Profile profile{.name = json["name"].text(),
                    .size = json["size"].integer(),
                    .moves = *moves,
                    .corners = readEnum(json["corners"], kCornersNames),
                    .turnCost = json["turnCost"].number(0)};
    for (const auto& [name, cost] : json["terrainCosts"].members()) {
        profile.terrainCosts[indexNamed(level.terrains, name, cost, "terrain")] = readCost(cost);
    }
    for (const auto& [name, weight] : json["layerWeights"].members())
        profile.layerWeights[indexNamed(level.layers, name, weight, "layer")] = weight.number();
    return profile;
}

} // namespace waypaint
