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
    int floor = 0; ///< The one that is shown.

    /// The cells, centred, with at least `margin` pixels around them.
    static Viewport fitting(const Projection& projection, Rect cells, QSizeF room, double margin,
                            double mostZoom = 48) {
        const QRectF whole = projection.boundsOf(cells);
        const double zoom = std::min((room.width() - 2 * margin) / whole.width(),
                                     (room.height() - 2 * margin) / whole.height());
        return centred(projection, cells, room, std::clamp(zoom, 1e-3, mostZoom));
    }
    /// The whole grid, as the game shows it.
    static Viewport fitting(const navlib::Grid& grid, QSizeF room, double margin) {
        return fitting(Projection::of(grid), grid.bounds(), room, margin);
    }
    static Viewport centred(const Projection& projection, Rect cells, QSizeF room, double zoom) {
        return {&projection, zoom, QRectF({}, room).center() - projection.boundsOf(cells).center() * zoom,
                room};
    }

    /// The same view, with `ratio` pixels for each of this one's.
    Viewport scaled(double ratio) const {
        return {projection, zoom * ratio, origin * ratio, size * ratio, floor};
    }
    Viewport panned(QPointF pixels) const { return {projection, zoom, origin + pixels, size, floor}; }
    Viewport onFloor(int other) const { return {projection, zoom, origin, size, other}; }

    bool shows(Cell cell) const { return cell.floor == floor; }
    /// From the plane to pixels.
    QTransform transform() const { return {zoom, 0, 0, zoom, origin.x(), origin.y()}; }
    QRectF screen() const { return {QPointF(), size}; }
    QPointF toScreen(QPointF plane) const { return origin + plane * zoom; }
    QRectF toScreen(const QRectF& plane) const { return {toScreen(plane.topLeft()), plane.size() * zoom}; }
    QPointF toPlane(QPointF pixels) const { return (pixels - origin) / zoom; }
    QRectF visiblePlane() const { return {toPlane({}), toPlane(screen().bottomRight())}; }

    // As in `Projection`, but in pixels.
    Cell cellAt(QPointF pixels) const { return projection->cellAt(toPlane(pixels), floor); }
    QPointF centreOf(Cell cell) const { return toScreen(projection->centreOf(cell)); }
    QRectF roomIn(Cell cell) const { return toScreen(projection->roomIn(cell)); }
    QRectF boundsOf(Rect cells) const { return toScreen(projection->boundsOf(cells)); }
    QPolygonF outlineOf(Cell cell) const {
        QPolygonF corners = projection->outlineOf(cell);
        for (QPointF& corner : corners)
            corner = toScreen(corner);
        return corners;
    }
    QLineF lineOf(navlib::Edge edge) const {
        const QLineF line = projection->lineOf(edge);
        return {toScreen(line.p1()), toScreen(line.p2())};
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
    /// Calls `visit` with the cells of the block, on the shown floor, that are on the screen or just off it.
    template <class Visit> void forEachVisible(Rect cells, const Visit& visit, int stride = 1) const {
        // Half of the block that holds a screenful of diamonds is out of sight.
        const bool culls = projection->isIsometric();
        const QRectF near = visiblePlane().adjusted(-2, -2, 2, 2);
        for (Cell cell{0, cells.y / stride * stride, floor}; cell.y < cells.bottom(); cell.y += stride) {
            for (cell.x = cells.x / stride * stride; cell.x < cells.right(); cell.x += stride) {
                if (!culls || near.contains(projection->centreOf(cell)))
                    visit(cell);
            }
        }
    }

    bool operator==(const Viewport&) const = default;
};

} // namespace waypaint
