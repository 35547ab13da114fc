#include "formats/level_file/parts.h"

namespace waypaint {
namespace {

JsonOut endpointJson(const Endpoint& endpoint) {
    if (const auto* marker = std::get_if<MarkerRef>(&endpoint))
        return JsonOut::object({{"marker", marker->name}});
    if (const auto* tag = std::get_if<TagRef>(&endpoint))
        return JsonOut::object({{"tag", tag->tag}});
    return std::get<Cell>(endpoint);
}

Endpoint readEndpoint(const JsonIn& json) {
    if (!json.raw().isObject())
        return json.cell();
    json.allowOnly({"marker", "tag"});
    if (json["tag"])
        return TagRef{json["tag"].text()};
    return MarkerRef{json["marker"].text()};
}

} // namespace

JsonOut routeJson(const Route& route, const Level& level) {
    return JsonOut::object({{"name", route.name},
                            {"colour", colourName(route.colour)},
                            {"profile", nameAt(level.profiles, route.profile)},
                            {"from", endpointJson(route.from)},
                            {"to", endpointJson(route.to)}});
}

Route readRoute(const JsonIn& json, const Level& level) {
    json.allowOnly({"name", "colour", "profile", "from", "to"});
    return {.name = json["name"].text(),
            .colour = readColour(json["colour"]),
            .profile = indexNamed(level.profiles, json["profile"].text(), json["profile"], "profile"),
            .from = readEndpoint(json["from"]),
            .to = readEndpoint(json["to"])};
}

} // namespace waypaint
