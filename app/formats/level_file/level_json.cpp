#include "formats/io/files.h"
#include "formats/level_file/part_lists.h"
#include "formats/level_file/plane_json.h"
#include "formats/level_file/version_1.h"
#include "formats/outline.h"
#include "level/objects.h"
#include "level/parts.h"
#include "level/references.h"
#include "level/thin_walls.h"

#include <QObject>

namespace waypaint {
namespace {

/// For terrains, profiles and layers, which are few and seldom added.
constexpr int kFewSlots = 8;

/// Calls `visit(list, kind)` with each list that routes can refer to.
template <class Visit> void forEachReferredList(Level& level, const Visit& visit) {
    visit(level.layers, Part::Kind::Layer);
    visit(level.markers, Part::Kind::Marker);
    visit(level.doors, Part::Kind::Door);
    visit(level.zones, Part::Kind::Zone);
    visit(level.routes, Part::Kind::Route);
}

/// Makes routes refer by id instead of by name, or the reverse. A reference to a part that is gone stays
/// as it is, unless it would then mean another.
void translateReferences(Level& level, bool toIds) {
    forEachReferredList(level, [&](const auto& items, Part::Kind kind) {
        if (level.routes.empty() && kind != Part::Kind::Layer)
            return;
        Renaming meanings;
        for (const auto& item : items)
            meanings.emplace(toIds ? item.name : idOf(item), toIds ? idOf(item) : item.name);
        for (const auto& item : items) {
            const std::string& taken = toIds ? idOf(item) : item.name;
            meanings.emplace(taken, deletedName(taken));
        }
        renameReferences(level, kind, meanings);
    });
}

/// Reads the parts of a level's lists.
class ListReader {
public:
    ListReader(Level& level, Namesakes namesakes) : level_(level), namesakes_(namesakes) {}

    template <class Named>
    void read(std::vector<Named> Level::* list, const std::vector<JsonIn>& parts,
              Named (*readPart)(const JsonIn&, const Level&)) {
        std::vector<Named> items;
        for (const JsonIn& json : parts) {
            Named& item = items.emplace_back(readPart(json, level_));
            setId(item, json["id"].text(""));
            // The part may come from a branch on which the level was not resized.
            const Cell offset = level_.shift - readShift(json["shift"]);
            if (offset != Cell{})
                forEachCellOf(item, [&](Cell& cell) { cell = cell + offset; });
            followRearrangements(item, json, level_);
        }
        separateIds(items);
        if (namesakes_ == Namesakes::Number)
            numberLaterNamesakes(items);
        level_.*list = std::move(items);
    }

private:
    /// Parts that never had anything but one name were meant to share it.
    template <class Named> static void numberLaterNamesakes(std::vector<Named>& items) {
        NamePool names(items);
        std::unordered_set<std::string> seen;
        for (Named& item : items) {
            if (!item.id.starts_with(item.name + kNamesakeMark) && !seen.insert(item.name).second)
                setName(item, names.take(item.name));
        }
    }

    Level& level_;
    Namesakes namesakes_;
};

/// By kind.
std::map<std::string, std::vector<JsonIn>> objectsIn(const JsonIn& json, int version) {
    std::map<std::string, std::vector<JsonIn>> objects{{"marker", {}}, {"link", {}},  {"door", {}},
                                                       {"zone", {}},   {"route", {}}, {"accepted", {}}};
    if (version == 1) {
        for (auto& [kind, parts] : objects)
            parts = partsIn(json[(kind + 's').c_str()], navlib::kMaxObjects);
        return objects;
    }
    for (JsonIn& part : partsIn(json["objects"], static_cast<int>(objects.size()) * navlib::kMaxObjects)) {
        const auto parts = objects.find(part["kind"].text());
        if (parts == objects.end())
            part["kind"].fail(QObject::tr("must be one of marker|link|door|zone|route|accepted"));
        parts->second.push_back(std::move(part));
    }
    return objects;
}

void refuseUnknownKeys(const JsonIn& json, int version) {
    if (version == 1)
        return refuseKeysUnknownToVersion1(json);
    json.allowOnly({"format",     "version",  "width",     "height",      "shift",       "cellSize",
                    "origin",     "metric",   "wallsView", "terrainView", "objectsView", "reference",
                    "terrains",   "profiles", "objects",   "walls",       "terrain",     "exits",
                    "costs",      "layers",   "source",    "shape",       "floors",      "hexSide",
                    "projection", "yUp",      "diagonal",  "pay",         "thinWalls",   "rearrangements"});
}

/// Gives doors' edges their stored names. Which cell stores one is known only once a door has been shifted.
void settleDoorEdges(Level& level, const QString& path) {
    for (Door& door : level.doors) {
        for (Edge& edge : door.edges) {
            if (!isInnerEdge(level.grid, edge)) {
                failIn(path,
                       QObject::tr("the door '%1' has an edge that is not between two cells of the level")
                           .arg(QString::fromStdString(door.name)));
            }
            edge = level.lattice().stored(edge);
        }
    }
}

} // namespace

void writeLevelParts(LineWriter& out, Level level, const QString& path) {
    separateIds(level.terrains);
    separateIds(level.profiles);
    separateIds(level.links);
    separateIds(level.accepted);
    forEachReferredList(level, [](auto& items, Part::Kind) { separateIds(items); });
    translateReferences(level, true);

    const auto writeList = [&](const char* key, const auto& items) {
        std::vector<PartLine> lines;
        addPartLines(lines, items, level);
        writePartLines(out, key, std::move(lines), kFewSlots, level);
    };
    writeSettings(out, level, path);
    writeList("terrains", level.terrains);
    writeList("profiles", level.profiles);
    std::vector<PartLine> objects;
    addPartLines(objects, level.markers, level, "marker");
    addPartLines(objects, level.links, level, "link");
    addPartLines(objects, level.doors, level, "door");
    addPartLines(objects, level.zones, level, "zone");
    addPartLines(objects, level.routes, level, "route");
    addPartLines(objects, level.accepted, level, "accepted");
    writePartLines(out, "objects", std::move(objects), kIdSlots, level);
    writePlanes(out, level);
    writeList("layers", level.layers);
    writeRearrangements(out, level);
}

Level readLevelParts(const JsonIn& json, int version, Namesakes namesakes) {
    refuseUnknownKeys(json, version);
    const std::vector<JsonIn> layers = inOrder(partsIn(json["layers"], navlib::kMaxLayers));
    Level level = readSettings(json, countOf(layers));
    readRearrangements(json, level);

    ListReader lists(level, namesakes);
    lists.read(&Level::terrains, inOrder(partsIn(json["terrains"], navlib::kMaxTerrains)), readTerrain);
    lists.read(&Level::layers, layers, readLayer);
    lists.read(&Level::profiles, inOrder(partsIn(json["profiles"], navlib::kMaxProfiles)), readProfile);
    // What follows relies on the lists above being sound.
    validateLevel(level, json.file());
    auto objects = objectsIn(json, version);
    lists.read(&Level::markers, inOrder(std::move(objects["marker"])), readMarker);
    lists.read(&Level::links, inOrder(std::move(objects["link"])), readLink);
    lists.read(&Level::doors, inOrder(std::move(objects["door"])), readDoor);
    lists.read(&Level::zones, inOrder(std::move(objects["zone"])), readZone);
    lists.read(&Level::routes, inOrder(std::move(objects["route"])), readRoute);
    ListReader(level, Namesakes::Keep)
        .read(&Level::accepted, inOrder(std::move(objects["accepted"])), readAccepted);
    translateReferences(level, false);
    validateLevel(level, json.file());
    settleDoorEdges(level, json.file());

    if (version == 1) {
        finishVersion1(json, level);
        return level;
    }
    readPlanes(json, level);
    for (std::size_t i = 0; i < layers.size(); ++i)
        readLayerRows(layers[i], level.layers[i], level);
    return level;
}

} // namespace waypaint
