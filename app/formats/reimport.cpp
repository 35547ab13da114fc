#include "formats/reimport.h"

#include "formats/io/files.h"
#include "formats/mapping/object_names.h"
#include "formats/outline.h"
#include "formats/reimport/crop.h"
#include "formats/reimport/map_keys.h"
#include "formats/reimport/merge.h"
#include "formats/reimport/merge_floors.h"
#include "formats/reimport/move_work.h"
#include "formats/reimport/shift.h"
#include "level/floors.h"
#include "level/objects.h"
#include "level/resize.h"
#include "level/thin_walls.h"

#include <QObject>

namespace waypaint {
namespace {

/// Refuses to take work from one level of an LDtk project to another. Gives a sentence if it was renamed.
QStringList confirmSameLevel(const Mapping& before, const Mapping& after, const QString& path) {
    const QString old = QString::fromStdString(before.level);
    const QString fresh = QString::fromStdString(after.level);
    // A name has its world before it only while another world has a level of that name.
    const bool areNamesakes = QStringList{old, old.section('/', -1)}.contains(fresh, Qt::CaseInsensitive) ||
                              old.compare(fresh.section('/', -1), Qt::CaseInsensitive) == 0;
    if (before.levelId.empty() || after.levelId.empty() ? !areNamesakes : before.levelId != after.levelId)
        failIn(path, QObject::tr("the level's work was done on what was imported as '%1', and has no place "
                                 "in what is now '%2'; import "
                                 "that as a new level")
                         .arg(old, fresh));
    return areNamesakes ? QStringList()
                        : QStringList{QObject::tr("The map '%1' is now '%2'.").arg(old, fresh)};
}

/// `base` and `theirs` are the two imports, with their floors aligned.
Cell requireShift(const Level& level, const Imported& fresh, const Level& base, const Level& theirs) {
    const Source& source = *fresh.level.source;
    if (base == theirs)
        return {};
    SourceShift found = findShift({base, level.source->worldPosition}, {theirs, source.worldPosition},
                                  fresh.fixedCoordinates);
    if (!found.choices.empty() && hasOwnWork(level))
        throw ShiftNeeded(QString::fromStdString(source.path), std::move(found.choices));
    return found.likeliest;
}

/// An import as it can be compared with `old`, if version 1 recorded that: it has no ids or properties, and
/// its terrains may have other colours.
Level asInVersion1(const Level& imported, const Level& old) {
    Level level = withUniqueMarkerNames(imported);
    for (Marker& marker : level.markers) {
        marker.id.clear();
        marker.properties.clear();
    }
    for (TerrainType& terrain : level.terrains) {
        terrain.id.clear();
        if (const int namesake = navlib::indexOfName(old.terrains, terrain.name); namesake >= 0)
            terrain.colour = itemAt(old.terrains, namesake).colour;
    }
    return level;
}

/// The level, which lies at `place`, over `area` instead.
Level spreadOver(Level level, Rect place, Rect area) {
    if (place == area)
        return level;
    level.source.reset();
    resizeLevel(level, translated(area, Cell{} - topLeftOf(place)));
    return level;
}

/// `floors` are the ids of those that the import has.
Level importSpreadOver(const Level& imported, const std::vector<Id>& floors, Rect place, Rect area) {
    Level level = spreadOver(imported, place, area);
    for (int floor = 0; floor < level.grid.floors; ++floor) {
        const Region reached(std::ranges::count(floors, floorId(level, floor)) > 0 ? place : Rect{});
        const Region outside = Region(area).subtracted(reached).translated({-area.x, -area.y});
        fillPlane(level.terrain, outside, kNotImported, floor);
    }
    return level;
}

Rect contentBounds(Level& level) {
    Rect bounds;
    forEachPlane(level, [&](const auto& plane) {
        for (int floor = 0; floor < level.grid.floors; ++floor) {
            for (const Rect area : plane.differences({plane.width(), plane.height()}, floor))
                bounds = bounds.united(area);
        }
    });
    // A thin wall needs the cell on its other side too.
    for (int floor = 0; floor < level.grid.floors; ++floor) {
        for (const Edge edge : thinWallsIn(level, level.grid.bounds(), floor))
            bounds = bounds.united(Rect::of(level.lattice().flipped(edge).cell));
    }
    for (const Door& door : level.doors)
        bounds = bounds.united(boundsOfObject(door, level.lattice()));
    forEachObjectCell(level, [&](const Cell& cell) { bounds = bounds.united(Rect::of(cell)); });
    return bounds;
}

/// The box round a level, its two imports, and wherever its work may go, with a cell to spare for thin walls.
Rect reachOfMerge(const MergeFrames& frames, const std::optional<MapPairing>& maps) {
    Rect all = frames.own.united(frames.before).united(frames.after);
    for (const MapFate& fate : maps ? maps->fates : std::vector<MapFate>()) {
        if (fate.fresh && fate.shift != maps->mainShift())
            all = all.united(translated(fate.old.area, fate.shift + topLeftOf(frames.after)).grown(1));
    }
    return all;
}

/// A level that was cropped or enlarged in Waypaint keeps its frame. Any other follows its source, but not so
/// far as to cut off work.
Rect frameAfterMerge(Level& merged, const MergeFrames& frames, const std::optional<WorldPlan>& plan) {
    if (frames.isCropped())
        return frames.own;
    const Rect needed = frames.after.united(plan ? plan->workBounds() : Rect{});
    if (frames.own != frames.before)
        return needed.united(frames.own);
    return needed == frames.own ? needed : needed.united(contentBounds(merged));
}

} // namespace

Imported importAgain(const Source& source) {
    return importLevel(readSourceMap(QString::fromStdString(source.path), source.mapping), source.mapping);
}

Imported reimportLevel(const Level& level, const ReimportAnswers& answers) {
    Level linked = level;
    ReimportAnswers rest = answers;
    Mapping& mapping = linked.source->mapping;
    if (const auto renamed = answers.renamedMaps.find(mapping.level); renamed != answers.renamedMaps.end()) {
        if (level.source->maps.empty())
            rest.renamedMaps.erase(mapping.level);
        mapping.level = renamed->second;
        mapping.levelId.clear();
    }
    return mergeImport(linked, importAgain(*linked.source), rest);
}

Imported mergeImport(const Level& level, Imported fresh, const ReimportAnswers& answers) {
    Source source = *fresh.level.source;
    const QString path = QString::fromStdString(source.path);
    const std::optional<MapPairing> maps = pairMaps(*level.source, source, answers);
    if (maps)
        source = withLastingKeys(std::move(source), *maps);
    else
        fresh.notes << confirmSameLevel(level.source->mapping, source.mapping, path);
    Level merged = level;
    Level base = *level.source->imported;
    Level theirs = *source.imported;
    const FloorAlignment floors(merged, base, theirs);
    const Cell moved = maps            ? maps->mainShift()
                       : answers.shift ? *answers.shift
                                       : requireShift(level, fresh, base, theirs);
    const navlib::Grid ownGrid = merged.grid;
    const bool keepsGrid = theirs.grid == base.grid && moved == Cell{};

    const Cell offset = level.source->offset;
    MergeFrames frames{level.grid.bounds(), translated(base.grid.bounds(), offset),
                       translated(theirs.grid.bounds(), offset - moved)};
    const Rect reach = reachOfMerge(frames, maps);
    orFailIn(path, navlib::checkSize(reach.width, reach.height, std::ssize(level.layers)));
    // From here on, cell 0,0 is the corner of that reach.
    const Rect all{0, 0, reach.width, reach.height};
    for (Rect* area : {&frames.own, &frames.before, &frames.after})
        *area = translated(*area, Cell{} - topLeftOf(reach));
    // What a crop cut off was not erased, and a map may bring it into the frame.
    const Rect shown = frames.before.intersected(frames.own);
    const Rect known = maps && !shown.empty() ? shown : frames.before;
    merged = spreadOver(std::move(merged), frames.own, all);
    base = importSpreadOver(spreadOver(std::move(base), frames.before, known), floors.ofBase(), known, all);
    theirs = importSpreadOver(theirs, floors.ofTheirs(), frames.after, all);

    std::optional<WorldPlan> plan;
    if (maps) {
        plan.emplace(*maps, floors, frames, merged, findOwnWork(merged, base, theirs), path);
        fresh.notes << confirmDiscarding(plan->stranded(), answers, path);
        fresh.notes << moveWork(merged, base, *plan);
        keepMargins(base, *plan, floors);
    }
    if (frames.isCropped())
        forgetCroppedObjects(base, merged, theirs, frames.own);
    fresh.notes << mergeLevels(merged, std::move(base), theirs);
    const Rect frame = frameAfterMerge(merged, frames, plan);
    if (plan)
        wallUpOutside(merged, *plan, floors);
    const CropLosses losses = cropMerged(merged, frame, theirs, level);
    fresh.notes << confirmDiscarding({losses.work}, answers, path) << losses.notes;
    if (frame == frames.own && keepsGrid)
        merged.grid = ownGrid;
    fresh.notes << floors.finish(merged);
    if (moved != Cell{})
        fresh.notes << (maps ? QObject::tr(
                                   "The world's corner has moved, so columns and rows have shifted by %1.")
                             : QObject::tr("The source's content has moved by %1, and your work with it."))
                           .arg(shiftText(moved));
    if (frame.width != ownGrid.width || frame.height != ownGrid.height)
        fresh.notes << QObject::tr("The level is now %1 x %2.").arg(frame.width).arg(frame.height);
    source.offset = topLeftOf(frames.after) - topLeftOf(frame);
    merged.source = std::move(source);
    validateLevel(merged, path);
    fresh.level = std::move(merged);
    return fresh;
}

bool hasSourceChanged(const Source& source, const Imported& fresh) {
    const Source keyed = withKeysOf(*fresh.level.source, source.maps);
    const Level& now = *keyed.imported;
    return keyed.maps != source.maps ||
           (now != *source.imported && asInVersion1(now, *source.imported) != *source.imported);
}

QString sourceProblem(const Source& source) {
    try {
        return hasSourceChanged(source, importAgain(source))
                   ? QObject::tr("has changed since the last import; re-import it")
                   : "";
    } catch (const UserError& error) {
        return QObject::tr("cannot be compared with the level; mend it or unlink it: %1")
            .arg(QString::fromUtf8(error.what()));
    }
}

bool hasOwnWork(const Level& level) {
    if (!level.source)
        return true;
    Level bare = level;
    bare.source.reset();
    bare.shift = {};
    bare.rearrangements.clear();
    return bare != withUniqueMarkerNames(*level.source->imported);
}

} // namespace waypaint
