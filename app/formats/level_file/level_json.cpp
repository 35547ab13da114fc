#include "formats/io/files.h"
#include "formats/level_file/parts.h"
#include "formats/level_file/plane_json.h"
#include "formats/outline.h"

#include <QJsonArray>

namespace waypaint {
namespace {

/// Counts a list before reading it, since its items take many times the memory of their text.
JsonIn listUpTo(const JsonIn& list, int limit) {
    if (const qsizetype count = list.raw().toArray().size(); count > limit)
        list.fail(QString("%1 are more than the limit of %2").arg(count).arg(limit));
    return list;
}

} // namespace

void addLevelParts(JsonOut& json, const Level& level, const QString& path) {
    const auto inLevel = [&](auto write) {
        return [&, write](const auto& item) { return write(item, level); };
    };
    json.add("width", level.grid.width);
    json.add("height", level.grid.height);
    json.add("cellSize", level.grid.cellSize);
    json.add("origin", level.grid.origin);
    json.add("metric", kMetricNames[level.metric]);
    json.add("terrains", JsonOut::listOf(level.terrains, terrainJson));
    json.add("profiles", JsonOut::listOf(level.profiles, inLevel(profileJson)));
    json.add("markers", JsonOut::listOf(level.markers, markerJson));
    json.add("links", JsonOut::listOf(level.links, inLevel(linkJson)));
    json.add("doors", JsonOut::listOf(level.doors, doorJson));
    json.add("routes", JsonOut::listOf(level.routes, inLevel(routeJson)));
    if (level.reference)
        json.add("reference", referenceJson(*level.reference, path));
    addView(json, level.wallsView, "wallsView");
    addView(json, level.terrainView, "terrainView");
    addView(json, level.objectsView, "objectsView");
    json.add("walls", planeJson(level.walls, RowKind::Mask));
    json.add("terrain", planeJson(level.terrain, RowKind::Bytes));
    json.add("exits", planeJson(level.exits, RowKind::Bytes));
    json.add("layers", JsonOut::listOf(level.layers, layerJson));
}

Level readLevelParts(const JsonIn& json) {
    json.allowOnly({"format",  "version",   "width",     "height",      "cellSize",    "origin",
                    "metric",  "terrains",  "profiles",  "markers",     "links",       "doors",
                    "routes",  "reference", "wallsView", "terrainView", "objectsView", "walls",
                    "terrain", "exits",     "layers",    "source"});
    const int width = json["width"].integer();
    const int height = json["height"].integer();
    orFailIn(json.file(), navlib::checkSize(width, height, json["layers"].raw().toArray().size()));
    Level level(width, height);
    const auto inLevel = [&](auto read) {
        return [&, read](const JsonIn& item) { return read(item, level); };
    };
    level.grid.cellSize = json["cellSize"].point();
    level.grid.origin = json["origin"].point();
    level.metric = readEnum(json["metric"], kMetricNames);
    level.terrains = listUpTo(json["terrains"], navlib::kMaxTerrains).list(readTerrain);
    level.layers = json["layers"].list([&](const JsonIn& item) { return readLayer(item, level.grid); });
    level.profiles = listUpTo(json["profiles"], navlib::kMaxProfiles).list(inLevel(readProfile));
    // What follows relies on the lists above being within their limits.
    validateLevel(level, json.file());
    level.markers = listUpTo(json["markers"], navlib::kMaxObjects).list(readMarker);
    level.links = listUpTo(json["links"], navlib::kMaxObjects).list(inLevel(readLink));
    level.doors = listUpTo(json["doors"], navlib::kMaxObjects).list(readDoor);
    level.routes = listUpTo(json["routes"], navlib::kMaxObjects).list(inLevel(readRoute));
    validateLevel(level, json.file());
    if (json["reference"])
        level.reference = readReference(json["reference"]);
    level.wallsView = readView(json["wallsView"]);
    level.terrainView = readView(json["terrainView"]);
    level.objectsView = readView(json["objectsView"]);
    level.walls = readPlane(json["walls"], level.grid, RowKind::Mask);
    level.terrain =
        readPlane(json["terrain"], level.grid, RowKind::Bytes, static_cast<int>(level.terrains.size()) - 1);
    level.exits = readPlane(json["exits"], level.grid, RowKind::Bytes);
    return level;
}

} // namespace waypaint
