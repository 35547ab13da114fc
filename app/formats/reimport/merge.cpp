#include "formats/reimport/merge.h"

#include "formats/number_text.h"
#include "formats/reimport/merge_objects.h"
#include "formats/reimport/merge_terrain.h"
#include "level/objects.h"
#include "level/parts.h"
#include "level/thin_walls.h"
#include "level/user_error.h"

#include <QObject>

#include <bit>

namespace waypaint {
namespace {

/// `merge(ours, base, theirs)` gives a cell's value.
template <class Merge>
void mergeCells(Plane& ours, const Plane& base, const Plane& theirs, int floors, const Merge& merge) {
    for (int floor = 0; floor < floors; ++floor) {
        for (const Rect area : theirs.differences(base, floor)) {
            std::vector<std::uint8_t> cells = ours.read(area, floor);
            const std::vector<std::uint8_t> old = base.read(area, floor);
            const std::vector<std::uint8_t> fresh = theirs.read(area, floor);
            for (std::size_t i = 0; i < cells.size(); ++i)
                cells[i] = merge(cells[i], old[i], fresh[i]);
            ours.write(area, cells, floor);
        }
    }
}

void mergePlane(Plane& ours, const Plane& base, const Plane& theirs, int floors, MergeCounts& counts) {
    mergeCells(ours, base, theirs, floors, [&](auto... values) { return counts.merge(values...); });
}

/// Each of a cell's sides merges by itself. Returns how many have changed.
std::size_t mergeThinWalls(Level& ours, const Level& base, const Level& theirs) {
    std::size_t count = 0;
    const auto merge = [&](unsigned own, unsigned old, unsigned fresh) {
        const unsigned changed = (old ^ fresh) & ~(old ^ own);
        count += static_cast<std::size_t>(std::popcount(changed));
        return static_cast<std::uint8_t>(own ^ changed);
    };
    mergeCells(ours.thinWalls, base.thinWalls, theirs.thinWalls, ours.grid.floors, merge);
    return count;
}

/// After the cells' shape has changed.
void requireSidesOfShape(const Level& level) {
    const navlib::Lattice lattice = level.lattice();
    const auto require = [](unsigned used, unsigned possible) {
        if ((used & ~possible) != 0)
            throw UserError(
                QObject::tr(
                    "the source's cells have another shape than the level's, and some thin walls, doors or "
                    "one-way cells need sides that it lacks. Erase them, or import the map anew.")
                    .toStdString());
    };
    for (int floor = 0; floor < level.grid.floors; ++floor) {
        for (const Edge edge : thinWallsIn(level, level.grid.bounds(), floor))
            require(maskOf(edge.side), lattice.storedSides());
        for (const std::uint8_t exits : level.exits.read(level.grid.bounds(), floor))
            require(exits, lattice.directions());
    }
    for (const Door& door : level.doors) {
        for (const Edge edge : door.edges)
            require(maskOf(edge.side), lattice.storedSides());
    }
}

void mergeLayers(Level& ours, const Level& base, const Level& theirs, MergeCounts& counts) {
    const Plane blank(ours.grid.width, ours.grid.height);
    for (const CostLayer& old : base.layers) {
        const int index = indexOfId(ours.layers, idOf(old));
        const int fresh = indexOfId(theirs.layers, idOf(old));
        if (index < 0)
            continue;
        CostLayer& layer = itemAt(ours.layers, index);
        mergePlane(layer.painted, old.painted, fresh < 0 ? blank : itemAt(theirs.layers, fresh).painted,
                   ours.grid.floors, counts);
        if (fresh >= 0)
            followChange(layer.weight, old.weight, itemAt(theirs.layers, fresh).weight);
    }
    for (const CostLayer& layer : theirs.layers) {
        if (indexOfId(base.layers, idOf(layer)) >= 0)
            continue;
        if (const int index = indexOfId(ours.layers, idOf(layer)); index >= 0) {
            CostLayer& own = itemAt(ours.layers, index);
            own.weight = own.painted.isAllZero() ? layer.weight : own.weight;
            mergePlane(own.painted, blank, layer.painted, ours.grid.floors, counts);
        } else {
            const std::string name = unusedName(ours.layers, layer.name);
            setName(ours.layers.emplace_back(layer), name);
            counts.updated += layer.painted.countNonZero();
        }
    }
}

void mergeSettings(Level& ours, const Level& base, const Level& theirs) {
    const auto follow = [](auto& own, const auto& old, const auto& fresh, auto... members) {
        (followChange(own.*members, old.*members, fresh.*members), ...);
    };
    using navlib::Grid;
    follow(ours.grid, base.grid, theirs.grid, &Grid::cellSize, &Grid::origin, &Grid::shape, &Grid::hexSide,
           &Grid::projection, &Grid::yUp);
    if (ours.grid.shape != navlib::Shape::Square)
        ours.grid.projection = navlib::Projection::Orthogonal;
    follow(ours, base, theirs, &Level::metric, &Level::diagonal, &Level::pay);
    if (Profile* profile = importedProfileOf(ours, base)) {
        follow(*profile, base.profiles.front(), theirs.profiles.front(), &Profile::size, &Profile::moves,
               &Profile::corners, &Profile::wallCost, &Profile::wallRange);
    }
}

} // namespace

Profile* importedProfileOf(Level& ours, const Level& base) {
    const int index = indexOfId(ours.profiles, idOf(base.profiles.front()));
    return index >= 0 ? &itemAt(ours.profiles, index) : nullptr;
}

QStringList mergeLevels(Level& ours, Level base, const Level& theirs) {
    MergeCounts counts;
    QStringList notes;
    mergePlane(ours.walls, base.walls, theirs.walls, ours.grid.floors, counts);
    mergePlane(ours.exits, base.exits, theirs.exits, ours.grid.floors, counts);
    const std::size_t thinWalls = mergeThinWalls(ours, base, theirs);
    mergeTerrain(ours, base, theirs, counts);
    mergeLayers(ours, base, theirs, counts);
    const ObjectCounts objects = mergeObjects(ours, base, theirs);
    if (objects.orphans > 0)
        notes << QObject::tr("Kept %1 that you had edited and the source no longer has.")
                     .arg(counted(objects.orphans, QT_TRANSLATE_N_NOOP("counted", "object")));
    const navlib::Shape shape = ours.grid.shape;
    mergeSettings(ours, base, theirs);
    if (shape != theirs.grid.shape)
        requireSidesOfShape(ours);
    removeEmptyObjects(ours);
    if (counts.kept > 0)
        notes.prepend(QObject::tr("Kept your paint on %1 that the source changed too.")
                          .arg(counted(counts.kept, QT_TRANSLATE_N_NOOP("counted", "cell"))));
    const QString cells = counted(counts.updated, QT_TRANSLATE_N_NOOP("counted", "cell"));
    const QString changed = counted(objects.changed, QT_TRANSLATE_N_NOOP("counted", "object"));
    notes.prepend(
        thinWalls == 0
            ? QObject::tr("Updated %1 and %2 from the source.").arg(cells, changed)
            : QObject::tr("Updated %1, %2 and %3 from the source.")
                  .arg(cells, counted(thinWalls, QT_TRANSLATE_N_NOOP("counted", "thin wall")), changed));
    return notes;
}

} // namespace waypaint
