#include "formats/level_file/parts.h"

namespace waypaint {
namespace {

constexpr EnumNames<Role, 7> kRoleNames{{"ignore", "wall", "open", "terrain", "cost", "cell-cost", "marker"}};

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

} // namespace

JsonOut sourceJson(const Source& source, const QString& path) {
    const Mapping& mapping = source.mapping;
    JsonOut json = JsonOut::object({{"path", pathJson(source.path, path)}});
    if (!mapping.level.empty())
        json.add("level", mapping.level);
    json.add("rules", JsonOut::listOf(mapping.rules, ruleJson));
    json.add("cover", mapping.cover);
    if (const auto& image = mapping.costImage) {
        json.add("costImage",
                 JsonOut::object(
                     {{"path", pathJson(image->path, path)}, {"low", image->low}, {"high", image->high}}));
    }
    if (!mapping.scenario.empty())
        json.add("scenario", pathJson(mapping.scenario, path));
    if (mapping.maxRoutes != 0)
        json.add("maxRoutes", mapping.maxRoutes);
    json.add("offset", source.offset);

    JsonOut imported = JsonOut::object();
    addLevelParts(imported, *source.imported, path);
    json.add("imported", std::move(imported));
    return json;
}

Source readSourceLink(const JsonIn& json) {
    json.allowOnly(
        {"path", "level", "rules", "cover", "costImage", "scenario", "maxRoutes", "offset", "imported"});
    Source source{.path = readPath(json["path"]),
                  .imported = std::make_shared<const Level>(readLevelParts(json["imported"])),
                  .offset = json["offset"].cell()};
    const Profile& profile = source.imported->profiles.front();
    source.mapping = {.rules = json["rules"].list(readRule),
                      .level = json["level"].text(""),
                      .cover = json["cover"].numberIn(0, 100),
                      .scenario = json["scenario"] ? readPath(json["scenario"]) : "",
                      .maxRoutes = json["maxRoutes"].integer(0),
                      .size = profile.size,
                      .moves = profile.moves,
                      .corners = profile.corners};
    if (const JsonIn image = json["costImage"])
        source.mapping.costImage = {readPath(image["path"]), image["low"].number(), image["high"].number()};
    return source;
}

} // namespace waypaint
