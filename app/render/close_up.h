#pragma once

#include "level/level.h"
#include "render/viewport.h"

#include <QImage>

namespace waypaint {

/// Enlarges `cells`, which has a pixel a cell, into `frame`, and adds the grid and the walls' relief.
/// It writes pixels itself, since a painter takes too long over tens of thousands of small shapes.
/// `view` is in device pixels. Returns the part of the frame that the level covers.
QRect paintCloseUp(QImage& frame, const QImage& cells, const Level& level, const Viewport& view,
                   bool showGrid);

} // namespace waypaint
