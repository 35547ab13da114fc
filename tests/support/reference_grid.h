#pragma once

#include <navlib/world.h>

#include <array>
#include <cmath>
#include <complex>
#include <map>
#include <numbers>
#include <vector>

namespace testing {

/// Where cells lie, from their pictures and sharing no logic with navlib's lattice.
class ReferenceGrid {
public:
    using Cell = navlib::Cell;
    using Shape = navlib::Shape;
    using Vector = std::complex<double>;

    explicit ReferenceGrid(const navlib::Grid& grid) : shape_(grid.shape) {}

    bool isHex() const { return shape_ != Shape::Square; }

    /// The centres of cells that share a side are 1 apart.
    Vector centre(Cell cell) const {
        const double narrow = std::numbers::sqrt3 / 2;
        const double shift = isShifted(cell) ? 0.5 : 0;
        if (!isHex())
            return {1.0 * cell.x, 1.0 * cell.y};
        return isPointy() ? Vector(cell.x + shift, cell.y * narrow) : Vector(cell.x * narrow, cell.y + shift);
    }

    bool has(int direction) const { return !isHex() || direction % 4 != (isPointy() ? 2 : 0); }
    bool isSide(int direction) const { return isHex() ? has(direction) : direction % 2 == 0; }

    Cell neighbour(Cell cell, int direction) const {
        Cell step = navlib::kSteps[direction];
        if (int& along = isPointy() ? step.x : step.y; isHex() && direction % 2 == 1)
            along = isShifted(cell) ? std::max(along, 0) : std::min(along, 0);
        return cell + step;
    }

    Vector heading(int direction) const { return centre(neighbour({}, direction)) - centre({}); }

    /// In units of 90 degrees.
    double turn(int from, int to) const {
        const double quarters = std::abs(std::arg(heading(to) / heading(from))) / (std::numbers::pi / 2);
        return std::round(quarters * 6) / 6;
    }

    /// What a radius measures, floors aside.
    double distance(Cell a, Cell b) const {
        const Vector span = centre(b) - centre(a);
        if (!isHex())
            return std::sqrt(span.real() * span.real() + span.imag() * span.imag());
        const double rows = std::abs(isPointy() ? span.imag() : span.real()) / (std::numbers::sqrt3 / 2);
        const double along = std::abs(isPointy() ? span.real() : span.imag());
        return std::round(std::max(rows, along + rows / 2));
    }

    /// The cells of an agent, with some rings of cells round it.
    std::vector<Cell> body(Cell position, int size, int rings = 0) const {
        std::vector<Cell>& offsets = bodies_[{size, rings, static_cast<int>(isShifted(position))}];
        if (offsets.empty())
            offsets = bodyOffsets(position, size, rings);
        std::vector<Cell> cells = offsets;
        for (Cell& cell : cells)
            cell = cell + position;
        return cells;
    }

private:
    std::vector<Cell> bodyOffsets(Cell position, int size, int rings) const {
        const int before = (isHex() ? size - 1 : (size - 1) / 2) + rings;
        const int after = (isHex() ? size - 1 : size / 2) + rings;
        std::vector<Cell> offsets;
        for (int y = -before; y <= after; ++y) {
            for (int x = -before; x <= after; ++x) {
                if (!isHex() || distance(position, position + Cell{x, y}) <= after)
                    offsets.push_back({x, y});
            }
        }
        return offsets;
    }

    bool isPointy() const { return shape_ == Shape::PointyOdd || shape_ == Shape::PointyEven; }
    bool isShifted(Cell cell) const {
        const bool isOdd = (isPointy() ? cell.y : cell.x) % 2 != 0;
        return isOdd == (shape_ == Shape::PointyOdd || shape_ == Shape::FlatOdd);
    }

    Shape shape_;
    mutable std::map<std::array<int, 3>, std::vector<Cell>> bodies_; ///< By size, rings and shift.
};

} // namespace testing
