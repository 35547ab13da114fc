#include "formats/mapping/merge.h"

#include "formats/source_map.h"
#include "level/parts.h"
#include "level/user_error.h"

#include <ranges>
#include <unordered_map>

namespace waypaint {
namespace {

using navlib::indexOfName;

template <class T> void followChange(T& ours, const T& base, const T& theirs) {
    if (ours == base)
        ours = theirs;
}

/// Our index of the terrain or layer that an import calls `name`, or -1. One that has our own name
/// for it in its old place was renamed.
template <class Named>
int ourIndexOf(const std::string& name, const std::vector<Named>& ours, const std::vector<Named>& base) {
    if (const int index = indexOfName(ours, name); index >= 0)
        return index;
    const int index = indexOfName(base, name);
    const bool renamed =
        index >= 0 && index < countOf(ours) && indexOfName(base, itemAt(ours, index).name) < 0;
    return renamed ? index : -1;
}

struct MergeCounts {
    std::size_t updated = 0;
    std::size_t kept = 0; ///< The source changed them too.
};

/// Calls `visit(ours, base, theirs)` for each cell. It returns our new value.
template <class Visit>
void mergeCells(Plane& ours, const Plane& base, const Plane& theirs, const Visit& visit) {
    for (int y = 0; y < ours.height(); ++y) {
        const Rect area{0, y, ours.width(), 1};
        const std::vector<std::uint8_t> before = ours.read(area);
        const std::vector<std::uint8_t> baseRow = base.read(area);
        std::vector<std::uint8_t> row = theirs.read(area);
        for (std::size_t x = 0; x < row.size(); ++x)
            row[x] = visit(before[x], baseRow[x], row[x]);
        if (row != before)
            ours.write(area, row);
    }
}

std::uint8_t mergeValue(std::uint8_t ours, int base, int theirs, MergeCounts& counts) {
    if (base == theirs || ours == theirs)
        return ours;
    ++(ours == base ? counts.updated : counts.kept);
    return ours == base ? static_cast<std::uint8_t>(theirs) : ours;
}

void mergePlane(Plane& ours, const Plane& base, const Plane& theirs, MergeCounts& counts) {
    if (base != theirs)
        mergeCells(ours, base, theirs, [&](auto o, auto b, auto t) { return mergeValue(o, b, t, counts); });
}

/// Adds the terrains that are new in `theirs`, and gives our index for each of theirs.
std::vector<int> mergeTerrainList(Level& ours, const Level& base, const Level& theirs) {
    const auto ownCost = [](const Level& level, int terrain) {
        const auto& costs = level.profiles.front().terrainCosts;
        return costs.contains(terrain) ? std::optional(costs.at(terrain)) : std::nullopt;
    };
    const std::vector<TerrainType> known = ours.terrains;
    std::vector<int> indexes;
    for (const TerrainType& terrain : theirs.terrains) {
        const int old = indexOfName(base.terrains, terrain.name);
        int index = ourIndexOf(terrain.name, known, base.terrains);
        if (index >= 0 && old >= 0) {
            followChange(itemAt(ours.terrains, index).cost, itemAt(base.terrains, old).cost, terrain.cost);
            followChange(itemAt(ours.terrains, index).colour, itemAt(base.terrains, old).colour,
                         terrain.colour);
        } else if (index < 0 && old < 0) {
            index = countOf(ours.terrains);
            ours.terrains.push_back(terrain);
        }
        const auto cost = ownCost(theirs, countOf(indexes));
        if (index >= 0 && ownCost(ours, index) == ownCost(base, old)) {
            ours.profiles.front().terrainCosts.erase(index);
            if (cost)
                ours.profiles.front().terrainCosts[index] = *cost;
        }
        indexes.push_back(std::max(index, 0)); // The cells of a deleted terrain are the first one's.
    }
    return indexes;
}

void mergeTerrain(Level& ours, const Level& base, const Level& theirs, MergeCounts& counts) {
    std::vector<int> ofBase;
    ofBase.reserve(base.terrains.size());
    for (const TerrainType& terrain : base.terrains)
        ofBase.push_back(std::max(ourIndexOf(terrain.name, ours.terrains, base.terrains), 0));
    std::vector<int> ofTheirs = mergeTerrainList(ours, base, theirs);
    ofBase.resize(kNotImported + 1);
    ofTheirs.resize(kNotImported + 1);
    const auto mergedIndex = [&](int o, std::size_t b, std::size_t t) {
        return o == ofBase[b] ? ofTheirs[t] : o;
    };

    // A terrain that the source has dropped goes too, unless it is painted somewhere or was edited.
    std::vector<bool> needed(ours.terrains.size());
    mergeCells(ours.terrain, base.terrain, theirs.terrain, [&](auto o, auto b, auto t) {
        needed[static_cast<std::size_t>(mergedIndex(o, b, t))] = true;
        return o;
    });
    std::vector<int> compact;
    std::vector<int> dropped;
    for (const TerrainType& terrain : ours.terrains) {
        const int index = countOf(compact);
        compact.push_back(index - countOf(dropped));
        if (!needed[compact.size() - 1] && std::ranges::count(base.terrains, terrain) > 0 &&
            indexOfName(theirs.terrains, terrain.name) < 0)
            dropped.push_back(index);
    }
    if (countOf(ours.terrains) - countOf(dropped) > navlib::kMaxTerrains)
        throw UserError("the level's own terrains and the source's are more than the limit together");

    Plane merged = ours.terrain;
    mergeCells(merged, base.terrain, theirs.terrain, [&](auto o, auto b, auto t) {
        mergeValue(o, ofBase[b], ofTheirs[t], counts);
        return static_cast<std::uint8_t>(itemAt(compact, mergedIndex(o, b, t)));
    });
    ours.terrain = Plane(merged.width(), merged.height());
    for (const int index : dropped | std::views::reverse)
        removePart(ours, {Part::Kind::Terrain, index});
    ours.terrain = merged;
}

void mergeLayers(Level& ours, const Level& base, const Level& theirs, MergeCounts& counts) {
    const Plane blank(ours.grid.width, ours.grid.height);
    for (const CostLayer& old : base.layers) {
        const int index = ourIndexOf(old.name, ours.layers, base.layers);
        const int fresh = indexOfName(theirs.layers, old.name);
        if (index < 0)
            continue;
        CostLayer& layer = itemAt(ours.layers, index);
        mergePlane(layer.painted, old.painted, fresh < 0 ? blank : itemAt(theirs.layers, fresh).painted,
                   counts);
        if (fresh >= 0)
            followChange(layer.weight, old.weight, itemAt(theirs.layers, fresh).weight);
    }
    for (const CostLayer& layer : theirs.layers) {
        if (indexOfName(base.layers, layer.name) >= 0)
            continue;
        if (const int index = indexOfName(ours.layers, layer.name); index >= 0) {
            mergePlane(itemAt(ours.layers, index).painted, blank, layer.painted, counts);
        } else {
            ours.layers.push_back(layer);
            counts.updated += layer.painted.countNonZero();
        }
    }
}

template <class Named> auto byName(const std::vector<Named>& items) {
    std::unordered_map<std::string, const Named*> found;
    for (const Named& item : items)
        found.emplace(item.name, &item);
    return found;
}

/// Merges markers or routes by name. `follow(ours, base, theirs)` merges one that all three have.
template <class Named, class Follow>
std::size_t mergeNamed(std::vector<Named>& ours, const std::vector<Named>& base,
                       const std::vector<Named>& theirs, const Follow& follow) {
    const auto inOurs = byName(ours);
    const auto inBase = byName(base);
    const auto inTheirs = byName(theirs);
    std::vector<Named> merged;
    std::size_t changed = 0;
    for (const Named& item : ours) {
        const auto old = inBase.find(item.name);
        const auto fresh = inTheirs.find(item.name);
        if (old != inBase.end() && fresh == inTheirs.end() && item == *old->second) {
            ++changed;
            continue;
        }
        merged.push_back(item);
        if (old != inBase.end() && fresh != inTheirs.end())
            follow(merged.back(), *old->second, *fresh->second);
        changed += merged.back() == item ? 0 : 1;
    }
    for (const Named& item : theirs) {
        if (!inBase.contains(item.name) && !inOurs.contains(item.name)) {
            merged.push_back(item);
            ++changed;
        }
    }
    ours = std::move(merged);
    return changed;
}

} // namespace

QString mergeLevels(Level& ours, const Level& base, const Level& theirs) {
    MergeCounts counts;
    mergePlane(ours.walls, base.walls, theirs.walls, counts);
    mergeTerrain(ours, base, theirs, counts);
    mergeLayers(ours, base, theirs, counts);
    const std::size_t markers = mergeNamed(ours.markers, base.markers, theirs.markers,
                                           [](Marker& o, const Marker& b, const Marker& t) {
                                               followChange(o.cell, b.cell, t.cell);
                                               followChange(o.tag, b.tag, t.tag);
                                           });
    mergeNamed(ours.routes, base.routes, theirs.routes, [](Route& o, const Route& b, const Route& t) {
        followChange(o.from, b.from, t.from);
        followChange(o.to, b.to, t.to);
    });
    followChange(ours.grid.cellSize, base.grid.cellSize, theirs.grid.cellSize);
    followChange(ours.grid.origin, base.grid.origin, theirs.grid.origin);
    Profile& profile = ours.profiles.front();
    followChange(profile.size, base.profiles.front().size, theirs.profiles.front().size);
    followChange(profile.moves, base.profiles.front().moves, theirs.profiles.front().moves);
    followChange(profile.corners, base.profiles.front().corners, theirs.profiles.front().corners);
    return "Updated " + counted(counts.updated, "cell") + " and " + counted(markers, "marker") +
           " from the source" +
           (counts.kept > 0 ? "; kept the paint on " + counted(counts.kept, "cell") + " that it changed too."
                            : ".");
}

} // namespace waypaint
