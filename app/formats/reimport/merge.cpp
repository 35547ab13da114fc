#include "formats/reimport/merge.h"

#include "formats/number_text.h"
#include "formats/reimport/merge_objects.h"
#include "level/objects.h"
#include "level/parts.h"
#include "level/thin_walls.h"
#include "level/user_error.h"

#include <QObject>

#include <bit>
#include <ranges>

namespace waypaint {
namespace {

struct MergeCounts {
    std::size_t updated = 0;
    std::size_t kept = 0; ///< The source changed them too.

    template <class Value> Value merge(const Value& ours, const Value& base, const Value& theirs) {
        if (base == theirs || ours == theirs)
            return ours;
        ++(ours == base ? updated : kept);
        return ours == base ? theirs : ours;
    }
};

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

/// Our profile that the import made, unless it was deleted.
Profile* importedProfile(Level& ours, const Level& base) {
    const int index = indexOfId(ours.profiles, idOf(base.profiles.front()));
    return index >= 0 ? &itemAt(ours.profiles, index) : nullptr;
}

/// A terrain whose name is all that two imports share is still the same one: its id may come from
/// another layer now, or from the source for the first time.
void adoptTerrainIds(Level& ours, Level& base, const Level& theirs) {
    for (TerrainType& old : base.terrains) {
        const int namesake = navlib::indexOfName(theirs.terrains, old.name);
        if (namesake < 0 || indexOfId(theirs.terrains, idOf(old)) >= 0)
            continue;
        const Id& id = idOf(itemAt(theirs.terrains, namesake));
        if (indexOfId(base.terrains, id) >= 0 || indexOfId(ours.terrains, id) >= 0)
            continue;
        if (const int own = indexOfId(ours.terrains, idOf(old)); own >= 0)
            setId(itemAt(ours.terrains, own), id);
        setId(old, id);
    }
}

/// Adds the terrains that are new in `theirs`, and gives our index for each of theirs.
std::vector<int> mergeTerrainList(Level& ours, const Level& base, const Level& theirs) {
    const auto ownCost = [](const Profile& profile, int terrain) {
        const auto& costs = profile.terrainCosts;
        return costs.contains(terrain) ? std::optional(costs.at(terrain)) : std::nullopt;
    };
    Profile* profile = importedProfile(ours, base);
    std::vector<int> indexes;
    for (const TerrainType& fresh : theirs.terrains) {
        const int old = indexOfId(base.terrains, idOf(fresh));
        int index = indexOfId(ours.terrains, idOf(fresh));
        if (index >= 0 && old >= 0) {
            TerrainType& own = itemAt(ours.terrains, index);
            followChange(own.cost, itemAt(base.terrains, old).cost, fresh.cost);
            followChange(own.colour, itemAt(base.terrains, old).colour, fresh.colour);
            if (own.name == itemAt(base.terrains, old).name && own.name != fresh.name)
                setName(own, unusedName(ours.terrains, fresh.name));
        } else if (index < 0 && old < 0) {
            index = countOf(ours.terrains);
            const std::string name = unusedName(ours.terrains, fresh.name);
            setName(ours.terrains.emplace_back(fresh), name);
        }
        if (index >= 0 && profile != nullptr &&
            ownCost(*profile, index) == ownCost(base.profiles.front(), old)) {
            profile->terrainCosts.erase(index);
            if (const auto cost = ownCost(theirs.profiles.front(), countOf(indexes)))
                profile->terrainCosts[index] = *cost;
        }
        indexes.push_back(std::max(index, 0)); // The cells of a deleted terrain are the first one's.
    }
    return indexes;
}

/// A cell's terrain, by our index, and its own cost. They merge as one, since either hides the other.
using Ground = std::pair<int, double>;

/// Calls `visit(area, floor, grounds)` with each merged row.
template <class Visit>
void mergeGroundRows(const Level& ours, const Level& base, const Level& theirs,
                     const std::vector<int>& ofTheirs, MergeCounts& counts, const Visit& visit) {
    const std::vector<int> ofBase = terrainIndexesIn(ours, base);
    std::vector<Ground> row(static_cast<std::size_t>(ours.grid.width));
    for (int index = 0; index < ours.grid.height * ours.grid.floors; ++index) {
        const Rect area{0, index % ours.grid.height, ours.grid.width, 1};
        const int floor = index / ours.grid.height;
        const std::array terrains{ours.terrain.read(area, floor), base.terrain.read(area, floor),
                                  theirs.terrain.read(area, floor)};
        const std::array costs{ours.costs.read(area, floor), base.costs.read(area, floor),
                               theirs.costs.read(area, floor)};
        for (std::size_t x = 0; x < row.size(); ++x) {
            row[x] =
                counts.merge<Ground>({terrains[0][x], costs[0][x]}, {ofBase[terrains[1][x]], costs[1][x]},
                                     {ofTheirs[terrains[2][x]], costs[2][x]});
        }
        visit(area, floor, row);
    }
}

/// Whether the terrain is as the last import made it, in every profile too.
bool isUneditedTerrain(const Level& ours, int index, const Level& base) {
    const int old = indexOfId(base.terrains, idOf(itemAt(ours.terrains, index)));
    if (old < 0 || itemAt(ours.terrains, index) != itemAt(base.terrains, old))
        return false;
    const Profile& imported = base.profiles.front();
    return std::ranges::all_of(ours.profiles, [&](const Profile& profile) {
        return !profile.terrainCosts.contains(index) ||
               (idOf(profile) == idOf(imported) && imported.terrainCosts.contains(old));
    });
}

void mergeTerrain(Level& ours, const Level& base, const Level& theirs, MergeCounts& counts) {
    std::vector<int> ofTheirs = mergeTerrainList(ours, base, theirs);
    ofTheirs.resize(kNotImported + 1);

    // A terrain that the source has dropped goes too, unless it is painted somewhere or was edited.
    std::vector<std::uint8_t> needed(ours.terrains.size());
    MergeCounts uncounted;
    mergeGroundRows(ours, base, theirs, ofTheirs, uncounted, [&](Rect, int, const std::vector<Ground>& row) {
        for (const Ground& ground : row)
            itemAt(needed, ground.first) = 1;
    });
    std::vector<int> compact;
    std::vector<int> dropped;
    for (int index = 0; index < countOf(ours.terrains); ++index) {
        compact.push_back(index - countOf(dropped));
        if (itemAt(needed, index) == 0 && isUneditedTerrain(ours, index, base) &&
            indexOfId(theirs.terrains, idOf(itemAt(ours.terrains, index))) < 0)
            dropped.push_back(index);
    }
    if (countOf(ours.terrains) - countOf(dropped) > navlib::kMaxTerrains)
        throw UserError(
            QObject::tr("the level's own terrains and the source's are more than the limit together")
                .toStdString());

    Plane terrain = ours.terrain;
    CostPlane costs = ours.costs;
    std::vector<std::uint8_t> terrainRow(static_cast<std::size_t>(ours.grid.width));
    std::vector<double> costRow(terrainRow.size());
    mergeGroundRows(ours, base, theirs, ofTheirs, counts,
                    [&](Rect area, int floor, const std::vector<Ground>& row) {
                        for (std::size_t x = 0; x < row.size(); ++x) {
                            terrainRow[x] = static_cast<std::uint8_t>(itemAt(compact, row[x].first));
                            costRow[x] = row[x].second;
                        }
                        terrain.write(area, terrainRow, floor);
                        costs.write(area, costRow, floor);
                    });
    ours.terrain = Plane(terrain.width(), terrain.height());
    for (const int index : dropped | std::views::reverse)
        removePart(ours, {Part::Kind::Terrain, index});
    ours.terrain = terrain;
    ours.costs = costs;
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
    if (Profile* profile = importedProfile(ours, base)) {
        follow(*profile, base.profiles.front(), theirs.profiles.front(), &Profile::size, &Profile::moves,
               &Profile::corners, &Profile::wallCost, &Profile::wallRange);
    }
}

} // namespace

std::vector<int> terrainIndexesIn(const Level& ours, const Level& base) {
    std::vector<int> indexes(kNotImported + 1);
    for (std::size_t i = 0; i < base.terrains.size(); ++i)
        indexes[i] = std::max(indexOfId(ours.terrains, idOf(base.terrains[i])), 0);
    return indexes;
}

QStringList mergeLevels(Level& ours, Level base, const Level& theirs) {
    MergeCounts counts;
    QStringList notes;
    mergePlane(ours.walls, base.walls, theirs.walls, ours.grid.floors, counts);
    mergePlane(ours.exits, base.exits, theirs.exits, ours.grid.floors, counts);
    const std::size_t thinWalls = mergeThinWalls(ours, base, theirs);
    adoptTerrainIds(ours, base, theirs);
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
    notes.prepend(
        QObject::tr("Updated %1%2 and %3 from the source%4")
            .arg(
                counted(counts.updated, QT_TRANSLATE_N_NOOP("counted", "cell")),
                (thinWalls > 0 ? ", " + counted(thinWalls, QT_TRANSLATE_N_NOOP("counted", "thin wall")) : ""),
                counted(objects.changed, QT_TRANSLATE_N_NOOP("counted", "object")),
                (counts.kept > 0 ? QObject::tr("; kept the paint on %1 that it changed too.")
                                       .arg(counted(counts.kept, QT_TRANSLATE_N_NOOP("counted", "cell")))
                                 : ".")));
    return notes;
}

} // namespace waypaint
