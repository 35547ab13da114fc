#pragma once

#include "level/region.h"

#include <navlib/grid.h>

#include <optional>

namespace waypaint {

/// A rotation is by a quarter on squares, and by a sixth on hexagons.
enum class Turn : std::uint8_t { FlipHorizontal, FlipVertical, RotateRight, RotateLeft };

/// The shape of a grid that begins at this cell of another. An odd start swaps which lines of hexagons are
/// shifted.
navlib::Shape shapeFrom(navlib::Shape shape, Cell corner);

/// A rigid motion of cells: they turn about `anchor`, which lands on `target` and gives them its floor. Both
/// lattices have the same kind of cell, though not always the same lines shifted.
struct Motion {
    navlib::Lattice from;
    navlib::Lattice to;
    Cell anchor = {};
    Cell target = {};
    std::optional<Turn> turn = {};

    Cell operator()(Cell cell) const;
    navlib::Direction operator()(navlib::Direction direction) const;
    /// The result has its `Lattice::stored` name.
    Edge operator()(Edge edge) const;
    Region operator()(const Region& region) const;
    /// The bounds of that region, without making it.
    Rect boundsOf(const Region& region) const;

    /// Whether the cells of a row stay in one row, and in their order.
    bool keepsRows() const;
};

/// The motion that leaves the middle of a region, which is not empty, as near as can be to where it was.
Motion turnInPlace(const navlib::Lattice& lattice, const Region& region, Turn turn);

/// The motion, pushed back just far enough that the region lands inside `bounds`. Nothing if it cannot.
std::optional<Motion> keptInside(const Motion& motion, const Region& region, Rect bounds);

} // namespace waypaint
