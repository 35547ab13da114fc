#include "formats/level_file/parts.h"
#include "formats/level_file/plane_json.h"
#include "level/sunlight.h"

namespace waypaint {

JsonOut terrainJson(const TerrainType& terrain) {
    return JsonOut::object(
        {{"name", terrain.name}, {"colour", colourName(terrain.colour)}, {"cost", terrain.cost}});
}

TerrainType readTerrain(const JsonIn& json) {
    json.allowOnly({"name", "colour", "cost"});
    return {json["name"].text(), readColour(json["colour"]), json["cost"].number()};
}

JsonOut layerJson(const CostLayer& layer) {
    JsonOut json = JsonOut::object(
        {{"name", layer.name}, {"colour", colourName(layer.colour)}, {"weight", layer.weight}});
    addView(json, layer.view);
    if (layer.sun) {
        json.add("sun", JsonOut::object({{"direction", layer.sun->direction},
                                         {"shadowLength", layer.sun->shadowLength}}));
    }
    json.add("values", planeJson(layer.painted, RowKind::Bytes));
    if (layer.sun || !layer.corrected.isAllZero())
        json.add("corrected", planeJson(layer.corrected, RowKind::Mask));
    return json;
}

CostLayer readLayer(const JsonIn& json, const navlib::Grid& grid) {
    json.allowOnly({"name", "colour", "weight", "view", "sun", "values", "corrected"});
    CostLayer layer{.name = json["name"].text(),
                    .colour = readColour(json["colour"]),
                    .weight = json["weight"].number(),
                    .painted = readPlane(json["values"], grid, RowKind::Bytes),
                    .corrected = readPlane(json["corrected"], grid, RowKind::Mask),
                    .view = readView(json["view"])};
    if (const JsonIn sun = json["sun"]) {
        sun.allowOnly({"direction", "shadowLength"});
        layer.sun = {sun["direction"].number(), sun["shadowLength"].numberIn(0, kMaxShadowLength)};
    }
    return layer;
}

} // namespace waypaint
