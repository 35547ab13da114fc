#include "formats/reimport.h"

#include "formats/io/files.h"
#include "formats/mapping/object_names.h"
#include "formats/outline.h"
#include "formats/reimport/merge.h"
#include "formats/reimport/merge_floors.h"
#include "formats/reimport/shift.h"
#include "level/floors.h"
#include "level/objects.h"
#include "level/references.h"
#include "level/resize.h"
#include "level/thin_walls.h"

#include <QObject>

namespace waypaint {
namespace {

QString shiftText(Cell shift) { return QString("%1,%2").arg(shift.x).arg(shift.y); }

std::string shiftQuestion(const QString& path, const std::vector<Cell>& choices) {
    QStringList texts;
    for (const Cell choice : choices)
        texts << shiftText(choice);
    return QObject::
        tr("%1: its content may have moved, and the level's own work would have to move with it. Say by how "
           "many cells to the right and down, with waypaint-cli reimport --shift X,Y. The likeliest: %2")
            .arg(path, texts.join(" or "))
            .toStdString();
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

/// A route must fail, and not end at the edge, if the source has moved its marker out of the frame.
void detachMarkersOutside(Level& level, Rect frame) {
    Renaming gone;
    for (const Marker& marker : level.markers) {
        if (!frame.contains(marker.cell))
            gone.emplace(marker.name, deletedName(marker.name));
    }
    renameReferences(level, Part::Kind::Marker, gone);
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
    const Rect own{area.x - place.x, area.y - place.y, area.width, area.height};
    level.source.reset();
    resizeLevel(level, own);
    return level;
}

/// `floors` are the ids of those that the import has.
Level importSpreadOver(const Level& imported, const std::vector<Id>& floors, Rect place, Rect area) {
    Level level = spreadOver(imported, place, area);
    for (int floor = 0; floor < level.grid.floors; ++floor) {
        const Region reached(std::ranges::count(floors, floorId(level, floor)) > 0 ? place : Rect{});
        const Region outside = Region(area).subtracted(reached).translated({-area.x, -area.y});
        for (const Span& span : outside.spans())
            level.terrain.fill(span.rect(), kNotImported, floor);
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
    for (const Door& door : level.doors) {
        for (const Edge edge : door.edges)
            bounds = bounds.united(Rect::of(level.lattice().flipped(edge).cell));
    }
    forEachObjectCell(level, [&](const Cell& cell) { bounds = bounds.united(Rect::of(cell)); });
    return bounds;
}

} // namespace

ShiftNeeded::ShiftNeeded(const QString& path, std::vector<Cell> likely)
    : UserError(shiftQuestion(path, likely)), choices(std::move(likely)) {}

Imported importAgain(const Source& source) {
    return importLevel(readSourceMap(QString::fromStdString(source.path), source.mapping), source.mapping);
}

Imported reimportLevel(const Level& level, std::optional<Cell> shift) {
    return mergeImport(level, importAgain(*level.source), shift);
}

Imported mergeImport(const Level& level, Imported fresh, std::optional<Cell> shift) {
    Source source = *fresh.level.source;
    Level merged = level;
    Level base = *level.source->imported;
    Level theirs = *source.imported;
    const FloorAlignment floors(merged, base, theirs);
    const Cell moved = shift ? *shift : requireShift(level, fresh, base, theirs);
    const navlib::Grid ownGrid = merged.grid;
    const QString path = QString::fromStdString(source.path);

    // All of these are in the level's cells.
    const Cell from = level.source->offset;
    const Cell to = from - moved;
    const Rect own = level.grid.bounds();
    const Rect before{from.x, from.y, base.grid.width, base.grid.height};
    const Rect after{to.x, to.y, theirs.grid.width, theirs.grid.height};
    const Rect all = own.united(before).united(after);
    orFailIn(path, navlib::checkSize(all.width, all.height, std::ssize(level.layers)));

    merged = spreadOver(std::move(merged), own, all);
    fresh.notes << mergeLevels(merged, importSpreadOver(base, floors.ofBase(), before, all),
                               importSpreadOver(theirs, floors.ofTheirs(), after, all));

    // A level that was cropped or enlarged in Waypaint keeps its frame. Any other follows its source,
    // but not so far as to cut off work.
    Rect frame = own;
    if (before != after && own == before) {
        const Rect content = contentBounds(merged);
        frame = after.united({content.x + all.x, content.y + all.y, content.width, content.height});
    } else if (before.united(after) != before && own.united(before) == own) {
        frame = own.united(after);
    }
    detachMarkersOutside(merged, {frame.x - all.x, frame.y - all.y, frame.width, frame.height});
    merged = spreadOver(std::move(merged), all, frame);
    if (frame == own && theirs.grid == base.grid && moved == Cell{})
        merged.grid = ownGrid;
    fresh.notes << floors.finish(merged);
    if (moved != Cell{})
        fresh.notes << QObject::tr("The source's content has moved by %1, and your work with it.")
                           .arg(shiftText(moved));
    if (frame.width != own.width || frame.height != own.height)
        fresh.notes << QObject::tr("The level is now %1 x %2.").arg(frame.width).arg(frame.height);
    source.offset = to - Cell{frame.x, frame.y};
    merged.source = std::move(source);
    validateLevel(merged, path);
    fresh.level = std::move(merged);
    return fresh;
}

bool hasSourceChanged(const Source& source, const Imported& fresh) {
    const Level& now = *fresh.level.source->imported;
    return now != *source.imported && asInVersion1(now, *source.imported) != *source.imported;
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
    return bare != withUniqueMarkerNames(*level.source->imported);
}

} // namespace waypaint
