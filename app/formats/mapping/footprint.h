#pragma once

#include "formats/mapping/matches.h"

#include <functional>

namespace waypaint {

/// Takes a run of the grid's cells that an item claims, by the index of the first and a count.
using RunVisitor = std::function<void(std::size_t item, std::size_t first, std::size_t count)>;
/// Takes an edge that a wall's line claims. It may lie outside the grid.
using EdgeVisitor = std::function<void(navlib::Edge)>;

/// Visits what the match's items claim of the grid, on their layer's floor. Returns how many cells or objects
/// lie outside the grid.
std::size_t visitFootprint(const RuleMatch& match, navlib::Grid grid, double coverPercent,
                           const RunVisitor& visit, const EdgeVisitor& visitEdge);

} // namespace waypaint
