#pragma once

#include "formats/source_map.h"

// Lines over a grid. Positions are in cell sizes from the grid's origin, and `grid` has cells of size 1.
namespace waypaint {

/// How far from a cell's edge a hand may have strayed: 2 pixels of a 16-pixel tile.
inline constexpr double kEdgeTolerance = 0.125 + 1e-9;

/// Takes out of the shapes each straight piece of a line that keeps to the edges of cells, and gives the
/// edges whose middles those pieces cover. It looks only within `limits`.
std::vector<navlib::Edge> takeEdgeLines(Shapes& shapes, const navlib::Grid& grid, navlib::Rect limits);

/// Points along the lines, close enough together that they skip no hexagon.
std::vector<QPointF> pointsAlongLines(const Shapes& shapes, const QRectF& limits);

} // namespace waypaint
