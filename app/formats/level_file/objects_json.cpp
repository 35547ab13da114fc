#include "formats/level_file/parts.h"

namespace waypaint {

JsonOut markerJson(const Marker& marker) {
    return JsonOut::object({{"name", marker.name}, {"tag", marker.tag}, {"cell", marker.cell}});
}

Marker readMarker(const JsonIn& json) {
    json.allowOnly({"name", "tag", "cell"});
    return {json["name"].text(), json["tag"].text(""), json["cell"].cell()};
}

JsonOut linkJson(const Link& link, const Level& level) {
    JsonOut json =
        JsonOut::object({{"name", link.name}, {"from", link.from}, {"to", link.to}, {"cost", link.cost}});
    // The two forms differ in whether a profile added later may use the link.
    if ((link.profiles >> (navlib::kMaxProfiles - 1)) == 0)
        json.add("only", JsonOut::arrayOf(profileNames(level.profiles, link.profiles)));
    else if (link.profiles != navlib::kAllProfiles)
        json.add("except", JsonOut::arrayOf(profileNames(level.profiles, ~link.profiles)));
    return json;
}

Link readLink(const JsonIn& json, const Level& level) {
    json.allowOnly({"name", "from", "to", "cost", "only", "except"});
    const auto maskOf = [&](const JsonIn& names) {
        navlib::ProfileMask mask = 0;
        for (const JsonIn& name : names.items())
            mask |= navlib::ProfileMask{1} << indexNamed(level.profiles, name.text(), name, "profile");
        return mask;
    };
    const navlib::ProfileMask allowed = json["only"] ? maskOf(json["only"]) : navlib::kAllProfiles;
    return {json["name"].text(), json["from"].cell(), json["to"].cell(), json["cost"].number(),
            allowed & ~maskOf(json["except"])};
}

JsonOut doorJson(const Door& door) {
    return JsonOut::object(
        {{"name", door.name}, {"open", door.open}, {"cells", JsonOut::listOf(door.cells)}});
}

Door readDoor(const JsonIn& json) {
    json.allowOnly({"name", "open", "cells"});
    return {json["name"].text(), json["cells"].list(&JsonIn::cell), json["open"].flag()};
}

JsonOut referenceJson(const ReferenceImage& image, const QString& path) {
    JsonOut json = JsonOut::object(
        {{"path", pathJson(image.path, path)}, {"offset", image.offset}, {"size", image.size}});
    addView(json, image.view);
    return json;
}

ReferenceImage readReference(const JsonIn& json) {
    json.allowOnly({"path", "offset", "size", "view"});
    return {readPath(json["path"]), json["offset"].point(), json["size"].point(), readView(json["view"])};
}

} // namespace waypaint
