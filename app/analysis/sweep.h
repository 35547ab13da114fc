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

} // namespace waypaint
