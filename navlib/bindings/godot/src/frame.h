#pragma once

#include "gd/convert.h"

#include <navlib/grid.h>

#include <optional>

namespace addon {

using gd::Rect2i;
using gd::Vector2;
using gd::Vector2i;
using Cells = gd::Array<Vector2i>;

/// Floor n has n times this added to its rows, so that a `Vector2i` names any cell.
inline constexpr int kFloorStride = 1000000;
/// GDScript's `Vector2i.MAX`.
inline constexpr Vector2i kNoCell{INT32_MAX, INT32_MAX};

/// A cell of floor 0, and the floor that it was on.
std::pair<Vector2i, int> splitFloor(Vector2i cell);

inline navlib::Point toPoint(Vector2 position) { return {position.x, position.y}; }
inline Vector2 toVector(navlib::Point point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

/// How a `TileSet` numbers its cells. The enums have its values.
struct Numbering {
    enum class Shape : std::uint8_t { Square, Isometric, HalfOffsetSquare, Hexagon };
    enum class Layout : std::uint8_t {
        Stacked,
        StackedOffset,
        StairsRight,
        StairsDown,
        DiamondRight,
        DiamondDown
    };

    Shape shape = Shape::Square; ///< `Square` also leaves the numbers of any `.nav` as they are.
    Layout layout = Layout::Stacked;
    bool isVertical = false;

    bool operator==(const Numbering&) const = default;
};

/// Translates between the cells that scripts use, which are a `TileMapLayer`'s and may be negative, and
/// navlib's. Where the two are sheared, navlib's grid is the larger, and its extra cells are walls.
class Frame {
public:
    /// For a `.nav`.
    explicit Frame(const navlib::Grid& grid);
    /// Cells lie where a `TileMapLayer` puts them. It throws for a region past navlib's limits.
    Frame(Numbering numbering, Rect2i region, Vector2 tileSize, int floors);
    /// The same cells, at the positions of a grid of the same size and shape.
    Frame placedAs(const navlib::Grid& grid) const;

    const navlib::Grid& grid() const { return grid_; }
    Numbering numbering() const { return numbering_; }
    Rect2i region() const { return region_; }

    bool contains(Vector2i cell) const;
    /// Any cell, on the map or off it.
    navlib::Cell toGrid(Vector2i cell) const;
    std::vector<navlib::Cell> toGrid(const std::vector<Vector2i>& cells) const;
    std::vector<navlib::Cell> toGrid(const Cells& cells) const { return toGrid(cells.items()); }
    /// Throws unless it is on the map.
    navlib::Cell inside(Vector2i cell) const;
    /// Throws unless the two share a side.
    navlib::Edge edgeBetween(Vector2i cell, Vector2i neighbour) const;

    Vector2i fromGrid(navlib::Cell cell) const;
    Vector2i fromGrid(const std::optional<navlib::Cell>& cell) const {
        return cell ? fromGrid(*cell) : kNoCell;
    }
    Cells fromGrid(std::span<const navlib::Cell> cells) const;

    /// Whether a block of cells is one in navlib's grid too.
    bool keepsBlocks() const;
    /// From the centre of its cell to the middle of an agent's body. Only even sizes have any.
    navlib::Point bodyOffset(int size) const;
    Vector2 middleOf(navlib::Cell cell, int size = 1) const;

private:
    navlib::Grid grid_;
    Numbering numbering_;
    Rect2i region_;
    Vector2i corner_; ///< Where the grid's 0,0 lies among the unshifted numbers.
};

} // namespace addon
