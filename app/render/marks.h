#pragma once

#include "level/region.h"
#include "render/viewport.h"

#include <QPainter>

// Small shapes that objects, routes, tools and overlays share.
namespace waypaint {

/// The dark edge that keeps a mark readable on any ground.
inline constexpr QColor kOutlineColour{0x16, 0x19, 0x22};

/// The part of a line inside `area`, or a null line.
QLineF clippedLine(const QLineF& line, const QRectF& area);

QPen roundPen(const QColor& colour, double width);

/// The radius, in pixels, of a mark that stands for one cell. It stays visible from afar.
double markRadius(const Viewport& view);
/// What such a mark covers.
QRectF markSquare(const Viewport& view, Cell cell);

/// A filled arrowhead with its tip at `tip`, pointing along `direction`.
void paintArrowhead(QPainter& painter, QPointF tip, QPointF direction, double size, const QColor& colour);

/// A flight of steps that leads up or down, with an arrow if it can be taken from here.
void paintStairs(QPainter& painter, const QRectF& square, bool up, bool canLeave, const QColor& colour);

/// Fills a region and draws its outline, in time that depends on what is visible.
void paintRegion(QPainter& painter, const Viewport& view, const Region& region, const QColor& fill,
                 const QColor& outline);
/// The same for those of the cells that are on the shown floor.
void paintCells(QPainter& painter, const Viewport& view, std::span<const Cell> cells, const QColor& fill,
                const QColor& outline);

} // namespace waypaint
