#pragma once

#include "level/level.h"

// These take either name of an edge. Doors do not count.
namespace waypaint {

/// Whether the edge lies between two cells of the level, so that it can have a thin wall.
bool isInnerEdge(const navlib::Grid& grid, Edge edge);

bool hasThinWall(const Level& level, Edge edge);

/// It does nothing but on an inner edge.
void setThinWall(Level& level, Edge edge, bool solid = true);

/// Those that the cells of `area` store, by their `Lattice::stored` names, in reading order. For all that
/// touch an area, grow it by one.
std::vector<Edge> thinWallsIn(const Level& level, Rect area, int floor = 0);

/// On all floors.
std::size_t countThinWalls(const Level& level);

} // namespace waypaint
