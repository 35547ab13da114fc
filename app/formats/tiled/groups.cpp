#include "formats/tiled/groups.h"

#include "formats/mapping/name_hints.h"

#include <QJsonArray>
#include <QObject>

namespace waypaint {
namespace {

bool isGroup(const JsonIn& layer) { return layer["type"].string() == "group"; }

void addNested(const JsonIn& json, const NestedLayer& parent, std::vector<NestedLayer>& layers) {
    NestedLayer layer = parent;
    layer.json = json;
    layer.offset += QPointF(json["offsetx"].number(0), json["offsety"].number(0));
    layer.visible = parent.visible && json["visible"].flag(true);
    layer.opacity *= json["opacity"].number(1);
    if (!isGroup(json)) {
        layers.push_back(std::move(layer));
        return;
    }
    layer.group += json["name"].string({}) + '/';
    for (const JsonIn& child : json["layers"].items())
        addNested(child, layer, layers);
}

bool looksLikeAFloor(const JsonIn& group) {
    const QJsonArray properties = group["properties"].raw().toArray();
    return namesAFloor(group["name"].string({})) ||
           std::ranges::any_of(properties,
                               [](const QJsonValue& property) { return property["name"] == "floor"; });
}

} // namespace

std::vector<NestedLayer> flattenGroups(const JsonIn& json, bool asFloors, SourceMap& map) {
    std::vector<JsonIn> groups = json["layers"].items();
    std::erase_if(groups, [](const JsonIn& layer) { return !isGroup(layer); });
    map.offersFloors = groups.size() > 1;
    map.suggestsFloors = map.offersFloors && std::ranges::all_of(groups, looksLikeAFloor);

    std::vector<NestedLayer> layers;
    for (const JsonIn& top : json["layers"].items()) {
        const QString name = top["name"].string({});
        if (!asFloors || !isGroup(top)) {
            addNested(top, {json}, layers);
            if (asFloors && map.offersFloors)
                map.notes
                    << QObject::tr("'%1' is in no group, so it is on its map's lowest floor.").arg(name);
            continue;
        }
        // A floor's group is moved, faded or hidden only to show the floors apart.
        const NestedLayer floor{json, static_cast<int>(map.floors.size()), name + '/'};
        map.floors.push_back({name, tiledLayerId(top).isEmpty() ? floor.scope : tiledLayerId(top)});
        for (const JsonIn& child : top["layers"].items())
            addNested(child, floor, layers);
    }
    return layers;
}

QString tiledLayerId(const JsonIn& layer) {
    return layer["id"].integer(0) > 0 ? "layer" + QString::number(layer["id"].integer()) : "";
}

} // namespace waypaint
