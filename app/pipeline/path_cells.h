#pragma once

#include <navlib/lattice.h>

#include <vector>

namespace waypaint {

/// The cells that the straight line between two centres on one floor crosses, in order, with both ends.
inline std::vector<navlib::Cell> cellsOnLine(const navlib::Lattice& lattice, navlib::Cell from,
                                             navlib::Cell to) {
    std::vector<navlib::Cell> cells{from};
    lattice.traceLine(
        from, to, navlib::Corners::Always, [](navlib::Cell) { return true; },
        [](navlib::Edge) { return false; },
        [&](navlib::Cell cell, double length) {
            if (length > 0 && cell != cells.back())
                cells.push_back(cell);
        });
    return cells;
}

} // namespace waypaint
