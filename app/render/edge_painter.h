#pragma once

#include "render/viewport.h"

#include <span>

// Things that lie on the edges between cells.
namespace waypaint {

/// With fewer pixels a cell, thin walls are not lines, and `LevelRaster` darkens their cells instead.
inline constexpr double kThinWallZoom = 5;

/// The thin walls of the shown floor and, faintly, of the one below.
void paintThinWalls(QPainter& painter, const Viewport& view, const Level& level);

/// Those on the shown floor, a little wider than thin walls, and with a rim unless that is transparent.
void paintEdges(QPainter& painter, const Viewport& view, std::span<const Edge> edges, const QColor& colour,
                const QColor& rim);

/// A thin door: a bar while it is shut, and two posts while it is open.
void paintDoorEdges(QPainter& painter, const Viewport& view, const Door& door, const QColor& colour);

} // namespace waypaint
