#pragma once

#include "formats/source_map.h"
#include "level/level.h"

// What a source's floors do to the level that is made of it. Positions are in the map's pixels.
namespace waypaint {

/// The cells of one of a world's maps, from the box round them.
Rect cellsIn(const QRectF& area, const navlib::Grid& grid);

/// The grid with as many floors as the map, and grown to hold all of them.
navlib::Grid gridOverFloors(navlib::Grid grid, const SourceMap& map);

/// The maps that a world joins, among the cells of this grid.
std::vector<PlacedMap> placeMaps(const SourceMap& world, const navlib::Grid& grid);

/// Gives the floors their names and ids, and walls up the cells where a floor does not exist.
void layOutFloors(Level& level, const SourceMap& map);

} // namespace waypaint
