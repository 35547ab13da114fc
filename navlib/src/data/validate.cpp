#include "data/validate.h"

#include <cmath>
#include <set>

namespace navlib {
namespace detail {
namespace {

Result<> checkName(const std::string& name, const char* kind) {
    if (name.size() <= kMaxNameBytes)
        return {};
    return Error{ErrorCode::LimitExceeded, std::string("a ") + kind + " name is longer than the limit of " +
                                               std::to_string(kMaxNameBytes) + " bytes"};
}

Result<> checkCount(std::size_t count, int limit, const char* kind) {
    if (count <= static_cast<std::size_t>(limit))
        return {};
    return Error{ErrorCode::LimitExceeded, std::to_string(count) + " " + kind +
                                               "s are more than the limit of " + std::to_string(limit)};
}

enum class Names : std::uint8_t { Unique, Any };

template <class Item>
Result<> checkList(const std::vector<Item>& items, int limit, const char* kind, Names names) {
    NAVLIB_TRY(checkCount(items.size(), limit, kind));
    std::set<std::string_view> seen;
    for (const Item& item : items) {
        NAVLIB_TRY(checkName(item.name, kind));
        if (names == Names::Unique && !seen.insert(item.name).second)
            return invalid(std::string("two ") + kind + "s are named '" + item.name + "'");
    }
    return {};
}

Result<> checkPlane(const Grid& grid, const BytePlane& plane, const Subject& what) {
    if (plane.empty() || plane.size() == grid.cellCount())
        return {};
    return invalid(what.text() + " has " + std::to_string(plane.size()) + " values for " +
                   std::to_string(grid.cellCount()) + " cells");
}

Result<> checkPlacement(const Grid& grid) {
    const auto isExtent = [](double v) { return std::isfinite(v) && v > 0; };
    if (!isExtent(grid.cellSize.x) || !isExtent(grid.cellSize.y))
        return invalid("the cell size must be more than 0");
    if (!std::isfinite(grid.origin.x) || !std::isfinite(grid.origin.y))
        return invalid("the origin must be a finite position");
    if (grid.projection > (grid.shape == Shape::Square ? Projection::Isometric : Projection::Orthogonal))
        return invalid("the projection is unknown, or is isometric on hexagons");
    if (std::isnan(grid.hexSide) || grid.hexSide < 0 || grid.hexSide > 1)
        return invalid("a hexagon's side must be from 0 to 1 of the cell size");
    return {};
}

Result<> checkProfile(const World& world, const Profile& profile) {
    const Subject title("profile", profile.name);
    if (profile.size < 1 || profile.size > kMaxAgentSize)
        return invalid("the size of " + title.text() + " must be from 1 to " + std::to_string(kMaxAgentSize));
    if (profile.moves > Moves::Eight || profile.corners > Corners::Always)
        return invalid(title.text() + " has an unknown movement rule");
    NAVLIB_TRY(checkCost(profile.turnCost, {"the turn cost of profile", profile.name}));
    NAVLIB_TRY(checkCost(profile.wallCost, {"the wall cost of profile", profile.name}));
    if (profile.wallRange < 1 || profile.wallRange > kMaxWallRange)
        return invalid("the wall range of " + title.text() + " must be from 1 to " +
                       std::to_string(kMaxWallRange));
    for (const auto& [terrain, cost] : profile.terrainCosts) {
        NAVLIB_TRY(checkIndex(terrain, world.terrains.size(), "terrain"));
        NAVLIB_TRY(checkPassingCost(cost, {"a terrain cost of profile", profile.name}));
    }
    for (const auto& [layer, weight] : profile.layerWeights) {
        NAVLIB_TRY(checkIndex(layer, world.layers.size(), "layer"));
        NAVLIB_TRY(checkWeight(weight, {"a layer weight of profile", profile.name}));
    }
    return {};
}

Result<> checkMoveCosts(const World& world) {
    if (world.metric > Metric::Custom || world.pay > Pay::Entering)
        return invalid("the metric or the way of paying is unknown");
    if (std::isnan(world.diagonal) || world.diagonal < 1 || world.diagonal > 2)
        return invalid("the diagonal length must be from 1 to 2");
    return {};
}

Result<> checkCosts(const World& world) {
    for (const Terrain& terrain : world.terrains) {
        NAVLIB_TRY(checkPassingCost(terrain.cost, {"the cost of terrain", terrain.name}));
    }
    for (const CostLayer& layer : world.layers) {
        NAVLIB_TRY(checkWeight(layer.weight, {"the weight of layer", layer.name}));
        NAVLIB_TRY(checkPlane(world.grid, layer.values, {"layer", layer.name}));
    }
    for (const std::vector<double>* costs : {&world.fixedCosts, &world.baseCosts}) {
        const bool fixed = costs == &world.fixedCosts;
        if (!costs->empty() && costs->size() != world.grid.cellCount())
            return invalid(std::string(fixed ? "the fixed" : "the base") +
                           " costs need one value for each cell");
        for (const double cost : *costs) {
            NAVLIB_TRY(checkPassingCost(cost, fixed ? "a fixed cell cost" : "a cell's base cost"));
        }
    }
    return {};
}

} // namespace

Error invalid(std::string message) { return {ErrorCode::InvalidArgument, std::move(message)}; }

std::string toText(Cell cell) {
    const std::string flat = std::to_string(cell.x) + ',' + std::to_string(cell.y);
    return cell.floor == 0 ? flat : flat + ',' + std::to_string(cell.floor);
}

std::string Subject::text() const { return name_ ? what_ + (" '" + std::string(*name_) + "'") : what_; }

Result<> checkCost(double cost, const Subject& what) {
    if (cost >= 0 && cost <= kMaxCost)
        return {};
    return invalid(what.text() + " must be a number from 0 to 1000000");
}

Result<> checkPassingCost(double cost, const Subject& what) {
    return checkCost(cost == kImpassable ? 0 : cost, what);
}

Result<> checkWeight(double weight, const Subject& what) {
    if (std::abs(weight) <= kMaxCost)
        return {};
    return invalid(what.text() + " must be a number from -1000000 to 1000000");
}

Result<> checkCell(const Grid& grid, Cell cell, const Subject& what) {
    if (grid.contains(cell))
        return {};
    if (cell.floor < 0 || cell.floor >= grid.floors)
        return invalid(what.text() + " at " + toText(cell) + " is on no floor: the top floor is " +
                       std::to_string(grid.floors - 1));
    return invalid(what.text() + " at " + toText(cell) + " lies outside the " + std::to_string(grid.width) +
                   " x " + std::to_string(grid.height) + " grid");
}

Result<> checkCells(const Grid& grid, std::span<const Cell> cells, const Subject& what) {
    const auto outside = std::ranges::find_if(cells, [&](Cell cell) { return !grid.contains(cell); });
    return outside == cells.end() ? Result<>() : checkCell(grid, *outside, what);
}

Result<> checkArea(const Grid& grid, Rect area, int floor, const Subject& what) {
    NAVLIB_TRY(checkCell(grid, {area.x, area.y, floor}, what));
    if (area.empty() || area.width > grid.width - area.x || area.height > grid.height - area.y)
        return invalid(what.text() + " at " + toText({area.x, area.y, floor}) +
                       " is empty or reaches outside the grid");
    return {};
}

Result<> checkEdge(const Grid& grid, Edge edge, const Subject& what) {
    NAVLIB_TRY(checkCell(grid, edge.cell, what));
    if (edge.side > Direction::NorthEast || (Lattice(grid.shape).sides() & maskOf(edge.side)) == 0)
        return invalid(what.text() + " at " + toText(edge.cell) +
                       " is on a side that the cell does not have");
    return {};
}

Result<> checkInnerEdge(const Grid& grid, Edge edge, const Subject& what) {
    NAVLIB_TRY(checkEdge(grid, edge, what));
    if (!grid.contains(Lattice(grid.shape).flipped(edge).cell))
        return invalid(what.text() + " at " + toText(edge.cell) +
                       " is on the grid's border, not between two cells");
    return {};
}

Result<> checkThinWallValues(const Grid& grid, std::span<const std::uint8_t> values) {
    const unsigned allowed = Lattice(grid.shape).storedSides();
    if (std::ranges::all_of(values, [&](unsigned sides) { return (sides & ~allowed) == 0; }))
        return {};
    return invalid("a cell holds thin walls only on its sides from east to south-west, which have the mask " +
                   std::to_string(allowed));
}

Result<> checkHeading(const Grid& grid, std::optional<Direction> heading) {
    if (!heading || Lattice(grid.shape).has(*heading))
        return {};
    return invalid(grid.shape == Shape::Square
                       ? "a heading is not one of the eight directions"
                       : "a heading is not one of the six directions of these hexagons");
}

Result<> checkIndex(int index, std::size_t count, const char* kind) {
    if (index >= 0 && static_cast<std::size_t>(index) < count)
        return {};
    return invalid(std::string("there is no ") + kind + " " + std::to_string(index) + " among " +
                   std::to_string(count));
}

Result<> checkTerrainValues(std::span<const std::uint8_t> values, std::size_t terrainCount) {
    return checkIndex(values.empty() ? 0 : std::ranges::max(values), terrainCount, "terrain");
}

Result<> checkMarkers(const Grid& grid, const std::vector<Marker>& markers) {
    NAVLIB_TRY(checkList(markers, kMaxObjects, "marker", Names::Any));
    for (const Marker& marker : markers) {
        NAVLIB_TRY(checkName(marker.tag, "tag"));
        NAVLIB_TRY(checkCell(grid, marker.cell, {"marker", marker.name}));
    }
    return {};
}

Result<> checkLinks(const Grid& grid, const std::vector<Link>& links) {
    NAVLIB_TRY(checkList(links, kMaxObjects, "link", Names::Any));
    for (const Link& link : links) {
        NAVLIB_TRY(checkCell(grid, link.from, {"the start of link", link.name}));
        NAVLIB_TRY(checkCell(grid, link.to, {"the end of link", link.name}));
        NAVLIB_TRY(checkPassingCost(link.cost, {"the cost of link", link.name}));
    }
    return {};
}

Result<> checkDoors(const Grid& grid, const std::vector<Door>& doors) {
    NAVLIB_TRY(checkList(doors, kMaxObjects, "door", Names::Unique));
    for (const Door& door : doors) {
        NAVLIB_TRY(checkCells(grid, door.cells, {"a cell of door", door.name}));
        for (const Edge edge : door.edges) {
            NAVLIB_TRY(checkEdge(grid, edge, {"an edge of door", door.name}));
        }
    }
    return {};
}

Result<> checkZones(const Grid& grid, const std::vector<Zone>& zones) {
    NAVLIB_TRY(checkList(zones, kMaxObjects, "zone", Names::Unique));
    for (const Zone& zone : zones) {
        NAVLIB_TRY(checkName(zone.tag, "tag"));
        NAVLIB_TRY(checkCells(grid, zone.cells, {"a cell of zone", zone.name}));
    }
    return {};
}

Result<> checkPatrols(const Grid& grid, const std::vector<Patrol>& patrols) {
    NAVLIB_TRY(checkList(patrols, kMaxObjects, "patrol", Names::Unique));
    for (const Patrol& patrol : patrols) {
        NAVLIB_TRY(checkCells(grid, patrol.waypoints, {"a waypoint of patrol", patrol.name}));
    }
    return {};
}

} // namespace detail

Result<> checkSize(std::int64_t width, std::int64_t height, std::int64_t layerCount) {
    const std::string grid = "a " + std::to_string(width) + " x " + std::to_string(height) + " grid";
    if (width < 1 || height < 1)
        return detail::invalid(grid + " has no cells");
    if (width > kMaxSide || height > kMaxSide) {
        const std::string side = std::to_string(kMaxSide);
        return Error{ErrorCode::LimitExceeded, grid + " is larger than the limit of " + side + " x " + side};
    }
    NAVLIB_TRY(detail::checkCount(static_cast<std::size_t>(layerCount), kMaxLayers, "cost layer"));
    if (const std::int64_t most = kMaxCellValues / (width * height) - 1; layerCount > most) {
        return Error{ErrorCode::LimitExceeded, grid + " has a limit of " + std::to_string(most) +
                                                   " cost layers, not " + std::to_string(layerCount)};
    }
    return {};
}

Result<> checkSize(const Grid& grid, std::int64_t layerCount) {
    NAVLIB_TRY(checkSize(grid.width, grid.height, layerCount));
    if (grid.floors < 1 || grid.shape > Shape::FlatEven)
        return detail::invalid(
            "a grid needs a floor, and cells that are squares or hexagons by column and row");
    NAVLIB_TRY(detail::checkCount(static_cast<std::size_t>(grid.floors), kMaxFloors, "floor"));
    const std::int64_t cells = std::int64_t{grid.width} * grid.height;
    // Hexagons are kept in a slanted block, which is longer by half of its other side.
    const std::int64_t columns = grid.width + (isPointy(grid.shape) ? grid.height / 2 : 0);
    const std::int64_t rows = grid.height + (isFlat(grid.shape) ? grid.width / 2 : 0);
    constexpr std::int64_t kMostCells = std::int64_t{kMaxSide} * kMaxSide;
    const std::int64_t most = std::min({kMostCells / cells, kMaxCellValues / cells / (layerCount + 1),
                                        kMaxRows / rows, 2 * kMostCells / (columns * rows)});
    if (grid.floors <= most)
        return {};
    return Error{ErrorCode::LimitExceeded, "this " + std::to_string(grid.width) + " x " +
                                               std::to_string(grid.height) + " grid has a limit of " +
                                               std::to_string(most) + " floors, not " +
                                               std::to_string(grid.floors)};
}

Result<> validate(const World& world) {
    using namespace detail;
    const Grid& grid = world.grid;
    NAVLIB_TRY(checkSize(grid, std::ssize(world.layers)));
    NAVLIB_TRY(checkPlacement(grid));
    NAVLIB_TRY(checkMoveCosts(world));
    if (world.terrains.empty() || world.profiles.empty())
        return invalid("there must be at least one terrain and one profile");
    NAVLIB_TRY(checkList(world.terrains, kMaxTerrains, "terrain", Names::Unique));
    NAVLIB_TRY(checkList(world.layers, kMaxLayers, "layer", Names::Unique));
    NAVLIB_TRY(checkList(world.profiles, kMaxProfiles, "profile", Names::Unique));
    NAVLIB_TRY(checkPlane(grid, world.walls, "the wall plane"));
    NAVLIB_TRY(checkPlane(grid, world.terrain, "the terrain plane"));
    NAVLIB_TRY(checkPlane(grid, world.exits, "the one-way plane"));
    NAVLIB_TRY(checkPlane(grid, world.thinWalls, "the thin wall plane"));
    NAVLIB_TRY(checkThinWallValues(grid, world.thinWalls));
    NAVLIB_TRY(checkTerrainValues(world.terrain, world.terrains.size()));
    NAVLIB_TRY(checkCosts(world));
    for (const Profile& profile : world.profiles) {
        NAVLIB_TRY(checkProfile(world, profile));
    }
    NAVLIB_TRY(checkMarkers(grid, world.markers));
    NAVLIB_TRY(checkLinks(grid, world.links));
    NAVLIB_TRY(checkZones(grid, world.zones));
    NAVLIB_TRY(checkPatrols(grid, world.patrols));
    return checkDoors(grid, world.doors);
}

} // namespace navlib
