#pragma once

#include "navlib/geometry.h"
#include "navlib/result.h"
#include "navlib/world_limits.h"

#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace navlib {

/// As a profile's terrain cost: the profile treats that terrain as a wall.
inline constexpr double kImpassable = std::numeric_limits<double>::infinity();

enum class Moves : std::uint8_t { Four, Eight };

/// When a diagonal move may pass the two cells beside it.
enum class Corners : std::uint8_t {
    Never,   ///< Both must be open.
    OneOpen, ///< One must be open.
    Always,
};

/// The length of a straight and of a diagonal move.
enum class Metric : std::uint8_t {
    Sqrt2,   ///< 1 and the square root of 2.
    Classic, ///< 10 and 14.
};

/// One byte a cell, row by row. An empty plane means 0 in every cell.
using BytePlane = std::vector<std::uint8_t>;

/// Reads a plane that may be empty. `index` is from `Grid::indexOf`.
inline std::uint8_t valueAt(const BytePlane& plane, std::size_t index) {
    return plane.empty() ? 0 : plane[index];
}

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
    int size = 1; ///< It covers size x size cells and stands (size - 1) / 2 from their top left.
    Moves moves = Moves::Eight;
    Corners corners = Corners::Never;
    double turnCost = 0;                     ///< Per 90 degrees.
    std::map<int, double> terrainCosts = {}; ///< By terrain index, where they differ from the default.
    std::map<int, double> layerWeights = {}; ///< By layer index, likewise.

    bool operator==(const Profile&) const = default;
};

struct Marker {
    std::string name;
    std::string tag;
    Cell cell;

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

    bool operator==(const Link&) const = default;
};

/// Cells that are walls while the door is shut.
struct Door {
    std::string name;
    std::vector<Cell> cells;
    bool open = true;

    bool operator==(const Door&) const = default;
};

/// A grid's size and its place in the game's world.
struct Grid {
    int width = 0;
    int height = 0;
    Point cellSize = {1, 1};
    Point origin = {}; ///< The world position of the top left corner of cell 0,0.

    Rect bounds() const { return {0, 0, width, height}; }
    std::size_t cellCount() const { return bounds().area(); }
    bool contains(Cell cell) const { return bounds().contains(cell); }

    /// The cell's place in a plane. The cell must be inside the grid.
    std::size_t indexOf(Cell cell) const {
        return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(width) +
               static_cast<std::size_t>(cell.x);
    }

    /// 0 outside the grid, and in an empty plane.
    std::uint8_t valueAt(const BytePlane& plane, Cell cell) const {
        return contains(cell) ? navlib::valueAt(plane, indexOf(cell)) : 0;
    }

    Point centreOf(Cell cell) const {
        return {origin.x + (cell.x + 0.5) * cellSize.x, origin.y + (cell.y + 0.5) * cellSize.y};
    }

    /// The cell under a world position. It lies outside the grid if the position does, or is NaN.
    Cell cellAt(Point position) const;

    bool operator==(const Grid&) const = default;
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
    /// Identifies what the world was made from, so that tools can tell a stale export.
    std::uint64_t sourceHash = 0;

    bool operator==(const World&) const = default;
};

/// Checks sizes, limits, numbers and references. Names of terrains, layers, profiles and doors must
/// be unique within their list.
Result<> validate(const World& world);

/// The index of the item with this name in one of a world's lists, or -1.
template <class Named> int indexOfName(const std::vector<Named>& items, std::string_view name) {
    const auto found = std::ranges::find(items, name, &Named::name);
    return found == items.end() ? -1 : static_cast<int>(found - items.begin());
}

} // namespace navlib
