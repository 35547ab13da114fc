#include "formats/reimport/merge_terrain.h"

#include "level/parts.h"
#include "level/user_error.h"

#include <QObject>

#include <ranges>

namespace waypaint {
namespace {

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
    Profile* profile = importedProfileOf(ours, base);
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

} // namespace

std::vector<int> terrainIndexesIn(const Level& ours, const Level& base) {
    std::vector<int> indexes(kNotImported + 1);
    for (std::size_t i = 0; i < base.terrains.size(); ++i)
        indexes[i] = std::max(indexOfId(ours.terrains, idOf(base.terrains[i])), 0);
    return indexes;
}

void mergeTerrain(Level& ours, Level& base, const Level& theirs, MergeCounts& counts) {
    adoptTerrainIds(ours, base, theirs);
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

} // namespace waypaint
