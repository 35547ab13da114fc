#include "formats/level_file/common_json.h"

#include "formats/io/files.h"

namespace waypaint {

Colour readColour(const JsonIn& json) {
    const auto colour = parseColour(json.text());
    if (!colour)
        json.fail("must be a colour such as #ffc94a");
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
