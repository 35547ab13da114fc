#pragma once

#include "tools/tool.h"

// With both tools, a click takes the nearest edge and a drag a line from corner to corner. The right button
// erases.
namespace waypaint {

/// With Shift it goes round a block of cells, or erases all in and round one.
std::unique_ptr<Tool> makeThinWallTool();

/// Draws a new door. With Shift it adds to the door in focus.
std::unique_ptr<Tool> makeThinDoorTool();

/// The sides that the region's cells share with cells outside it.
std::vector<Edge> edgesAround(const Region& region, int floor, const navlib::Lattice& lattice);

/// Puts thin walls on the edges, but not where a door is.
void addThinWalls(Level& level, const std::vector<Edge>& edges);

} // namespace waypaint
