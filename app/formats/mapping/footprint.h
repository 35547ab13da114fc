#pragma once

#include "formats/mapping/matches.h"

#include <functional>

namespace waypaint {

/// Calls `visit(item, cells)` with runs of the grid's cells that the match's items claim, given by
/// the index of the first and a count. Returns how many cells or objects lie outside the grid.
using RunVisitor = std::function<void(std::size_t item, std::size_t first, std::size_t count)>;
std::size_t visitFootprint(const RuleMatch& match, const navlib::Grid& grid, double coverPercent,
                           const RunVisitor& visit);

/// From a map's pixels to a grid's cells.
QTransform pixelsToCells(const navlib::Grid& grid);

} // namespace waypaint
