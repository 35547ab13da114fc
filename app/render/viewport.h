#pragma once

#include <navlib/world.h>

#include <QRectF>
#include <QSizeF>

#include <algorithm>
#include <cmath>

namespace waypaint {

/// Maps cells to a painter's logical pixels. In cell space, cell x,y covers x..x+1 and y..y+1.
struct Viewport {
    double zoom = 16;    ///< Pixels along a cell's side.
    QPointF origin = {}; ///< Where the top left corner of cell 0,0 is drawn.
    QSizeF size = {};

    /// The whole grid, centred, with at least `margin` pixels around it.
    static Viewport fitting(const navlib::Grid& grid, QSizeF room, double margin, double mostZoom = 48) {
        const double zoom =
            std::min((room.width() - 2 * margin) / grid.width, (room.height() - 2 * margin) / grid.height);
        return centred(grid, room, std::clamp(zoom, 1e-3, mostZoom));
    }
    static Viewport centred(const navlib::Grid& grid, QSizeF room, double zoom) {
        return {zoom, QPointF(room.width() - grid.width * zoom, room.height() - grid.height * zoom) / 2,
                room};
    }

    QPointF toScreen(QPointF cells) const { return origin + cells * zoom; }
    QPointF toCells(QPointF pixels) const { return (pixels - origin) / zoom; }
    QPointF centreOf(navlib::Cell cell) const { return toScreen({cell.x + 0.5, cell.y + 0.5}); }
    QRectF rectOf(navlib::Rect area) const {
        return {toScreen(QPointF(area.x, area.y)), QSizeF(area.width, area.height) * zoom};
    }
    QRectF rectOf(navlib::Cell cell) const { return rectOf(navlib::Rect::of(cell)); }
    QRectF screen() const { return {QPointF(), size}; }

    navlib::Cell cellAt(QPointF pixels) const {
        const QPointF cells = toCells(pixels);
        return {static_cast<int>(std::floor(cells.x())), static_cast<int>(std::floor(cells.y()))};
    }

    /// Every cell that shows at all, whether or not the level reaches there.
    navlib::Rect visibleCells() const {
        return navlib::Rect::of(cellAt({})).united(navlib::Rect::of(cellAt(screen().bottomRight())));
    }

    bool operator==(const Viewport&) const = default;
};

} // namespace waypaint
