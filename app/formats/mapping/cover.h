#pragma once

#include "formats/source_map.h"

#include <vector>

namespace waypaint {

/// The cells within `limits` of which the areas together cover at least `percent`. `toCells` takes
/// the shapes to cell units. A line claims each cell on its way.
std::vector<navlib::Cell> coveredCells(const Shapes& shapes, const QTransform& toCells, navlib::Rect limits,
                                       double percent);

} // namespace waypaint
