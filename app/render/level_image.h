#pragma once

#include "render/route_painter.h"

#include <QImage>

namespace waypaint {

/// Pixels along a cell's side that give the level's picture a comfortable size.
int fittingCellPixels(const Level& level);

/// Loads a reference image. Throws a `UserError` that names the file and the cause.
QImage loadReferenceImage(const QString& path);

/// A reference with no path, which covers an area of the plane of the grid's `Projection`.
ReferenceImage referenceOver(const navlib::Grid& grid, const QRectF& area);

/// Draws the level's reference image, if it has one that is visible.
void paintReference(QPainter& painter, const Viewport& view, const Level& level, const QImage& image);

} // namespace waypaint
