#include "render/projection.h"

#include "render/pixels.h"
#include "render/square_projection.h"
#include "render/viewport.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace waypaint {
namespace {

/// The first pixel after `x`, up to `end`, for which `isSame` fails. A cell is convex, so it can be bisected.
template <class IsSame> int endOfRun(int x, int end, const IsSame& isSame) {
    int step = 1;
    for (; x + step < end && isSame(x + step); step *= 2)
        x += step;
    for (step /= 2; step > 0; step /= 2)
        x += x + step < end && isSame(x + step) ? step : 0;
    return x + 1;
}

/// Gives each pixel the colour of the cell under it, a run at a time: a painter would take too long over
/// tens of thousands of polygons.
template <class ColourOf>
void paintEachCell(QPainter& painter, const Viewport& view, Rect cells, const ColourOf& colourOf) {
    const double ratio = painter.device()->devicePixelRatioF();
    const Viewport device = view.scaled(ratio);
    const QRect area = device.boundsOf(cells).intersected(device.screen()).toAlignedRect();
    if (area.isEmpty())
        return;
    QImage frame(area.size(), QImage::Format_ARGB32_Premultiplied);
    for (int y = 0; y < area.height(); ++y) {
        const auto cellUnder = [&](int x) { return device.cellAt({area.x() + x + 0.5, area.y() + y + 0.5}); };
        QRgb* row = pixelRow(frame, y);
        for (int x = 0; x < area.width();) {
            const Cell cell = cellUnder(x);
            const int end = endOfRun(x, area.width(), [&](int next) { return cellUnder(next) == cell; });
            std::fill(row + x, row + end, cells.contains(cell) ? colourOf(cell) : 0);
            x = end;
        }
    }
    frame.setDevicePixelRatio(ratio);
    painter.drawImage(QPointF(area.topLeft()) / ratio, frame);
}

/// The sides that cells of the block share with neighbours, where `isDrawn(cell, neighbour)`.
template <class IsDrawn> QList<QLineF> edgesWhere(const Viewport& view, Rect cells, const IsDrawn& isDrawn) {
    QList<QLineF> lines;
    for (Cell cell{cells.x, cells.y}; cell.y < cells.bottom(); ++cell.y) {
        for (cell.x = cells.x; cell.x < cells.right(); ++cell.x) {
            for (const Cell step : navlib::kSteps) {
                if (!isDrawn(cell, cell + step))
                    continue;
                if (const std::optional<QLineF> edge = view.edgeBetween(cell, cell + step))
                    lines.append(*edge);
            }
        }
    }
    return lines;
}

} // namespace

const Projection& Projection::of(const navlib::Grid& /*grid*/) { return kSquareProjection; }

QRectF Projection::boundsOf(Rect cells) const {
    if (cells.empty())
        return {};
    // Two rows and columns at each corner, since every other one may be shifted.
    QRectF bounds;
    for (const int y : {cells.y, cells.y + 1, cells.bottom() - 2, cells.bottom() - 1}) {
        for (const int x : {cells.x, cells.x + 1, cells.right() - 2, cells.right() - 1}) {
            if (cells.contains({x, y}))
                bounds |= outlineOf({x, y}).boundingRect();
        }
    }
    return bounds;
}

Rect Projection::cellsUnder(const QRectF& area) const {
    Rect cells;
    for (const QPointF corner : {area.topLeft(), area.topRight(), area.bottomLeft(), area.bottomRight()})
        cells = cells.united(Rect::of(cellAt(corner)));
    return cells.grown(1);
}

std::optional<QLineF> Projection::edgeBetween(Cell cell, Cell neighbour) const {
    const QPolygonF ours = outlineOf(cell);
    const QPolygonF theirs = outlineOf(neighbour);
    const auto isShared = [&](QPointF corner) {
        return std::ranges::any_of(theirs,
                                   [&](QPointF other) { return (other - corner).manhattanLength() < 1e-6; });
    };
    for (qsizetype corner = 0; corner < ours.size() && cell != neighbour; ++corner) {
        const QLineF side(ours[corner], ours[(corner + 1) % ours.size()]);
        if (isShared(side.p1()) && isShared(side.p2()))
            return side;
    }
    return std::nullopt;
}

QPointF Projection::pointAt(navlib::Point position) const {
    const Cell first{static_cast<int>(std::floor(position.x - 0.5)),
                     static_cast<int>(std::floor(position.y - 0.5))};
    const auto alongRow = [&](Cell cell) {
        return QLineF(centreOf(cell), centreOf(cell + Cell{1, 0})).pointAt(position.x - 0.5 - first.x);
    };
    return QLineF(alongRow(first), alongRow(first + Cell{0, 1})).pointAt(position.y - 0.5 - first.y);
}

void Projection::paintCells(QPainter& painter, const Viewport& view, const CellImage& colours) const {
    const Rect cells = colours.cells;
    const QRectF source = colours.source;
    paintEachCell(painter, view, cells, [&](Cell cell) {
        const double x = source.x() + (cell.x - cells.x + 0.5) * source.width() / cells.width;
        const double y = source.y() + (cell.y - cells.y + 0.5) * source.height() / cells.height;
        return pixelRow(colours.image, static_cast<int>(y))[static_cast<int>(x)];
    });
}

void Projection::paintGrid(QPainter& painter, const Viewport& view, Rect cells) const {
    painter.drawLines(edgesWhere(view, cells, [&](Cell cell, Cell neighbour) {
        return !cells.contains(neighbour) || std::pair(cell.y, cell.x) < std::pair(neighbour.y, neighbour.x);
    }));
}

void Projection::paintRegion(QPainter& painter, const Viewport& view, const Region& region,
                             const QColor& fill, const QColor& outline) const {
    const Rect cells = region.bounds().intersected(view.visibleCells());
    // From afar, the outline would be most of what is seen, and too many lines.
    const bool outlined = view.zoom >= kGridZoom;
    const QRgb inside =
        premultiplied(outlined ? fill : QColor(outline.red(), outline.green(), outline.blue(), 128));
    paintEachCell(painter, view, cells, [&](Cell cell) { return region.contains(cell) ? inside : 0; });
    const auto isBorder = [&](Cell cell, Cell neighbour) {
        return region.contains(cell) && !region.contains(neighbour);
    };
    if (outlined)
        paintOutline(painter, edgesWhere(view, cells, isBorder), outline);
}

void Projection::paintCloseUp(QPainter& painter, const Viewport& view, const CloseUp& closeUp) const {
    const Rect all = closeUp.level.grid.bounds();
    paintCells(painter, view, {all, closeUp.colours});
    if (!closeUp.showGrid || view.zoom < kGridZoom)
        return;
    painter.save();
    painter.setPen(QPen(QColor(0, 0, 0, 24), 0));
    paintGrid(painter, view, view.visibleCells().intersected(all));
    painter.restore();
}

void Projection::paintOutline(QPainter& painter, const QList<QLineF>& edges, const QColor& colour) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.translate(1, 1);
    painter.setPen(QPen(QColor(0, 0, 0, 150), 0));
    painter.drawLines(edges);
    painter.translate(-1, -1);
    painter.setPen(QPen(colour, 0));
    painter.drawLines(edges);
    painter.restore();
}

} // namespace waypaint
