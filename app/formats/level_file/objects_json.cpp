#include "formats/level_file/parts.h"

namespace waypaint {

void addFields(JsonOut& json, const Marker& marker, const Level& /*level*/) {
    json.add("tag", marker.tag);
    json.add("cell", marker.cell);
}

Marker readMarker(const JsonIn& json, const Level& /*level*/) {
    json.allowOnly({"kind", "name", "id", "after", "shift", "tag", "cell"});
    return {json["name"].text(), json["tag"].text(""), json["cell"].cell()};
}

void addFields(JsonOut& json, const Link& link, const Level& level) {
    json.add("from", link.from);
    json.add("to", link.to);
    json.add("cost", link.cost);
    if (link.bothWays)
        json.add("bothWays", true);
    if (!link.backName.empty())
        json.add("backName", link.backName);
    if (link.profiles == navlib::kAllProfiles)
        return;
    // The two forms differ in whether a profile added later may use the link.
    const bool listsAllowed = (link.profiles >> (navlib::kMaxProfiles - 1)) == 0;
    JsonOut ids = JsonOut::array();
    for (std::size_t i = 0; i < level.profiles.size(); ++i) {
        if (((link.profiles >> i & 1) != 0) == listsAllowed)
            ids.append(idOf(level.profiles[i]));
    }
    json.add(listsAllowed ? "only" : "except", std::move(ids));
}

Link readLink(const JsonIn& json, const Level& level) {
    json.allowOnly({"kind", "name", "id", "after", "shift", "from", "to", "cost", "bothWays", "backName",
                    "only", "except"});
    const auto maskOf = [&](const JsonIn& ids) {
        navlib::ProfileMask mask = 0;
        for (const JsonIn& id : ids.items())
            mask |= navlib::ProfileMask{1} << requireId(level.profiles, id.text(), id, "profile");
        return mask;
    };
    const navlib::ProfileMask allowed = json["only"] ? maskOf(json["only"]) : navlib::kAllProfiles;
    return {json["name"].text(),
            json["from"].cell(),
            json["to"].cell(),
            json["cost"].number(),
            allowed & ~maskOf(json["except"]),
            json["bothWays"].flag(false),
            json["backName"].text("")};
}

void addFields(JsonOut& json, const Door& door, const Level& /*level*/) {
    json.add("open", door.open);
    json.add("cells", JsonOut::arrayOf(door.cells));
}

Door readDoor(const JsonIn& json, const Level& /*level*/) {
    json.allowOnly({"kind", "name", "id", "after", "shift", "open", "cells"});
    return {json["name"].text(), json["cells"].list(&JsonIn::cell), json["open"].flag()};
}

JsonOut referenceJson(const ReferenceImage& image, const QString& path) {
    JsonOut json = JsonOut::object(
        {{"path", pathJson(image.path, path)}, {"offset", image.offset}, {"size", image.size}});
    json.add("view", viewJson(image.view));
    return json;
}

ReferenceImage readReference(const JsonIn& json) {
    json.allowOnly({"path", "offset", "size", "view"});
    return {readPath(json["path"]), json["offset"].point(), json["size"].point(), readView(json["view"])};
}

} // namespace waypaint
