#pragma once

#include "navlib/geometry.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>

namespace navlib {

/// What cells look like, and so which are neighbours. Hexagons are numbered by column and row, as in Tiled.
enum class Shape : std::uint8_t {
    Square,
    PointyOdd,  ///< Hexagons with a point on top. Odd rows are shifted right.
    PointyEven, ///< Even rows are.
    FlatOdd,    ///< Hexagons with a flat top. Odd columns are shifted down.
    FlatEven,   ///< Even columns are.
    Axial,      ///< Hexagons in axial coordinates. For calculations only: a `Grid` cannot have it.
};

constexpr bool isPointy(Shape shape) { return shape == Shape::PointyOdd || shape == Shape::PointyEven; }
constexpr bool isFlat(Shape shape) { return shape == Shape::FlatOdd || shape == Shape::FlatEven; }

/// On squares. Hexagons always have six.
enum class Moves : std::uint8_t { Four, Eight };

/// When a diagonal move may pass the two cells beside it.
enum class Corners : std::uint8_t {
    Never,   ///< Both must be open.
    OneOpen, ///< One must be open.
    Always,  ///< Unless thin walls bar both ways round.
};

/// The length of a straight and of a diagonal move. Every move on hexagons is straight.
enum class Metric : std::uint8_t {
    Sqrt2,   ///< 1 and the square root of 2.
    Classic, ///< 10 and 14.
    Custom,  ///< 1 and `World::diagonal`.
};

/// On hexagons, all but `Euclidean` and `Zero` count steps.
enum class Heuristic : std::uint8_t { Octile, Manhattan, Euclidean, Chebyshev, Zero };

/// The tightest heuristic that never overestimates.
constexpr Heuristic defaultHeuristic(Moves moves) {
    return moves == Moves::Four ? Heuristic::Manhattan : Heuristic::Octile;
}

/// The largest squared distance that counts as within `radius`. It forgives rounding, so that a
/// radius of sqrt(13) includes an offset of 2,3.
inline std::uint64_t squaredRadius(double radius) {
    return static_cast<std::uint64_t>(std::min(radius * radius * (1 + 1e-9), 1e19));
}

/// The rules of movement on one floor without end: neighbours, lengths, turns, distances, bodies, corners
/// and lines. It knows no map, so rules that depend on one take these functions:
///
/// - `fits(Cell)`: whether the agent can stand there.
/// - `isBarred(Edge)`: whether a thin wall stops the agent's move from `edge.cell` through `edge.side`.
///
/// An *offset* is the way from one cell to another in axial coordinates, where it is the same wherever
/// it starts. On squares that is the plain difference.
class Lattice {
public:
    constexpr explicit Lattice(Shape shape = Shape::Square, Metric metric = Metric::Sqrt2,
                               double diagonal = std::numbers::sqrt2)
        : shape_(shape), straight_(metric == Metric::Classic ? 10 : 1), diagonal_(straight_) {
        if (!isHex())
            diagonal_ = metric == Metric::Custom    ? diagonal
                        : metric == Metric::Classic ? 14
                                                    : std::numbers::sqrt2;
    }

    constexpr Shape shape() const { return shape_; }
    constexpr bool isHex() const { return shape_ != Shape::Square; }

    // Neighbours

    /// The directions in which a cell has a side. Pointy hexagons lack north and south, and flat ones east
    /// and west.
    constexpr DirectionMask sides() const {
        return !isHex() ? 0x55 : isPointy(shape_) ? 0xBB : isFlat(shape_) ? 0xEE : 0xDD;
    }
    /// The directions in which an agent can move.
    constexpr DirectionMask directions(Moves moves = Moves::Eight) const {
        return isHex() || moves == Moves::Four ? sides() : 0xFF;
    }
    constexpr bool has(Direction direction) const {
        return direction <= Direction::NorthEast && (directions() & maskOf(direction)) != 0;
    }
    constexpr Cell neighbour(Cell cell, Direction direction) const {
        return moved(cell, stepOf(toAxial(direction)));
    }
    /// The next of `directions()` clockwise, taken `count` times. A negative count turns the other way.
    constexpr Direction rotated(Direction direction, int count) const {
        const int all = isHex() ? 6 : kDirectionCount;
        for (int left = (count % all + all) % all; left > 0; left -= static_cast<int>(has(direction)))
            direction = static_cast<Direction>((static_cast<int>(direction) + 1) % kDirectionCount);
        return direction;
    }
    /// The direction of the moves that lead from one cell to the other, if they all have the same.
    constexpr std::optional<Direction> runDirection(Cell from, Cell to) const {
        const Cell span = offset(from, to);
        if (from.floor != to.floor || !isRun(span) || (isHex() && span.x == span.y))
            return std::nullopt;
        return fromAxial(directionOf(span));
    }

    /// The sides that `World::thinWalls` holds for each cell. Its neighbours hold the others.
    constexpr DirectionMask storedSides() const { return sides() & 0x0F; }
    /// The same edge, as seen from the cell on its other side.
    constexpr Edge flipped(Edge edge) const { return {neighbour(edge.cell, edge.side), opposite(edge.side)}; }
    /// The same edge, named by one of `storedSides()`.
    constexpr Edge stored(Edge edge) const { return edge.side < Direction::West ? edge : flipped(edge); }

    // Axial coordinates

    /// The same rules, for cells and directions that have been through `toAxial`.
    constexpr Lattice axial() const {
        Lattice result = *this;
        result.shape_ = isHex() ? Shape::Axial : Shape::Square;
        return result;
    }
    constexpr Cell toAxial(Cell cell) const { return cell - shear(cell); }
    constexpr Cell fromAxial(Cell axial) const { return axial + shear(axial); }
    constexpr Direction toAxial(Direction direction) const { return exchanged(direction); }
    constexpr Direction fromAxial(Direction direction) const { return exchanged(direction); }
    /// It leaves floors out.
    constexpr Cell offset(Cell from, Cell to) const {
        const Cell span = toAxial(to) - toAxial(from);
        return {span.x, span.y};
    }
    constexpr Cell moved(Cell cell, Cell offset) const { return fromAxial(toAxial(cell) + offset); }

    // Lengths, distances and turns

    constexpr double straightLength() const { return straight_; }
    constexpr double diagonalLength() const { return diagonal_; }
    constexpr double length(Direction direction) const {
        return static_cast<int>(direction) % 2 == 0 ? straight_ : diagonal_;
    }
    /// The fewest moves that cover an offset, diagonals included.
    constexpr std::int64_t steps(Cell offset) const {
        const std::int64_t x = offset.x;
        const std::int64_t y = offset.y;
        return std::max({x, -x, y, -y, isHex() ? std::max(x + y, -x - y) : 0});
    }
    /// What a radius measures, squared: the straight line on squares, and steps on hexagons.
    constexpr std::uint64_t squaredDistance(Cell offset) const {
        const auto squared = [](std::int64_t v) { return static_cast<std::uint64_t>(v * v); };
        return isHex() ? squared(steps(offset)) : squared(offset.x) + squared(offset.y);
    }
    /// Inclusive, and false across floors.
    bool isWithin(Cell centre, Cell cell, double radius) const {
        return centre.floor == cell.floor && squaredDistance(offset(centre, cell)) <= squaredRadius(radius);
    }
    /// The length of the straight line along an offset.
    double lineLength(Cell offset) const { return straight_ * std::sqrt(dot(offset, offset)); }

    /// The heuristic's length for an offset, over cells of cost 1.
    double estimate(Heuristic heuristic, Cell offset) const {
        if (heuristic == Heuristic::Euclidean || heuristic == Heuristic::Zero) [[unlikely]]
            return heuristic == Heuristic::Zero ? 0 : lineLength(offset);
        if (isHex() || heuristic == Heuristic::Chebyshev) [[unlikely]]
            return straight_ * static_cast<double>(steps(offset));
        const double longer = std::max(std::abs(offset.x), std::abs(offset.y));
        const double shorter = std::min(std::abs(offset.x), std::abs(offset.y));
        return heuristic == Heuristic::Octile ? straight_ * (longer - shorter) + diagonal_ * shorter
                                              : straight_ * (longer + shorter);
    }
    /// The length of the shortest way along an offset over open ground.
    double openLength(Moves moves, Cell offset) const { return estimate(defaultHeuristic(moves), offset); }
    /// Whether the heuristic can exceed the true cost, and so miss the best path.
    bool canOverestimate(Heuristic heuristic, Moves moves) const {
        return estimate(heuristic, {1, 1}) > openLength(moves, {1, 1});
    }

    /// The angle between two of `directions()`, in units of 90 degrees.
    constexpr double turn(Direction from, Direction to) const {
        if (isHex())
            return static_cast<double>(sixthsBetween(stepOf(toAxial(from)), stepOf(toAxial(to)))) * 2 / 3;
        const unsigned eighths = (static_cast<unsigned>(from) - static_cast<unsigned>(to)) % 8;
        return std::min(eighths, 8 - eighths) / 2.0;
    }
    /// The angle between two offsets other than 0,0, likewise.
    double turn(Cell from, Cell to) const;

    // Bodies

    /// A block that holds the cells which an agent of this size covers. On squares it holds no others.
    constexpr Rect bodyBounds(Cell position, int size) const {
        return isHex() ? Rect::of(position).grown(size - 1)
                       : Rect{position.x - (size - 1) / 2, position.y - (size - 1) / 2, size, size};
    }
    /// A block that holds the positions from which an agent of this size covers a cell of `cells`.
    constexpr Rect positionsCovering(Rect cells, int size) const {
        return isHex() ? cells.grown(size - 1)
                       : Rect{cells.x - size / 2, cells.y - size / 2, cells.width + size - 1,
                              cells.height + size - 1};
    }
    constexpr bool covers(Cell position, int size, Cell cell) const {
        return position.floor == cell.floor &&
               (isHex() ? steps(offset(position, cell)) < size : bodyBounds(position, size).contains(cell));
    }
    /// Whether `test(cell)` holds for a cell that the agent covers. It goes row by row until one does.
    template <class Test> bool anyCovered(Cell position, int size, const Test& test) const {
        const Rect bounds = bodyBounds(position, size);
        for (Cell cell{0, bounds.y, position.floor}; cell.y < bounds.bottom(); ++cell.y) {
            for (cell.x = bounds.x; cell.x < bounds.right(); ++cell.x) {
                if (covers(position, size, cell) && test(cell))
                    return true;
            }
        }
        return false;
    }

    // Corners and lines

    /// Whether an agent that fits at `from` may make a move in one of `directions()`. One-way cells aside.
    template <class Fits, class IsBarred>
    bool canMove(Cell from, Direction direction, Corners corners, const Fits& fits,
                 const IsBarred& isBarred) const {
        if (!fits(neighbour(from, direction)))
            return false;
        if ((sides() & maskOf(direction)) != 0)
            return !isBarred(Edge{from, direction});
        return passesCorner(from, rotated(direction, -1), rotated(direction, 1), corners, fits, isBarred);
    }

    /// Whether an agent can follow the line between two centres on one floor. Calls `visit(cell, length)`
    /// for each cell on it, in order, until it is stopped. Under `Corners::Never` the whole body must stay
    /// clear, and otherwise its centre. The answer is the same from either end.
    template <class Fits, class IsBarred, class Visit>
    bool traceLine(Cell from, Cell to, Corners corners, const Fits& fits, const IsBarred& isBarred,
                   const Visit& visit) const;

    bool operator==(const Lattice&) const = default;

private:
    template <class Fits, class IsBarred> class Line;

    constexpr Cell shear(Cell cell) const {
        const int shifted = shape_ == Shape::PointyEven || shape_ == Shape::FlatEven ? 1 : 0;
        const auto half = [&](int v) { return (v >> 1) + (v & shifted); };
        return {isPointy(shape_) ? half(cell.y) : 0, isFlat(shape_) ? half(cell.x) : 0};
    }
    /// Axial steps have no south-east and north-west, so those trade places with the pair that is free.
    constexpr Direction exchanged(Direction direction) const {
        const unsigned free = isPointy(shape_) ? 2 : isFlat(shape_) ? 0 : 1;
        const auto d = static_cast<unsigned>(direction);
        return static_cast<Direction>(d % 4 == 1 || d % 4 == free ? d ^ 1U ^ free : d);
    }
    constexpr std::int64_t sixthsBetween(Cell a, Cell b) const { return a + b == Cell{} ? 3 : steps(a - b); }
    /// In the plane where neighbouring centres are 1 apart.
    constexpr double dot(Cell a, Cell b) const {
        const double ax = a.x;
        const double ay = a.y;
        return ax * b.x + ay * b.y + (isHex() ? (ax * b.y + ay * b.x) / 2 : 0);
    }

    /// The corner rule, for the cell that lies one step along `u` and one along `v`.
    template <class Fits, class IsBarred>
    bool passesCorner(Cell from, Direction u, Direction v, Corners corners, const Fits& fits,
                      const IsBarred& isBarred) const {
        const auto isOpen = [&](Direction first, Direction second) {
            const Cell side = neighbour(from, first);
            return (corners == Corners::Always || fits(side)) && !isBarred(Edge{from, first}) &&
                   !isBarred(Edge{side, second});
        };
        return corners == Corners::Never ? isOpen(u, v) && isOpen(v, u) : isOpen(u, v) || isOpen(v, u);
    }

    Shape shape_;
    double straight_;
    double diagonal_;
};

} // namespace navlib

#include "navlib/lattice_line.h" // IWYU pragma: export
