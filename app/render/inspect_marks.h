#pragma once

#include "render/marks.h"

// Shapes that overlays, searches and explanations share.
namespace waypaint {

/// Adds a short arrow's three lines, for drawing many in one call.
void appendArrow(QList<QLineF>& lines, QPointF tail, QPointF tip, double head);

/// Draws the eye to a cell, at any zoom. Returns the ring's bounds. On another floor it is faint.
QRectF paintRing(QPainter& painter, const Viewport& view, Cell cell, const QColor& colour);

/// A line through the cells' centres, with a dark edge, and faint on other floors. Its time depends on what
/// is visible.
void paintWay(QPainter& painter, const Viewport& view, std::span<const Cell> cells, const QColor& colour,
              Qt::PenStyle style);

} // namespace waypaint
