#pragma once

#include "formats/mapping/choices.h"
#include "level/region.h"

// From a cell of an import to the parts of its source, and back. `grid` is `Imported::pixelGrid`.
namespace waypaint {

/// The narrowest parts that hold the cell: from the top layer down, and hidden layers last. They have no
/// counts, and each has its layer.
std::vector<Choice> choicesAt(const SourceMap& map, const navlib::Grid& grid, Cell cell);

/// The cells of one floor that rules with the mapping's selections would take.
Region cellsSelected(const SourceMap& map, const navlib::Grid& grid, const Mapping& mapping, int floor);

} // namespace waypaint
