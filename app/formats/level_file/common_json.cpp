#include "formats/level_file/common_json.h"

namespace waypaint {

Colour readColour(const JsonIn& json) {
    const auto colour = parseColour(json.text());
    if (!colour)
        json.fail("must be a colour such as #ffc94a");
    return *colour;
}

void addView(JsonOut& json, const LayerView& view, std::string_view key) {
    if (view == LayerView{})
        return;
    json.add(key, JsonOut::object(
                      {{"visible", view.visible}, {"locked", view.locked}, {"opacity", view.opacity}}));
}

LayerView readView(const JsonIn& json) {
    if (!json)
        return {};
    json.allowOnly({"visible", "locked", "opacity"});
    return {json["visible"].flag(), json["locked"].flag(), json["opacity"].numberIn(0, 1)};
}

} // namespace waypaint
