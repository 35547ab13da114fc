#pragma once

#include "level/level.h"
#include "level/region.h"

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

/// Those that only one of two levels of one size has.
std::vector<Edge> thinWallsThatDiffer(const Level& level, const Level& other, int floor);

/// Whether a cell of the region, on this floor, lies on either side of the edge.
bool touches(const Region& region, int floor, Edge edge, const navlib::Lattice& lattice);

/// Those inside the region and on its outline.
std::vector<Edge> thinWallsTouching(const Level& level, const Region& region, int floor);

/// Removes the thin walls that lie on the level's rim.
void dropOuterThinWalls(Level& level);
/// The same, and also doors' edges on the rim or beyond, and the doors left empty.
void dropOuterEdges(Level& level);

/// On all floors.
std::size_t countThinWalls(const Level& level);

} // namespace waypaint
