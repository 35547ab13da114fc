#pragma once

#include "formats/mapping/sides.h"
#include "level/level.h"

namespace waypaint {

/// Collects what a map's layers say about the sides of cells, and makes thin walls and one-way cells of it.
class SidePlanes {
public:
    explicit SidePlanes(const navlib::Grid& grid) : grid_(grid), lattice_(grid.shape) {}

    /// These two take a run of cells, by the index of the first.
    void add(const Sides& sides, std::size_t first, std::size_t count);
    void clear(std::size_t first, std::size_t count);

    /// A side that is barred both ways gets a thin wall, and one that is barred one way a one-way cell. A
    /// cell with no way in or no way out becomes a wall. The level has its other walls already.
    void applyTo(Level& level) const;

private:
    bool isBarred(Edge move) const;
    bool isBarredOneWay(const Level& level, Edge move) const;
    navlib::DirectionMask exitsOf(const Level& level, Cell cell) const;

    navlib::Grid grid_;
    navlib::Lattice lattice_;
    navlib::BytePlane walled_;
    navlib::BytePlane noEntry_;
    navlib::BytePlane noExit_;
};

} // namespace waypaint
