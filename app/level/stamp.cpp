#include "level/stamp.h"

#include "level/directions.h"
#include "level/floors.h"
#include "level/objects.h"
#include "level/parts.h"
#include "level/resize.h"
#include "level/thin_walls.h"
#include "level/user_error.h"
#include "level/world_objects.h"

#include <QObject>

#include <cmath>

namespace waypaint {
namespace {

std::uint8_t turnedExits(std::uint8_t exits, const Motion& motion) {
    std::uint8_t result = 0;
    for (const navlib::Direction direction : directionsIn(exits & motion.from.directions()))
        result |= navlib::maskOf(motion(direction));
    return result;
}

/// From floor 0 of `from`.
template <class AnyPlane>
void copySpans(const AnyPlane& from, const Region& region, AnyPlane& to, const Motion& motion) {
    if (from.isAllZero() && to.isAllZero())
        return;
    for (const Span& span : region.spans()) {
        const auto values = from.read(span.rect());
        if (motion.keepsRows()) {
            const Cell first = motion(Cell{span.left, span.y});
            to.write({first.x, first.y, span.right - span.left, 1}, values, first.floor);
            continue;
        }
        for (int x = span.left; const auto value : values)
            to.set(motion(Cell{x++, span.y}), value);
    }
}

template <class Map> Plane mappedPlane(const Plane& plane, const Map& map) {
    std::vector<std::uint8_t> values = plane.read(plane.bounds());
    std::ranges::transform(values, values.begin(), map);
    return {plane.width(), plane.height(), values};
}

void clearPlanes(Level& level, const Region& region, int floor) {
    for (const Edge edge : thinWallsTouching(level, region, floor))
        setThinWall(level, edge, level.wallsView.locked);
    const auto clear = [&]<class Value>(BasicPlane<Value>& plane, const LayerView& view) {
        if (!view.locked)
            fillPlane(plane, region, Value{}, floor);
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

void pasteTerrain(Level& level, const Stamp& stamp, const Motion& motion) {
    std::vector<int> indexes(stamp.level.terrains.size(), -1);
    // Cells round the region hold the first terrain, which must not come along for their sake.
    std::vector<bool> isUsed(indexes.size());
    for (const Span& span : stamp.region.spans()) {
        for (const std::uint8_t theirs : stamp.level.terrain.read(span.rect()))
            isUsed[theirs] = true;
    }
    const Plane terrain = mappedPlane(stamp.level.terrain, [&](std::uint8_t theirs) {
        int& ours = indexes[theirs];
        if (!isUsed[theirs])
            return std::uint8_t{0};
        if (ours < 0)
            ours = navlib::indexOfName(level.terrains, stamp.level.terrains[theirs].name);
        if (ours < 0) {
            if (countOf(level.terrains) == navlib::kMaxTerrains)
                throw UserError(
                    QObject::tr("The level has no room for the terrains of the pasted cells.").toStdString());
            ours = countOf(level.terrains);
            level.terrains.emplace_back(stamp.level.terrains[theirs]).id = newId();
            adoptOwnCosts(level, stamp, &Profile::terrainCosts, theirs, ours);
        }
        return static_cast<std::uint8_t>(ours);
    });
    copySpans(terrain, stamp.region, level.terrain, motion);
    copySpans(stamp.level.costs, stamp.region, level.costs, motion);
}

void pasteLayer(Level& level, const Stamp& stamp, CostLayer theirs, const Motion& motion) {
    if (navlib::indexOfName(level.layers, theirs.name) < 0) {
        // A new sunlit layer would change the cost of every cell, so only paint comes along.
        if (theirs.painted.isAllZero())
            return;
        orThrow(navlib::checkSize(level.grid, countOf(level.layers) + 1));
        level.addLayer(theirs.name, theirs.weight).colour = theirs.colour;
        level.layers.back().id = newId();
        adoptOwnCosts(level, stamp, &Profile::layerWeights,
                      navlib::indexOfName(stamp.level.layers, theirs.name), countOf(level.layers) - 1);
    }
    CostLayer& ours = itemAt(level.layers, navlib::indexOfName(level.layers, theirs.name));
    if (ours.view.locked)
        return;
    if (ours.followsWalls() && !theirs.followsWalls())
        theirs.corrected = mappedPlane(theirs.painted, [](std::uint8_t value) { return value != 0; });
    copySpans(theirs.painted, stamp.region, ours.painted, motion);
    if (ours.followsWalls())
        copySpans(theirs.corrected, stamp.region, ours.corrected, motion);
}

/// Those on the outline are only added to, so that a piece makes no hole in a fence that it comes to touch.
void pasteThinWalls(Level& level, const Stamp& stamp, const Motion& motion) {
    if (!level.thinWalls.isAllZero()) {
        const Region region = motion(stamp.region);
        for (const Edge edge : thinWallsIn(level, region.bounds(), motion.target.floor)) {
            if (region.contains(edge.cell) && region.contains(motion.to.flipped(edge).cell))
                setThinWall(level, edge, false);
        }
    }
    for (const Edge edge : thinWallsIn(stamp.level, stamp.level.grid.bounds()))
        setThinWall(level, motion(edge));
}

void pastePlanes(Level& level, const Stamp& stamp, const Motion& motion) {
    if (!level.wallsView.locked) {
        copySpans(stamp.level.walls, stamp.region, level.walls, motion);
        pasteThinWalls(level, stamp, motion);
    }
    if (!level.objectsView.locked)
        copySpans(stamp.level.exits, stamp.region, level.exits, motion);
    if (!level.terrainView.locked)
        pasteTerrain(level, stamp, motion);
    for (const CostLayer& layer : stamp.level.layers)
        pasteLayer(level, stamp, layer, motion);
}

/// In degrees clockwise from east.
double turnedBearing(double bearing, Turn turn, const navlib::Lattice& lattice) {
    const double step = lattice.isHex() ? 60 : 90;
    // In the order of `Turn`.
    const std::array bearings{180 - bearing, -bearing, bearing + step, bearing - step};
    return std::fmod(bearings.at(static_cast<std::size_t>(turn)) + 360, 360);
}

/// Moves the objects' cells that lie in the region, and the doors' edges that touch it.
void moveObjects(Level& level, const Region& region, int floor, const Motion& motion) {
    std::vector<Door> doors = std::exchange(level.doors, {});
    const auto move = [&](Cell& cell) {
        if (cell.floor == floor && region.contains(cell))
            cell = motion(cell);
    };
    for (Marker& marker : level.markers) {
        if (marker.vision && motion.turn && marker.cell.floor == floor && region.contains(marker.cell))
            marker.vision->facing = turnedBearing(marker.vision->facing, *motion.turn, motion.from);
    }
    forEachObjectCell(level, move);
    for (Door& door : doors) {
        std::ranges::for_each(door.cells, move);
        for (Edge& edge : door.edges)
            edge = touches(region, floor, edge, motion.from) ? motion(edge) : edge;
        tidyDoor(door);
    }
    level.doors = std::move(doors);
}

/// Removes what does not belong to the region on floor 0.
void keepObjectsIn(Level& level, const Region& region) {
    const auto isOutside = [&](Cell cell) { return cell.floor != 0 || !region.contains(cell); };
    std::vector<Door> doors = std::exchange(level.doors, {});
    removeObjects(level, isOutside);
    for (Door& door : doors) {
        std::erase_if(door.cells, isOutside);
        std::erase_if(door.edges, [&](Edge edge) { return !touches(region, 0, edge, level.lattice()); });
        if (!door.cells.empty() || !door.edges.empty())
            level.doors.push_back(std::move(door));
    }
}

struct LiftedStamp {
    Stamp stamp;
    Cell corner; ///< Where its cell 0,0 lies in the level.
};

/// A copy of the region, as it would be after a motion within the level.
LiftedStamp liftRegion(const Level& level, const Region& region, int floor, Motion motion) {
    Level piece = floorOf(level, floor);
    piece.routes.clear();
    piece.floorLabels.clear();
    piece.reference.reset();
    piece.source.reset();
    piece.shift = {};
    piece.rearrangements.clear();
    keepObjectsIn(piece, region);
    const std::vector<Edge> thinWalls = thinWallsTouching(piece, region, 0);
    piece.thinWalls = {};

    Rect area = motion.boundsOf(region);
    const auto makeRoom = [&](Edge edge) {
        area =
            area.united(Rect::of(motion(edge.cell))).united(Rect::of(motion(motion.from.flipped(edge).cell)));
    };
    std::ranges::for_each(thinWalls, makeRoom);
    for (const Door& door : piece.doors)
        std::ranges::for_each(door.edges, makeRoom);
    const Cell corner{area.x, area.y, motion.target.floor};
    piece.grid.width = area.width;
    piece.grid.height = area.height;
    piece.grid.shape = shapeFrom(piece.grid.shape, corner);
    motion.to = piece.lattice();
    motion.target = motion.target - corner;

    forEachPlane(piece, [&]<class Value>(BasicPlane<Value>& plane) {
        const BasicPlane<Value> whole = std::exchange(plane, {area.width, area.height});
        copySpans(whole, region, plane, motion);
    });
    for (const Edge edge : thinWalls)
        setThinWall(piece, motion(edge));
    if (motion.turn && !piece.exits.isAllZero())
        piece.exits =
            mappedPlane(piece.exits, [&](std::uint8_t exits) { return turnedExits(exits, motion); });
    moveObjects(piece, region, 0, motion);
    return {{std::move(piece), motion(region)}, corner};
}

Motion pasteMotion(const Level& level, const Stamp& stamp, Cell corner) {
    return {stamp.level.lattice(), level.lattice(), {}, corner};
}

/// The region, and the cells across the thin walls and doors that move with it. On the level's rim, those
/// would be lost.
Region roomNeededBy(const Level& level, const Region& region, int floor) {
    const navlib::Lattice lattice = level.lattice();
    std::vector<Edge> edges =
        level.wallsView.locked ? std::vector<Edge>() : thinWallsTouching(level, region, floor);
    for (const Door& door : level.doors) {
        std::ranges::copy_if(door.edges, std::back_inserter(edges), [&](Edge edge) {
            return !level.objectsView.locked && touches(region, floor, edge, lattice);
        });
    }
    std::vector<Cell> across;
    for (const Edge edge : edges) {
        std::ranges::copy_if(std::array{edge.cell, lattice.flipped(edge).cell}, std::back_inserter(across),
                             [&](Cell cell) { return !region.contains(cell); });
    }
    return region.united(Region::ofCells(across));
}

Motion slideMotion(const Level& level, const Region& region, Cell offset, int floor) {
    const navlib::Lattice lattice = level.lattice();
    return keptInside({lattice, lattice, {}, lattice.moved({}, offset)}, roomNeededBy(level, region, floor),
                      level.grid.bounds())
        .value_or(Motion{lattice, lattice});
}

template <class Named> void appendRenamed(std::vector<Named>& ours, const std::vector<Named>& theirs) {
    if (countOf(ours) + countOf(theirs) > navlib::kMaxObjects)
        throw UserError(QObject::tr("The level has no room for the pasted objects.").toStdString());
    NamePool names(ours);
    for (Named item : theirs) {
        item.name = names.take(item.name);
        item.id = newId();
        ours.push_back(std::move(item));
    }
}

void pasteObjects(Level& level, Level piece, const Motion& motion) {
    moveObjects(piece, Region(piece.grid.bounds()), 0, motion);
    piece.grid = level.grid;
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
Region relocateRegion(Level& level, const Region& region, int floor, Motion motion) {
    motion.target.floor = floor;
    const LiftedStamp lifted = liftRegion(level, region, floor, motion);
    clearPlanes(level, region, floor);
    pastePlanes(level, lifted.stamp, pasteMotion(level, lifted.stamp, lifted.corner));
    if (!level.objectsView.locked)
        moveObjects(level, region, floor, motion);
    return motion(region);
}

} // namespace

Stamp copyRegion(const Level& level, const Region& region, int floor) {
    return liftRegion(level, region, floor, {level.lattice(), level.lattice()}).stamp;
}

Stamp turned(const Stamp& stamp, Turn turn) {
    const navlib::Lattice lattice = stamp.level.lattice();
    return liftRegion(stamp.level, stamp.region, 0, {.from = lattice, .to = lattice, .turn = turn}).stamp;
}

Region pastedRegion(const Level& level, const Stamp& stamp, Cell corner) {
    return pasteMotion(level, stamp, corner)(stamp.region);
}

Region movedRegion(const Level& level, const Region& region, Cell offset, int floor) {
    return slideMotion(level, region, offset, floor)(region);
}

void clearRegion(Level& level, const Region& region, int floor) {
    clearPlanes(level, region, floor);
    if (!level.objectsView.locked)
        removeObjects(level, [&](Cell cell) { return cell.floor == floor && region.contains(cell); });
}

void pasteStamp(Level& level, const Stamp& stamp, Cell corner) {
    const Motion motion = pasteMotion(level, stamp, corner);
    if (motion.from.sides() != motion.to.sides())
        throw UserError(
            QObject::tr(
                "The copied cells have another shape than this level's, so they cannot be pasted here.")
                .toStdString());
    pastePlanes(level, stamp, motion);
    if (!level.objectsView.locked)
        pasteObjects(level, stamp.level, motion);
}

Region moveRegion(Level& level, const Region& region, Cell offset, int floor) {
    return relocateRegion(level, region, floor, slideMotion(level, region, offset, floor));
}

Region turnRegion(Level& level, const Region& region, Turn turn, int floor) {
    const auto motion = keptInside(turnInPlace(level.lattice(), region, turn),
                                   roomNeededBy(level, region, floor), level.grid.bounds());
    if (!motion)
        throw UserError(QObject::tr("The turned selection would not fit in the level.").toStdString());
    return relocateRegion(level, region, floor, *motion);
}

} // namespace waypaint
