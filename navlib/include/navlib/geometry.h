#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace navlib {

/// A grid position: its column, row and floor. x grows right and y down, from 0,0.
struct Cell {
    int x = 0;
    int y = 0;
    int floor = 0;

    friend constexpr bool operator==(Cell, Cell) = default;
    friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y, a.floor + b.floor}; }
    friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y, a.floor - b.floor}; }
};

/// A position or an extent in the game's own units.
struct Point {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Point, Point) = default;
};

/// A block of cells, on any floor. `right()` and `bottom()` lie just outside it.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    static constexpr Rect of(Cell cell) { return {cell.x, cell.y, 1, 1}; }

    constexpr int right() const { return x + width; }
    constexpr int bottom() const { return y + height; }
    constexpr bool empty() const { return width <= 0 || height <= 0; }
    constexpr std::size_t area() const {
        return empty() ? 0 : static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    }
    constexpr bool contains(Cell c) const { return c.x >= x && c.y >= y && c.x < right() && c.y < bottom(); }
    constexpr Rect grown(int by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }

    constexpr Rect intersected(Rect other) const {
        const int left = std::max(x, other.x);
        const int top = std::max(y, other.y);
        const Rect both{left, top, std::min(right(), other.right()) - left,
                        std::min(bottom(), other.bottom()) - top};
        return both.empty() ? Rect{} : both;
    }

    constexpr Rect united(Rect other) const {
        if (empty() || other.empty())
            return empty() ? other : *this;
        const int left = std::min(x, other.x);
        const int top = std::min(y, other.y);
        return {left, top, std::max(right(), other.right()) - left, std::max(bottom(), other.bottom()) - top};
    }

    friend constexpr bool operator==(Rect, Rect) = default;
};

/// Clockwise as seen on screen, 45 degrees apart. Odd values are the diagonals.
enum class Direction : std::uint8_t { East, SouthEast, South, SouthWest, West, NorthWest, North, NorthEast };

inline constexpr int kDirectionCount = 8;
/// On squares. `Lattice::neighbour` serves every shape.
inline constexpr std::array<Cell, kDirectionCount> kSteps{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

/// A set of directions: bit n stands for `Direction(n)`.
using DirectionMask = std::uint8_t;

constexpr DirectionMask maskOf(Direction direction) {
    return static_cast<DirectionMask>(1U << static_cast<unsigned>(direction));
}

constexpr Direction opposite(Direction direction) {
    return static_cast<Direction>(static_cast<unsigned>(direction) ^ 4U);
}

/// One side of a cell, where a thin wall can lie. It has two names: see `Lattice::stored`.
struct Edge {
    Cell cell;
    Direction side = Direction::East;

    friend constexpr bool operator==(Edge, Edge) = default;
};

constexpr Cell stepOf(Direction direction) { return kSteps[static_cast<std::size_t>(direction)]; }

/// The direction with the same signs as `offset`, which must not be 0,0.
constexpr Direction directionOf(Cell offset) {
    constexpr std::uint64_t bySigns = 0x123004765; // A digit for each pair of signs, north-west last.
    const auto rank = [](int v) {
        return static_cast<std::size_t>(v >= 0) + static_cast<std::size_t>(v > 0);
    };
    return static_cast<Direction>(bySigns >> 4 * (3 * rank(offset.y) + rank(offset.x)) & 7);
}

/// Whether `offset` is one or more steps in one of the eight directions.
constexpr bool isRun(Cell offset) {
    return offset != Cell{} &&
           (offset.x == 0 || offset.y == 0 || offset.x == offset.y || offset.x == -offset.y);
}

} // namespace navlib

template <> struct std::hash<navlib::Cell> {
    std::size_t operator()(navlib::Cell cell) const noexcept {
        const std::size_t row =
            static_cast<std::size_t>(cell.floor) * 0x10001U + static_cast<std::size_t>(cell.y);
        return row * 0x9E3779B1U + static_cast<std::size_t>(cell.x);
    }
};
