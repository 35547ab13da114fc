#include "level/stamp.h"

#include "level/objects.h"
#include "level/parts.h"
#include "level/resize.h"
#include "level/user_error.h"
#include "level/world_objects.h"

namespace waypaint {
namespace {

/// Where a cell of a width x height block lands.
Cell turnedCell(Cell cell, int width, int height, Turn turn) {
    switch (turn) {
    case Turn::FlipHorizontal:
        return {width - 1 - cell.x, cell.y};
    case Turn::FlipVertical:
        return {cell.x, height - 1 - cell.y};
    case Turn::RotateRight:
        return {height - 1 - cell.y, cell.x};
    case Turn::RotateLeft:
        break;
    }
    return {cell.y, width - 1 - cell.x};
}

std::uint8_t turnedExits(std::uint8_t exits, Turn turn) {
    std::uint8_t result = 0;
    for (const Cell step : navlib::kSteps) {
        if ((exits & navlib::maskOf(navlib::directionOf(step))) != 0)
            result |= navlib::maskOf(navlib::directionOf(turnedCell(step, 1, 1, turn)));
    }
    return result;
}

template <class AnyPlane>
void copySpans(const AnyPlane& from, const Region& region, AnyPlane& to, Cell corner) {
    for (const Span& span : region.spans())
        to.write({span.left + corner.x, span.y + corner.y, span.right - span.left, 1},
                 from.read(span.rect()));
}

template <class Map> Plane mappedPlane(const Plane& plane, const Map& map) {
    std::vector<std::uint8_t> values = plane.read(plane.bounds());
    std::ranges::transform(values, values.begin(), map);
    return {plane.width(), plane.height(), values};
}

void clearPlanes(Level& level, const Region& region) {
    const auto clear = [&](auto& plane, const LayerView& view) {
        if (view.locked)
            return;
        for (const Span& span : region.spans())
            plane.fill(span.rect(), 0);
    };
    clear(level.walls, level.wallsView);
    clear(level.terrain, level.terrainView);
    clear(level.costs, level.terrainView);
    clear(level.exits, level.objectsView);
    for (CostLayer& layer : level.layers) {
        clear(layer.painted, layer.view);
        clear(layer.corrected, layer.view);
    }
}

/// Gives the level's profiles what their namesakes pay for a terrain or a layer that has just come along.
void adoptOwnCosts(Level& level, const Stamp& stamp, std::map<int, double> Profile::* costs, int theirs,
                   int ours) {
    for (const Profile& profile : stamp.level.profiles) {
        const int namesake = navlib::indexOfName(level.profiles, profile.name);
        if (namesake >= 0 && (profile.*costs).contains(theirs))
            (itemAt(level.profiles, namesake).*costs)[ours] = (profile.*costs).at(theirs);
    }
}

void pasteTerrain(Level& level, const Stamp& stamp, Cell corner) {
    std::vector<int> indexes(stamp.level.terrains.size(), -1);
    const Plane terrain = mappedPlane(stamp.level.terrain, [&](std::uint8_t theirs) {
        int& ours = indexes[theirs];
        if (ours < 0)
            ours = navlib::indexOfName(level.terrains, stamp.level.terrains[theirs].name);
        if (ours < 0) {
            if (countOf(level.terrains) == navlib::kMaxTerrains)
                throw UserError("The level has no room for the terrains of the pasted cells.");
            ours = countOf(level.terrains);
            level.terrains.emplace_back(stamp.level.terrains[theirs]).id = newId();
            adoptOwnCosts(level, stamp, &Profile::terrainCosts, theirs, ours);
        }
        return static_cast<std::uint8_t>(ours);
    });
    copySpans(terrain, stamp.region, level.terrain, corner);
    copySpans(stamp.level.costs, stamp.region, level.costs, corner);
}

void pasteLayer(Level& level, const Stamp& stamp, CostLayer theirs, Cell corner) {
    if (navlib::indexOfName(level.layers, theirs.name) < 0) {
        // A new sunlit layer would change the cost of every cell, so only paint comes along.
        if (theirs.painted.isAllZero())
            return;
        orThrow(navlib::checkSize(level.grid.width, level.grid.height, countOf(level.layers) + 1));
        level.addLayer(theirs.name, theirs.weight).colour = theirs.colour;
        level.layers.back().id = newId();
        adoptOwnCosts(level, stamp, &Profile::layerWeights,
                      navlib::indexOfName(stamp.level.layers, theirs.name), countOf(level.layers) - 1);
    }
    CostLayer& ours = itemAt(level.layers, navlib::indexOfName(level.layers, theirs.name));
    if (ours.view.locked)
        return;
    if (ours.sun && !theirs.sun)
        theirs.corrected = mappedPlane(theirs.painted, [](std::uint8_t value) { return value != 0; });
    copySpans(theirs.painted, stamp.region, ours.painted, corner);
    if (ours.sun)
        copySpans(theirs.corrected, stamp.region, ours.corrected, corner);
}

void pastePlanes(Level& level, const Stamp& stamp, Cell corner) {
    if (!level.wallsView.locked)
        copySpans(stamp.level.walls, stamp.region, level.walls, corner);
    if (!level.objectsView.locked)
        copySpans(stamp.level.exits, stamp.region, level.exits, corner);
    if (!level.terrainView.locked)
        pasteTerrain(level, stamp, corner);
    for (const CostLayer& layer : stamp.level.layers)
        pasteLayer(level, stamp, layer, corner);
}

template <class Named> void appendRenamed(std::vector<Named>& ours, const std::vector<Named>& theirs) {
    if (countOf(ours) + countOf(theirs) > navlib::kMaxObjects)
        throw UserError("The level has no room for the pasted objects.");
    NamePool names(ours);
    for (Named item : theirs) {
        item.name = names.take(item.name);
        item.id = newId();
        ours.push_back(std::move(item));
    }
}

void pasteObjects(Level& level, Level piece, Cell corner) {
    forEachObjectCell(piece, [&](Cell& cell) { cell = cell + corner; });
    removeObjects(piece, [&](Cell cell) { return !level.grid.contains(cell); });
    for (Link& link : piece.links)
        link.backName.clear();
    std::vector<int> namesakes;
    namesakes.reserve(piece.profiles.size());
    for (const Profile& profile : piece.profiles)
        namesakes.push_back(navlib::indexOfName(level.profiles, profile.name));
    renumberAccess(piece, namesakes);
    appendRenamed(level.markers, piece.markers);
    appendRenamed(level.links, piece.links);
    requireRoomForLinks(level);
    appendRenamed(level.doors, piece.doors);
    appendRenamed(level.zones, piece.zones);
    requireRoomForZones(level);
}

/// Objects move in place, so they keep their names and whatever refers to them.
Region relocateRegion(Level& level, const Region& region, Cell offset, std::optional<Turn> turn) {
    const Rect from = region.bounds();
    Stamp stamp = copyRegion(level, region);
    if (turn)
        stamp = turned(std::move(stamp), *turn);
    const Rect size = stamp.level.grid.bounds();
    const Rect corners{0, 0, level.grid.width - size.width + 1, level.grid.height - size.height + 1};
    if (corners.empty())
        throw UserError("The rotated selection would not fit in the level.");
    const Cell centred{from.x + (from.width - size.width) / 2, from.y + (from.height - size.height) / 2};
    const Cell corner = clampedTo(corners, centred + offset);
    clearPlanes(level, region);
    pastePlanes(level, stamp, corner);
    if (!level.objectsView.locked) {
        forEachObjectCell(level, [&](Cell& cell) {
            const Cell inside = cell - Cell{from.x, from.y};
            if (region.contains(cell))
                cell = corner + (turn ? turnedCell(inside, from.width, from.height, *turn) : inside);
        });
        std::ranges::for_each(level.doors, tidyDoor);
    }
    return stamp.region.translated(corner);
}

} // namespace

Stamp copyRegion(const Level& level, const Region& region) {
    const Rect area = region.bounds();
    Stamp stamp{level, region.translated({-area.x, -area.y})};
    stamp.level.routes.clear();
    stamp.level.reference.reset();
    stamp.level.source.reset();
    removeObjects(stamp.level, [&](Cell cell) { return !region.contains(cell); });
    resizeLevel(stamp.level, area);
    stamp.level.shift = {};
    const Region outside = Region(stamp.level.grid.bounds()).subtracted(stamp.region);
    forEachPlane(stamp.level, [&](auto& plane) {
        for (const Span& span : outside.spans())
            plane.fill(span.rect(), 0);
    });
    return stamp;
}

Stamp turned(Stamp stamp, Turn turn) {
    const navlib::Grid before = stamp.level.grid;
    navlib::Grid& after = stamp.level.grid;
    if (turn == Turn::RotateLeft || turn == Turn::RotateRight)
        std::swap(after.width, after.height);
    const auto place = [&](Cell cell) { return turnedCell(cell, before.width, before.height, turn); };
    const auto rearranged = [&]<class Value>(const std::vector<Value>& values) {
        std::vector<Value> result(values.size());
        for (int y = 0; y < before.height; ++y) {
            for (int x = 0; x < before.width; ++x)
                result[after.indexOf(place({x, y}))] = values[before.indexOf({x, y})];
        }
        return result;
    };
    forEachPlane(stamp.level, [&]<class Value>(BasicPlane<Value>& plane) {
        plane = plane.isAllZero()
                    ? BasicPlane<Value>(after.width, after.height)
                    : BasicPlane<Value>(after.width, after.height, rearranged(plane.read(plane.bounds())));
    });
    stamp.level.exits = mappedPlane(
        stamp.level.exits, [&](std::uint8_t exits) { return exits == 0 ? exits : turnedExits(exits, turn); });
    forEachObjectCell(stamp.level, [&](Cell& cell) { cell = place(cell); });
    std::ranges::for_each(stamp.level.doors, tidyDoor);
    stamp.region = Region::ofMask(after.bounds(), rearranged(stamp.region.mask(before.bounds())));
    return stamp;
}

void clearRegion(Level& level, const Region& region) {
    clearPlanes(level, region);
    if (!level.objectsView.locked)
        removeObjects(level, [&](Cell cell) { return region.contains(cell); });
}

void pasteStamp(Level& level, const Stamp& stamp, Cell corner) {
    pastePlanes(level, stamp, corner);
    if (!level.objectsView.locked)
        pasteObjects(level, stamp.level, corner);
}

Region moveRegion(Level& level, const Region& region, Cell offset) {
    return relocateRegion(level, region, offset, std::nullopt);
}

Region turnRegion(Level& level, const Region& region, Turn turn) {
    return relocateRegion(level, region, {}, turn);
}

} // namespace waypaint
