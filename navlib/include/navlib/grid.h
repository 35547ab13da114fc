#pragma once

#include "navlib/geometry.h"
#include "navlib/lattice.h"

#include <array>
#include <cstdint>
#include <vector>

namespace navlib {

/// One byte a cell: row by row, floor after floor. An empty plane means 0 in every cell.
using BytePlane = std::vector<std::uint8_t>;

/// Reads a plane that may be empty. `index` is from `Grid::indexOf`.
inline std::uint8_t valueAt(const BytePlane& plane, std::size_t index) {
    return plane.empty() ? 0 : plane[index];
}

/// How square cells lie in the game's world. Hexagons are always `Orthogonal`.
enum class Projection : std::uint8_t {
    Orthogonal,
    Isometric, ///< Diamonds: x runs down to the right, and y down to the left.
};

/// The corners of a cell in the game's world, clockwise on screen.
struct Outline {
    std::array<Point, 6> corners = {};
    int count = 0;

    const Point* begin() const { return corners.data(); }
    const Point* end() const { return corners.data() + count; }
};

/// A grid's size and its place in the game's world. All floors have the same positions.
struct Grid {
    int width = 0;
    int height = 0;
    Point cellSize = {1, 1}; ///< Of the box round one square, diamond or hexagon.
    /// The world position of the top left corner of cell 0,0. For diamonds that is its top corner. For
    /// hexagons it is the top left corner of the box round the grid.
    Point origin = {};
    int floors = 1;
    Shape shape = Shape::Square;
    Projection projection = Projection::Orthogonal;
    bool yUp = false; ///< World y falls as the row rises. Row 0 is still the top one.
    /// Tiled's hex side length, as a share of a pointy cell's height or a flat one's width: 0 to 1.
    double hexSide = 0.5;

    /// Of one floor.
    Rect bounds() const { return {0, 0, width, height}; }
    /// On all floors.
    std::size_t cellCount() const { return bounds().area() * static_cast<std::size_t>(floors); }
    bool contains(Cell cell) const {
        return bounds().contains(cell) && cell.floor >= 0 && cell.floor < floors;
    }

    /// The cell's place in a plane. The cell must be inside the grid.
    std::size_t indexOf(Cell cell) const {
        const int row = cell.floor * height + cell.y;
        return static_cast<std::size_t>(row) * static_cast<std::size_t>(width) +
               static_cast<std::size_t>(cell.x);
    }
    /// The inverse of `indexOf`.
    Cell cellOf(std::size_t index) const {
        const auto place = static_cast<int>(index);
        return {place % width, place / width % height, place / width / height};
    }

    /// 0 outside the grid, and in an empty plane.
    std::uint8_t valueAt(const BytePlane& plane, Cell cell) const {
        return contains(cell) ? navlib::valueAt(plane, indexOf(cell)) : 0;
    }

    Point centreOf(Cell cell) const;
    /// The cell under a world position. It lies outside the grid if the position does, or is NaN.
    Cell cellAt(Point position, int floor = 0) const;
    Outline outlineOf(Cell cell) const;
    /// The two corners that an edge joins. Its side is one of `Lattice::sides`.
    std::array<Point, 2> endsOf(Edge edge) const;

    bool operator==(const Grid&) const = default;
};

} // namespace navlib
