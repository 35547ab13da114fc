#pragma once

#include <navlib/grid.h>

#include <QPolygonF>
#include <QTransform>

// A grid's positions, in Qt's types.
namespace waypaint {

inline QPointF toQPoint(navlib::Point point) { return {point.x, point.y}; }
inline navlib::Point toPoint(QPointF point) { return {point.x(), point.y()}; }

/// The cell's corners, clockwise.
QPolygonF cellPolygon(const navlib::Grid& grid, navlib::Cell cell);

/// The upright box round a block of cells, which must not be empty.
QRectF boxRound(const navlib::Grid& grid, navlib::Rect cells);

/// The top left of the box round one cell.
QPointF cornerOf(const navlib::Grid& grid, navlib::Cell cell);

/// How far apart the columns and the rows are. Hexagons interlock, so one of the two is less than their size.
QPointF pitchOf(const navlib::Grid& grid);

/// From a map's pixels to cell sizes from the grid's origin.
QTransform pixelsToCells(const navlib::Grid& grid);

/// The same cells in a world whose y runs up or down. The one world's y is the other's, negated.
navlib::Grid withYUp(navlib::Grid grid, bool yUp);

} // namespace waypaint
