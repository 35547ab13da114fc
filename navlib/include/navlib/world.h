#pragma once

#include "navlib/geometry.h"
#include "navlib/grid.h"
#include "navlib/lattice.h"
#include "navlib/result.h"
#include "navlib/world_limits.h"

#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace navlib {

/// As the cost of a terrain, a cell or a link: no agent passes it. Unlike a wall, it does not stop sight.
inline constexpr double kImpassable = std::numeric_limits<double>::infinity();

/// Which cell's cost a move pays, times its length.
enum class Pay : std::uint8_t {
    Mean,     ///< The mean of its two cells.
    Entering, ///< The cell that it enters, as in tactics games.
};

struct Terrain {
    std::string name;
    double cost = 1;

    bool operator==(const Terrain&) const = default;
};

/// Adds `weight * value / 255` to each cell's cost.
struct CostLayer {
    std::string name;
    double weight = 1;
    BytePlane values = {};

    bool operator==(const CostLayer&) const = default;
};

/// A kind of agent.
struct Profile {
    std::string name;
    /// It covers size x size squares and stands (size - 1) / 2 from their top left, or it covers the
    /// hexagons within size - 1 steps.
    int size = 1;
    Moves moves = Moves::Eight;
    Corners corners = Corners::Never;
    double turnCost = 0;                     ///< Per 90 degrees.
    std::map<int, double> terrainCosts = {}; ///< By terrain index, where they differ from the default.
    std::map<int, double> layerWeights = {}; ///< By layer index, likewise.
    /// Added to a cell's cost where the body touches a wall, a thin wall or the grid's edge. It falls
    /// evenly to 0 at a gap of `wallRange` cells, so that paths take the middle of a corridor.
    double wallCost = 0;
    int wallRange = 1;

    bool operator==(const Profile&) const = default;
};

/// A designer's own keys and values, which navlib only carries.
using Properties = std::map<std::string, std::string, std::less<>>;

struct Marker {
    std::string name;
    std::string tag;
    Cell cell;
    Properties properties = {};

    bool operator==(const Marker&) const = default;
};

/// A set of profiles: bit n stands for profile n.
using ProfileMask = std::uint32_t;
inline constexpr ProfileMask kAllProfiles = ~ProfileMask{0};

/// A directed edge between any two cells. It costs exactly `cost` and keeps the heading.
struct Link {
    std::string name;
    Cell from;
    Cell to;
    double cost = 1;
    ProfileMask profiles = kAllProfiles;
    Properties properties = {};

    bool operator==(const Link&) const = default;
};

/// Cells that are walls, and edges that are thin walls, while the door is shut.
struct Door {
    std::string name;
    std::vector<Cell> cells;
    bool open = true;
    std::vector<Edge> edges = {};        ///< By either of their names, if its cell is inside the grid.
    ProfileMask profiles = kAllProfiles; ///< For the others it is always shut, even with a key.
    Properties properties = {};

    bool admits(int profile) const { return (profiles >> profile & 1) != 0; }
    bool operator==(const Door&) const = default;
};

struct DoorState {
    int door = 0; ///< Its index in `World::doors`.
    bool open = true;
};

/// A set of cells, such as a room or a camp. Zones may overlap, and may hold walls.
struct Zone {
    std::string name;
    std::string tag;
    std::vector<Cell> cells;
    Properties properties = {};

    bool operator==(const Zone&) const = default;
};

/// A route through waypoints. Each leg is the cheapest path from one to the next.
struct Patrol {
    std::string name;
    std::vector<Cell> waypoints;
    bool looped = false; ///< A last leg leads back to the first waypoint.

    bool operator==(const Patrol&) const = default;
};

/// All that a `.nav` file holds, as a plain value. Text is UTF-8.
struct World {
    Grid grid;
    Metric metric = Metric::Sqrt2;
    BytePlane walls = {};   ///< Not 0: a wall.
    BytePlane terrain = {}; ///< An index into `terrains`.
    BytePlane exits = {};   ///< Not 0: a one-way cell, and the `DirectionMask` by which it may be left.
    std::vector<Terrain> terrains = {{"Ground", 1}};
    std::vector<CostLayer> layers = {};
    std::vector<Profile> profiles = {{"Default"}};
    std::vector<Marker> markers = {};
    std::vector<Link> links = {};
    std::vector<Door> doors = {};
    /// A plane too. Not 0: a cost that replaces the cell's terrain and layers, for every profile.
    std::vector<double> fixedCosts = {};
    /// A plane too. Not 0: the cell's own cost, in place of its terrain's. Layers still add to it, and a
    /// terrain that is impassable stays so.
    std::vector<double> baseCosts = {};
    /// Identifies what the world was made from, so that tools can tell a stale export.
    std::uint64_t sourceHash = 0;
    /// The `DirectionMask` of each cell's sides that have a thin wall, among `Lattice::storedSides`.
    BytePlane thinWalls = {};
    double diagonal = std::numbers::sqrt2; ///< From 1 to 2. It counts with `Metric::Custom` only.
    Pay pay = Pay::Mean;
    std::vector<Zone> zones = {};
    std::vector<Patrol> patrols = {};

    Lattice lattice() const { return Lattice(grid.shape, metric, diagonal); }
    /// Takes either name of the edge. Doors do not count.
    bool hasThinWall(Edge edge) const;
    /// Takes either name of the edge. It does nothing unless the edge lies between two cells of the grid.
    void setThinWall(Edge edge, bool solid = true);

    bool operator==(const World&) const = default;
};

/// Checks sizes, limits, numbers and references. Names of terrains, layers, profiles, doors, zones
/// and patrols must be unique within their list.
Result<> validate(const World& world);

/// The index of the item with this name in one of a world's lists, or -1.
template <class Named> int indexOfName(const std::vector<Named>& items, std::string_view name) {
    const auto found = std::ranges::find(items, name, &Named::name);
    return found == items.end() ? -1 : static_cast<int>(found - items.begin());
}

} // namespace navlib
