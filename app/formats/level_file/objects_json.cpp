#include "formats/level_file/parts.h"
#include "level/floors.h"

#include <QObject>

namespace waypaint {
namespace {

void addProperties(JsonOut& json, const Properties& properties) {
    if (!properties.empty())
        json.add("properties", propertiesJson(properties));
}

Properties readProperties(const JsonIn& object) {
    Properties properties;
    for (const auto& [key, value] : object["properties"].members())
        properties.emplace(key, value.text());
    return properties;
}

void addAccess(JsonOut& json, navlib::ProfileMask profiles, const Level& level) {
    if (profiles == navlib::kAllProfiles)
        return;
    // The two forms differ in whether a profile added later may pass.
    const bool listsAllowed = (profiles >> (navlib::kMaxProfiles - 1)) == 0;
    JsonOut ids = JsonOut::array();
    for (std::size_t i = 0; i < level.profiles.size(); ++i) {
        if (((profiles >> i & 1) != 0) == listsAllowed)
            ids.append(idOf(level.profiles[i]));
    }
    json.add(listsAllowed ? "only" : "except", std::move(ids));
}

navlib::ProfileMask readAccess(const JsonIn& object, const Level& level) {
    const auto maskOf = [&](const JsonIn& ids) {
        navlib::ProfileMask mask = 0;
        for (const JsonIn& id : ids.items())
            mask |= navlib::ProfileMask{1} << requireId(level.profiles, id.text(), id, "profile");
        return mask;
    };
    return (object["only"] ? maskOf(object["only"]) : navlib::kAllProfiles) & ~maskOf(object["except"]);
}

Span readRun(const JsonIn& json) {
    const std::vector<int> run = json.list([](const JsonIn& number) { return number.integer(); });
    const auto isInRange = [](int number) { return number >= 0 && number <= navlib::kMaxSide; };
    if (run.size() != 3 || !std::ranges::all_of(run, isInRange))
        json.fail(QObject::tr("must be a column, a row and a length, all within the level"));
    return {run[1], run[0], run[0] + run[2]};
}

} // namespace

void addFields(JsonOut& json, const Marker& marker, const Level& level) {
    json.add("tag", marker.tag);
    json.add("cell", placeJson(marker.cell, level));
    addVision(json, marker.vision);
    addProperties(json, marker.properties);
}

Marker readMarker(const JsonIn& json, const Level& level) {
    json.allowOnly({"tag", "cell", "vision", "properties"}, kObjectKeys);
    return {json["name"].text(),  json["tag"].text(""), readPlace(json["cell"], level), {},
            readProperties(json), readVision(json)};
}

void addFields(JsonOut& json, const Link& link, const Level& level) {
    json.add("from", placeJson(link.from, level));
    json.add("to", placeJson(link.to, level));
    json.add("cost", link.cost);
    if (link.bothWays)
        json.add("bothWays", true);
    if (!link.backName.empty())
        json.add("backName", link.backName);
    addAccess(json, link.profiles, level);
    addProperties(json, link.properties);
}

Link readLink(const JsonIn& json, const Level& level) {
    json.allowOnly({"from", "to", "cost", "bothWays", "backName", "only", "except", "properties"},
                   kObjectKeys);
    return {json["name"].text(),          readPlace(json["from"], level),
            readPlace(json["to"], level), json["cost"].number(),
            readAccess(json, level),      json["bothWays"].flag(false),
            json["backName"].text(""),    {},
            readProperties(json)};
}

void addFields(JsonOut& json, const Door& door, const Level& level) {
    json.add("open", door.open);
    json.add("cells", JsonOut::arrayOf(door.cells, [&](Cell cell) { return placeJson(cell, level); }));
    const auto edgeJson = [&](Edge edge) {
        return JsonOut::array({placeJson(edge.cell, level), kDirectionNames[edge.side]});
    };
    if (!door.edges.empty())
        json.add("edges", JsonOut::arrayOf(door.edges, edgeJson));
    addAccess(json, door.profiles, level);
    addProperties(json, door.properties);
}

Door readDoor(const JsonIn& json, const Level& level) {
    json.allowOnly({"open", "cells", "edges", "only", "except", "properties"}, kObjectKeys);
    const auto readEdge = [&](const JsonIn& edge) {
        const std::vector<JsonIn> parts = edge.items();
        if (parts.size() != 2)
            edge.fail(QObject::tr("must be a cell and one of its sides, such as [[3, 1], \"east\"]"));
        return Edge{readPlace(parts[0], level), readEnum(parts[1], kDirectionNames)};
    };
    return {.name = json["name"].text(),
            .cells = json["cells"].list([&](const JsonIn& cell) { return readPlace(cell, level); }),
            .open = json["open"].flag(),
            .edges = json["edges"].list(readEdge),
            .profiles = readAccess(json, level),
            .properties = readProperties(json)};
}

void addFields(JsonOut& json, const Zone& zone, const Level& level) {
    json.add("tag", zone.tag);
    json.add("colour", colourName(zone.colour));
    if (const Id floor = floorId(level, zone.floor); floor != kFirstFloorId)
        json.add("floor", floor);
    json.add("runs", runsJson(zone.cells));
    if (zone.indoors)
        json.add("indoors", true);
    addProperties(json, zone.properties);
}

Zone readZone(const JsonIn& json, const Level& level) {
    json.allowOnly({"tag", "colour", "floor", "runs", "indoors", "properties"}, kObjectKeys);
    Zone zone{.name = json["name"].text(),
              .tag = json["tag"].text(""),
              .cells = Region(json["runs"].list(readRun)),
              .floor = requireFloor(level, json["floor"].text(Id(kFirstFloorId)), json),
              .properties = readProperties(json)};
    zone.indoors = json["indoors"].flag(false);
    if (json["colour"])
        zone.colour = readColour(json["colour"]);
    if (zone.cells.empty() || zone.cells.cellCount() > kMaxZoneCells)
        json["runs"].fail(QObject::tr("must hold from 1 to %1 cells").arg(kMaxZoneCells));
    return zone;
}

void addFields(JsonOut& json, const AcceptedProblem& problem, const Level& level) {
    if (problem.cell)
        json.add("cell", placeJson(*problem.cell, level));
    else
        json.add("of", problem.subject);
}

AcceptedProblem readAccepted(const JsonIn& json, const Level& level) {
    json.allowOnly({"of", "cell"}, kObjectKeys);
    if (json["cell"])
        return {json["name"].text(), {}, readPlace(json["cell"], level)};
    return {json["name"].text(), json["of"].text()};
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
