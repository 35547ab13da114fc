#include "formats/level_file/common_json.h"

#include "formats/io/files.h"
#include "level/floors.h"

#include <QJsonArray>
#include <QObject>

namespace waypaint {

Colour readColour(const JsonIn& json) {
    const auto colour = parseColour(json.text());
    if (!colour)
        json.fail(QObject::tr("must be a colour such as #ffc94a"));
    return *colour;
}

JsonOut costJson(double cost) { return cost == navlib::kImpassable ? JsonOut("impassable") : JsonOut(cost); }

double readCost(const JsonIn& json) {
    return json.raw().toString() == "impassable" ? navlib::kImpassable : json.number();
}

JsonOut pathJson(const std::string& path, const QString& levelPath) {
    return relativePath(QString::fromStdString(path), levelPath).toStdString();
}

std::string readPath(const JsonIn& json) { return resolvePath(json.string(), json.file()).toStdString(); }

JsonOut propertiesJson(const Properties& properties) {
    JsonOut json = JsonOut::object();
    for (const auto& [key, value] : properties)
        json.add(key, value);
    return json;
}

JsonOut runsJson(const Region& region) {
    return JsonOut::arrayOf(region.spans(), [](const Span& span) {
        return JsonOut::array({span.left, span.y, span.right - span.left});
    });
}

JsonOut placeJson(Cell cell, const Level& level) {
    const Id floor = floorId(level, cell.floor);
    return floor == kFirstFloorId ? JsonOut(Cell{cell.x, cell.y}) : JsonOut::array({cell.x, cell.y, floor});
}

Cell readPlace(const JsonIn& json, const Level& level) {
    if (json.raw().toArray().size() != 3)
        return json.cell() + Cell{0, 0, requireFloor(level, Id(kFirstFloorId), json)};
    const std::vector<JsonIn> parts = json.items();
    return {parts[0].integer(), parts[1].integer(), requireFloor(level, parts[2].text(), json)};
}

int requireFloor(const Level& level, const Id& id, const JsonIn& where) {
    const int floor = floorWithId(level, id);
    if (floor < 0)
        refuseMissingId(where, "floor", id);
    return floor;
}

void refuseMissingId(const JsonIn& where, const char* kind, const Id& id) {
    where.fail(QObject::tr("there is no %1 '%2'; if a merged branch deleted it, put it back")
                   .arg(kind, QString::fromStdString(id)));
}

void addVision(JsonOut& json, const std::optional<Vision>& vision) {
    if (!vision)
        return;
    JsonOut fields =
        JsonOut::object({{"layer", vision->layer}, {"range", vision->range}, {"cone", vision->cone}});
    if (vision->facing != 0)
        fields.add("facing", vision->facing);
    json.add("vision", std::move(fields));
}

std::optional<Vision> readVision(const JsonIn& object) {
    const JsonIn json = object["vision"];
    if (!json)
        return std::nullopt;
    json.allowOnly({"layer", "range", "cone", "facing"});
    return Vision{json["layer"].text(), json["range"].numberIn(0, kMaxVisionRange),
                  json["cone"].numberIn(0, 360), json["facing"] ? json["facing"].numberIn(0, 360) : 0};
}

JsonOut viewJson(const LayerView& view) {
    return JsonOut::object({{"visible", view.visible}, {"locked", view.locked}, {"opacity", view.opacity}});
}

LayerView readView(const JsonIn& json) {
    if (!json)
        return {};
    json.allowOnly({"visible", "locked", "opacity"});
    return {json["visible"].flag(), json["locked"].flag(), json["opacity"].numberIn(0, 1)};
}

} // namespace waypaint
