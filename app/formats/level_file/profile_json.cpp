#include "formats/level_file/parts.h"

#include <QObject>

namespace waypaint {

void addFields(JsonOut& json, const Profile& profile, const Level& level) {
    JsonOut terrainCosts = JsonOut::object();
    for (const auto& [terrain, cost] : profile.terrainCosts) {
        terrainCosts.add(idAt(level.terrains, terrain), costJson(cost));
    }
    JsonOut layerWeights = JsonOut::object();
    for (const auto& [layer, weight] : profile.layerWeights)
        layerWeights.add(idAt(level.layers, layer), weight);
    json.add("size", profile.size);
    json.add("moves", directionCount(profile.moves));
    json.add("corners", kCornersNames[profile.corners]);
    json.add("turnCost", profile.turnCost);
    if (profile.wallCost != 0 || profile.wallRange != 1) {
        json.add("wallCost", profile.wallCost);
        json.add("wallRange", profile.wallRange);
    }
    if (!profile.terrainCosts.empty())
        json.add("terrainCosts", std::move(terrainCosts));
    if (!profile.layerWeights.empty())
        json.add("layerWeights", std::move(layerWeights));
}

Profile readProfile(const JsonIn& json, const Level& level) {
    json.allowOnly({"name", "id", "after", "size", "moves", "corners", "turnCost", "wallCost", "wallRange",
                    "terrainCosts", "layerWeights"});
    const auto moves = kMovesNames.find(std::to_string(json["moves"].integer()));
    if (!moves)
        json["moves"].fail(QObject::tr("must be 4 or 8"));
    Profile profile(json["name"].text(), json["size"].integer());
    profile.moves = *moves;
    profile.corners = readEnum(json["corners"], kCornersNames);
    profile.turnCost = json["turnCost"].number(0);
    profile.wallCost = json["wallCost"].number(0);
    profile.wallRange = json["wallRange"].integer(1);
    for (const auto& [id, cost] : json["terrainCosts"].members()) {
        profile.terrainCosts[requireId(level.terrains, id, cost, "terrain")] = readCost(cost);
    }
    for (const auto& [id, weight] : json["layerWeights"].members())
        profile.layerWeights[requireId(level.layers, id, weight, "layer")] = weight.number();
    return profile;
}

} // namespace waypaint
