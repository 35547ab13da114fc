#pragma once

#include "formats/source_map.h"

#include <vector>

namespace waypaint {

/// What shapes claim of a grid.
struct Claim {
    std::vector<navlib::Cell> cells = {};
    std::vector<navlib::Edge> edges = {}; ///< They may repeat.
    bool isAllEdges = false;              ///< The shapes are only lines along edges.
};

/// The cells within `limits` of which the areas together cover at least `percent`. A line claims each cell on
/// its way but, for a wall or a door, only the edges where it runs along them.
Claim claimOf(const Shapes& shapes, Role role, const navlib::Grid& grid, navlib::Rect limits, double percent);

} // namespace waypaint
