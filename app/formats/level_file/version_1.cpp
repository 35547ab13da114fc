#include "formats/level_file/version_1.h"

#include "formats/level_file/part_lists.h"
#include "formats/level_file/plane_json.h"
#include "level/world_objects.h"

#include <QJsonArray>
#include <QObject>

namespace waypaint {
namespace {

void readRowList(const JsonIn& json, Plane& plane, RowKind kind, int highest = 255) {
    if (!json)
        return;
    if (const qsizetype rows = json.raw().toArray().size(); rows != plane.height())
        json.fail(QObject::tr("has %1 rows, but the level is %2 high").arg(rows).arg(plane.height()));
    for (int y = 0; const JsonIn& text : json.items())
        plane.write({0, y++, plane.width(), 1}, readRow(text, plane.width(), kind, highest));
}

/// Pairs each imported part whose name is gone with a new name for which `isSame(own, imported)` holds.
template <class Named, class IsSame>
void recognise(std::vector<Named>& own, const std::vector<Named>& imported, const IsSame& isSame) {
    const auto idsIn = [](const std::vector<Named>& items) {
        std::unordered_set<Id> ids;
        for (const Named& item : items)
            ids.insert(idOf(item));
        return ids;
    };
    const std::unordered_set<Id> ownIds = idsIn(own);
    const std::unordered_set<Id> importedIds = idsIn(imported);
    std::vector<Named*> strangers;
    for (Named& item : own) {
        if (!importedIds.contains(idOf(item)))
            strangers.push_back(&item);
    }
    for (const Named& old : imported) {
        if (ownIds.contains(idOf(old)))
            continue;
        const auto found =
            std::ranges::find_if(strangers, [&](const Named* item) { return isSame(*item, old); });
        if (found != strangers.end()) {
            setId(**found, idOf(old));
            strangers.erase(found);
        }
    }
}

/// Whether `agrees(own, imported)` holds for most of the cells of `imported` that `counts`.
template <class Counts, class Agrees>
bool mostlyAgree(const Plane& own, const Plane& imported, Cell offset, const Counts& counts,
                 const Agrees& agrees) {
    const Rect both = own.bounds().intersected({offset.x, offset.y, imported.width(), imported.height()});
    std::int64_t lead = 0;
    for (int y = both.y; y < both.bottom(); ++y) {
        const std::vector<std::uint8_t> ours = own.read({both.x, y, both.width, 1});
        const std::vector<std::uint8_t> theirs =
            imported.read({both.x - offset.x, y - offset.y, both.width, 1});
        for (std::size_t x = 0; x < ours.size(); ++x) {
            if (counts(theirs[x]))
                lead += agrees(ours[x], theirs[x]) ? 1 : -1;
        }
    }
    return lead > 0;
}

} // namespace

void refuseKeysUnknownToVersion1(const JsonIn& json) {
    json.allowOnly({"format",  "version",   "width",     "height",      "cellSize",    "origin",
                    "metric",  "terrains",  "profiles",  "markers",     "links",       "doors",
                    "routes",  "reference", "wallsView", "terrainView", "objectsView", "walls",
                    "terrain", "exits",     "layers",    "source"});
}

void finishVersion1(const JsonIn& json, Level& level) {
    readRowList(json["walls"], level.walls, RowKind::Mask);
    readRowList(json["terrain"], level.terrain, RowKind::Bytes, static_cast<int>(level.terrains.size()) - 1);
    readRowList(json["exits"], level.exits, RowKind::Bytes);
    for (std::size_t i = 0; const JsonIn& layer : partsIn(json["layers"], navlib::kMaxLayers)) {
        readRowList(layer["values"], level.layers[i].painted, RowKind::Bytes);
        readRowList(layer["corrected"], level.layers[i++].corrected, RowKind::Mask);
    }
    level.links = levelLinks(worldLinks(level));
    separateIds(level.links);
}

void recogniseRenamedImports(Level& level) {
    const Level& imported = *level.source->imported;
    const Cell offset = level.source->offset;
    recognise(level.terrains, imported.terrains, [&](const TerrainType& own, const TerrainType& old) {
        const auto isOld = [&](std::uint8_t terrain) { return terrain == &old - imported.terrains.data(); };
        const auto isOwn = [&](std::uint8_t terrain, std::uint8_t) {
            return terrain == &own - level.terrains.data();
        };
        return (own.colour == old.colour && own.cost == old.cost) ||
               mostlyAgree(level.terrain, imported.terrain, offset, isOld, isOwn);
    });
    recognise(level.layers, imported.layers, [&](const CostLayer& own, const CostLayer& old) {
        return mostlyAgree(
            own.painted, old.painted, offset, [](std::uint8_t value) { return value != 0; }, std::equal_to());
    });
    recognise(level.markers, imported.markers, [&](const Marker& own, const Marker& old) {
        return own.cell == old.cell + offset && own.tag == old.tag;
    });
}

} // namespace waypaint
