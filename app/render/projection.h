#pragma once

#include "level/level.h"
#include "level/region.h"

#include <QImage>
#include <QLineF>
#include <QPolygonF>

#include <optional>

class QPainter;

namespace waypaint {

struct Viewport;

/// Colours for a block of cells: `source`, a part of `image`, is stretched over their columns and rows.
struct CellImage {
    CellImage(Rect block, const QImage& colours) : CellImage(block, colours, colours.rect()) {}
    CellImage(Rect block, const QImage& colours, const QRectF& part)
        : cells(block), image(colours), source(part) {}

    Rect cells;
    const QImage& image; ///< Premultiplied, with 32 bits a pixel.
    QRectF source;
};

/// A level seen from near enough for each cell to have several pixels.
struct CloseUp {
    const Level& level;
    const QImage& colours; ///< A pixel a cell.
    bool showGrid;
    QImage& frame; ///< Scratch memory, which the caller keeps between frames.
};

/// Where cells lie on the plane, which a `Viewport` zooms and pans to the screen. On the plane, x grows
/// right, y grows down, and a cell is about 1 across. Nothing else in the app knows a cell's shape.
///
/// A new shape of cell needs only the first four functions. The others follow from them, and are there to be
/// overridden for speed. Cells outside the level have places too.
class Projection {
public:
    /// It lives for ever.
    static const Projection& of(const navlib::Grid& grid);
    virtual ~Projection() = default;

    virtual Cell cellAt(QPointF point) const = 0;
    virtual QPointF centreOf(Cell cell) const = 0;
    /// Its corners, clockwise. The cell must be convex.
    virtual QPolygonF outlineOf(Cell cell) const = 0;
    /// An upright rectangle inside the cell, for text or a sign.
    virtual QRectF roomIn(Cell cell) const = 0;

    virtual QRectF boundsOf(Rect cells) const;
    /// A block that holds every cell that touches the area, and perhaps others.
    virtual Rect cellsUnder(const QRectF& area) const;
    /// Nothing unless the two share a side.
    std::optional<QLineF> edgeBetween(Cell cell, Cell neighbour) const;
    /// A position between cells, such as a walker's. In `position`, cell x,y has its centre at x + 0.5, y +
    /// 0.5.
    QPointF pointAt(navlib::Point position) const;

    // These take time that depends on what is visible, and not on the level.
    virtual void paintCells(QPainter& painter, const Viewport& view, const CellImage& colours) const;
    /// With the painter's pen.
    virtual void paintGrid(QPainter& painter, const Viewport& view, Rect cells) const;
    virtual void paintRegion(QPainter& painter, const Viewport& view, const Region& region,
                             const QColor& fill, const QColor& outline) const;
    virtual void paintCloseUp(QPainter& painter, const Viewport& view, const CloseUp& closeUp) const;

protected:
    /// From this many pixels a cell, a close-up shows its grid.
    static constexpr double kGridZoom = 6;

    /// A region's outline, with a shadow that keeps it readable on any ground.
    static void paintOutline(QPainter& painter, const QList<QLineF>& edges, const QColor& colour);
};

} // namespace waypaint
