#pragma once

#include "render/projection.h"

namespace waypaint {

/// Cell x,y covers x to x + 1 and y to y + 1. So rows of cells are rows of pixels, which is quick to paint.
class SquareProjection : public Projection {
public:
    SquareProjection() : Projection(navlib::Grid()) {}

    QRectF boundsOf(Rect cells) const override { return QRect(cells.x, cells.y, cells.width, cells.height); }
    Rect cellsUnder(const QRectF& area) const override;

    void paintCells(QPainter& painter, const Viewport& view, const CellImage& colours) const override;
    void paintGrid(QPainter& painter, const Viewport& view, Rect cells) const override;
    void paintRegion(QPainter& painter, const Viewport& view, const Region& region, const QColor& fill,
                     const QColor& outline) const override;
    /// It is in square_close_up.cpp.
    void paintCloseUp(QPainter& painter, const Viewport& view, const CloseUp& closeUp) const override;
};

inline const SquareProjection kSquareProjection{};

} // namespace waypaint
