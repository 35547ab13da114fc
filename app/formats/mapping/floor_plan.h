#pragma once

#include "formats/source_map.h"
#include "level/level.h"

// What a source's floors do to the level that is made of it. Positions are in the map's pixels.
namespace waypaint {

/// The cells whose centres lie in an area of a floor or a layer. Only maps of squares have those.
Rect cellsIn(const QRectF& area, const navlib::Grid& grid);

/// The grid with as many floors as the map, and grown to hold all of them.
navlib::Grid gridOverFloors(navlib::Grid grid, const SourceMap& map);

/// Gives the floors their names and ids, and walls up the cells where a floor does not exist.
void layOutFloors(Level& level, const SourceMap& map);

} // namespace waypaint
