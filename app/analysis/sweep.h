#pragma once

#include "level/level.h"

namespace waypaint {

/// The cells and edges that must be clear for an agent to stand somewhere, or to make a move from there. The
/// cells, and those that name the edges, are offsets for `Lattice::moved`. Edges have their stored names.
struct Sweep {
    std::vector<Cell> cells;
    std::vector<Edge> edges;
};

/// The cells of a body, and the edges between them.
Sweep bodySweep(const navlib::Lattice& lattice, int size);

/// What a move needs besides the body where it starts, one-way cells aside. There is one for each way that
/// the corner rule leaves, and any of them will do.
std::vector<Sweep> moveSweeps(const navlib::Lattice& lattice, int size, navlib::Corners corners,
                              navlib::Direction direction);

/// The cells where a new wall could stop one profile's moves.
class NeededCells {
public:
    NeededCells(const navlib::Lattice& lattice, const Profile& profile);

    /// Calls `visit` with those of a move, besides the body where it starts. Without a direction it is a
    /// link.
    template <class Visit>
    void forEach(Cell from, Cell to, std::optional<navlib::Direction> direction, const Visit& visit) const {
        for (const Cell offset : direction ? byDirection_[static_cast<std::size_t>(*direction)] : body_)
            visit(lattice_.moved(direction ? from : to, offset));
    }

    /// Those of a path with a waypoint for each cell, in the order in which it first needs them. A wall on
    /// any other cell leaves the path as it is. The body at its start does not count.
    std::vector<Cell> along(std::span<const navlib::Waypoint> steps) const;

    /// From one waypoint to the next, as `forEach` takes it.
    std::optional<navlib::Direction> directionOf(Cell from, const navlib::Waypoint& to) const {
        return to.link == navlib::kNoLink ? lattice_.runDirection(from, to.cell) : std::nullopt;
    }

private:
    navlib::Lattice lattice_;
    std::vector<Cell> body_;
    std::array<std::vector<Cell>, navlib::kDirectionCount> byDirection_;
};

} // namespace waypaint
