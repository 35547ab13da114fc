#include "formats/level_file/parts.h"
#include "formats/level_file/rearrangement_json.h"

#include <QObject>

namespace waypaint {
namespace {

constexpr EnumNames<Role, 12> kRoleNames{{"ignore", "wall", "open", "terrain", "cost", "cell-cost", "marker",
                                          "door", "zone", "one-way", "link", "patrol"}};

JsonOut ruleJson(const MappingRule& rule) {
    JsonOut json = JsonOut::object({{"select", rule.selection}, {"as", kRoleNames[rule.role]}});
    if (!rule.name.empty())
        json.add("name", rule.name);
    if (rule.amount)
        json.add("amount", costJson(*rule.amount));
    if (rule.optional)
        json.add("optional", true);
    return json;
}

MappingRule readRule(const JsonIn& json) {
    json.allowOnly({"select", "as", "name", "amount", "optional"});
    return {json["select"].text(), readEnum(json["as"], kRoleNames), json["name"].text(""),
            json["amount"] ? std::optional(readCost(json["amount"])) : std::nullopt,
            json["optional"].flag(false)};
}

JsonOut placedMapJson(const PlacedMap& map) {
    JsonOut json = JsonOut::object({{"name", map.name}});
    if (!map.id.empty())
        json.add("id", map.id);
    if (!map.key.empty())
        json.add("key", map.key);
    json.add("area", areaJson(map.area));
    if (map.floor != 0)
        json.add("floor", map.floor);
    if (map.floors != 1)
        json.add("floors", map.floors);
    json.add("position", map.position);
    if (map.infinite)
        json.add("infinite", true);
    return json;
}

PlacedMap readPlacedMap(const JsonIn& json, const navlib::Grid& grid) {
    json.allowOnly({"name", "id", "key", "area", "floor", "floors", "position", "infinite"});
    PlacedMap map{json["name"].text(),          json["id"].text(""),       readArea(json["area"]),
                  json["floor"].integer(0),     json["floors"].integer(1), json["position"].point(),
                  json["infinite"].flag(false), json["key"].text("")};
    if (map.area.empty() || map.area.intersected(grid.bounds()) != map.area || map.floor < 0 ||
        map.floors < 1 || map.floors > grid.floors - map.floor)
        json.fail(QObject::tr("must lie within what was imported"));
    return map;
}

} // namespace

void writeSourceLink(LineWriter& out, const Source& source, const QString& path) {
    const Mapping& mapping = source.mapping;
    out.member("path", pathJson(source.path, path));
    if (!mapping.level.empty())
        out.member("level", mapping.level);
    if (!mapping.levelId.empty())
        out.member("levelId", mapping.levelId);
    if (mapping.floors)
        out.member("floors", true);
    out.openList("rules");
    for (const MappingRule& rule : mapping.rules)
        out.item(ruleJson(rule));
    out.close();
    out.member("cover", mapping.cover);
    if (const auto& image = mapping.costImage) {
        out.member("costImage",
                   JsonOut::object(
                       {{"path", pathJson(image->path, path)}, {"low", image->low}, {"high", image->high}}));
    }
    if (!mapping.scenario.empty())
        out.member("scenario", pathJson(mapping.scenario, path));
    if (mapping.maxRoutes != 0)
        out.member("maxRoutes", mapping.maxRoutes);
    out.member("offset", source.offset);
    if (source.worldPosition != navlib::Point{})
        out.member("worldPosition", source.worldPosition);
    if (!source.maps.empty()) {
        out.openList("maps");
        for (const PlacedMap& map : source.maps)
            out.item(placedMapJson(map));
        out.close();
    }
    out.openObject("imported");
    writeLevelParts(out, *source.imported, path);
    out.close();
}

Source readSourceLink(const JsonIn& json, int version) {
    json.allowOnly({"path", "level", "levelId", "floors", "rules", "cover", "costImage", "scenario",
                    "maxRoutes", "offset", "worldPosition", "maps", "imported"});
    Source source{
        .path = readPath(json["path"]),
        .imported = std::make_shared<const Level>(readLevelParts(json["imported"], version, Namesakes::Keep)),
        .offset = json["offset"].cell(),
        .worldPosition = json["worldPosition"] ? json["worldPosition"].point() : navlib::Point{}};
    const Level& imported = *source.imported;
    source.maps = json["maps"].list([&](const JsonIn& map) { return readPlacedMap(map, imported.grid); });
    const Profile& profile = imported.profiles.front();
    source.mapping = {.rules = json["rules"].list(readRule),
                      .level = json["level"].text(""),
                      .levelId = json["levelId"].text(""),
                      .floors = json["floors"].flag(false),
                      .yUp = imported.grid.yUp,
                      .cover = json["cover"].numberIn(0, 100),
                      .scenario = json["scenario"] ? readPath(json["scenario"]) : "",
                      .maxRoutes = json["maxRoutes"].integer(0),
                      .pay = imported.pay,
                      .size = profile.size,
                      .moves = profile.moves,
                      .corners = profile.corners,
                      .wallCost = profile.wallCost,
                      .wallRange = profile.wallRange};
    if (imported.metric == navlib::Metric::Custom)
        source.mapping.diagonal = imported.diagonal;
    if (const JsonIn image = json["costImage"])
        source.mapping.costImage = {readPath(image["path"]), image["low"].number(), image["high"].number()};
    return source;
}

} // namespace waypaint
