#include "formats/level_file/parts.h"
#include "level/sunlight.h"

#include <QObject>

namespace waypaint {

void addFields(JsonOut& json, const TerrainType& terrain, const Level& /*level*/) {
    json.add("colour", colourName(terrain.colour));
    json.add("cost", terrain.cost);
}

TerrainType readTerrain(const JsonIn& json, const Level& /*level*/) {
    json.allowOnly({"name", "id", "after", "colour", "cost"});
    return {json["name"].text(), readColour(json["colour"]), json["cost"].number()};
}

void addFields(JsonOut& json, const CostLayer& layer, const Level& /*level*/) {
    json.add("colour", colourName(layer.colour));
    json.add("weight", layer.weight);
    if (layer.view != LayerView{})
        json.add("view", viewJson(layer.view));
    if (layer.sight)
        json.add("sight", true);
    if (layer.sun) {
        json.add("sun", JsonOut::object({{"direction", layer.sun->direction},
                                         {"shadowLength", layer.sun->shadowLength}}));
    }
}

CostLayer readLayer(const JsonIn& json, const Level& level) {
    json.allowOnly(
        {"name", "id", "after", "colour", "weight", "view", "sun", "sight", "values", "corrected"});
    const Plane blank(level.grid.width, level.grid.height);
    CostLayer layer{.name = json["name"].text(),
                    .colour = readColour(json["colour"]),
                    .weight = json["weight"].number(),
                    .painted = blank,
                    .corrected = blank,
                    .view = readView(json["view"]),
                    .sight = json["sight"].flag(false)};
    if (const JsonIn sun = json["sun"]) {
        if (layer.sight)
            sun.fail(QObject::tr("a sight layer cannot have a sun"));
        sun.allowOnly({"direction", "shadowLength"});
        layer.sun = {sun["direction"].number(), sun["shadowLength"].numberIn(0, kMaxShadowLength)};
    }
    return layer;
}

} // namespace waypaint
