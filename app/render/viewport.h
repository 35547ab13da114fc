#pragma once

#include "render/projection.h"

#include <QRectF>
#include <QSizeF>

#include <algorithm>

namespace waypaint {

/// Maps cells to a painter's logical pixels: a projection onto its plane, which is then zoomed and panned.
struct Viewport {
    const Projection* projection;
    double zoom = 16;    ///< Pixels for each unit of the plane, so about those across a cell.
    QPointF origin = {}; ///< Where the plane's 0,0 is drawn.
    QSizeF size = {};

    /// The whole grid, centred, with at least `margin` pixels around it.
    static Viewport fitting(const navlib::Grid& grid, QSizeF room, double margin, double mostZoom = 48) {
        const QRectF whole = Projection::of(grid).boundsOf(grid.bounds());
        const double zoom = std::min((room.width() - 2 * margin) / whole.width(),
                                     (room.height() - 2 * margin) / whole.height());
        return centred(grid, room, std::clamp(zoom, 1e-3, mostZoom));
    }
    static Viewport centred(const navlib::Grid& grid, QSizeF room, double zoom) {
        const Projection& own = Projection::of(grid);
        return {&own, zoom, QRectF({}, room).center() - own.boundsOf(grid.bounds()).center() * zoom, room};
    }

    /// The same view, with `ratio` pixels for each of this one's.
    Viewport scaled(double ratio) const { return {projection, zoom * ratio, origin * ratio, size * ratio}; }
    Viewport panned(QPointF pixels) const { return {projection, zoom, origin + pixels, size}; }

    QRectF screen() const { return {QPointF(), size}; }
    QPointF toScreen(QPointF plane) const { return origin + plane * zoom; }
    QRectF toScreen(const QRectF& plane) const { return {toScreen(plane.topLeft()), plane.size() * zoom}; }
    QPointF toPlane(QPointF pixels) const { return (pixels - origin) / zoom; }
    QRectF visiblePlane() const { return {toPlane({}), toPlane(screen().bottomRight())}; }

    // As in `Projection`, but in pixels.
    Cell cellAt(QPointF pixels) const { return projection->cellAt(toPlane(pixels)); }
    QPointF centreOf(Cell cell) const { return toScreen(projection->centreOf(cell)); }
    QRectF roomIn(Cell cell) const { return toScreen(projection->roomIn(cell)); }
    QRectF boundsOf(Rect cells) const { return toScreen(projection->boundsOf(cells)); }
    QPolygonF outlineOf(Cell cell) const {
        QPolygonF corners = projection->outlineOf(cell);
        for (QPointF& corner : corners)
            corner = toScreen(corner);
        return corners;
    }
    std::optional<QLineF> edgeBetween(Cell cell, Cell neighbour) const {
        const std::optional<QLineF> edge = projection->edgeBetween(cell, neighbour);
        return edge ? std::optional(QLineF(toScreen(edge->p1()), toScreen(edge->p2()))) : std::nullopt;
    }
    void paintCells(QPainter& painter, const CellImage& colours) const {
        projection->paintCells(painter, *this, colours);
    }

    /// One pixel's length of the way from a cell to another.
    QPointF directionOf(Cell from, Cell to) const {
        const QLineF way(projection->centreOf(from), projection->centreOf(to));
        return QPointF(way.dx(), way.dy()) / way.length();
    }
    /// Holds every cell that shows at all, whether or not the level reaches there.
    Rect visibleCells() const { return projection->cellsUnder(visiblePlane()); }

    bool operator==(const Viewport&) const = default;
};

} // namespace waypaint
