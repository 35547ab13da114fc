#pragma once

#include "render/projection.h"

namespace waypaint {

/// Cell x,y covers x to x + 1 and y to y + 1. So rows of cells are rows of pixels, which is quick to paint.
class SquareProjection : public Projection {
public:
    Cell cellAt(QPointF point) const override;
    QPointF centreOf(Cell cell) const override { return {cell.x + 0.5, cell.y + 0.5}; }
    QPolygonF outlineOf(Cell cell) const override;
    QRectF roomIn(Cell cell) const override { return boundsOf(Rect::of(cell)); }

    QRectF boundsOf(Rect cells) const override { return QRect(cells.x, cells.y, cells.width, cells.height); }
    Rect cellsUnder(const QRectF& area) const override;

    void paintCells(QPainter& painter, const Viewport& view, const CellImage& colours) const override;
    void paintGrid(QPainter& painter, const Viewport& view, Rect cells) const override;
    void paintRegion(QPainter& painter, const Viewport& view, const Region& region, const QColor& fill,
                     const QColor& outline) const override;
    /// Adds the walls' relief. It is in square_close_up.cpp.
    void paintCloseUp(QPainter& painter, const Viewport& view, const CloseUp& closeUp) const override;
};

inline const SquareProjection kSquareProjection{};

} // namespace waypaint
