#include "render/square_projection.h"

#include "render/viewport.h"

#include <QPainter>

#include <cmath>

namespace waypaint {
namespace {

/// One row of a region in pixels, with what is too small to see merged. The spans' y is 0.
Region rowOnScreen(const Viewport& view, const Region& region, int y) {
    const double grain = view.zoom < 2 ? 2 : 1;
    const auto pixel = [&](int x) {
        const double exact = std::clamp(view.origin.x() + x * view.zoom, -4.0, view.size.width() + 4);
        return static_cast<int>(std::round(exact / grain) * grain);
    };
    std::vector<Span> spans;
    for (const Span& span : region.rows(y, y + 1))
        spans.push_back({0, pixel(span.left), std::max(pixel(span.right), pixel(span.left) + 1)});
    return Region(std::move(spans));
}

} // namespace

Rect SquareProjection::cellsUnder(const QRectF& area) const {
    return Rect::of(cellAt(area.topLeft())).united(Rect::of(cellAt(area.bottomRight())));
}

void SquareProjection::paintCells(QPainter& painter, const Viewport& view, const CellImage& colours) const {
    painter.drawImage(view.boundsOf(colours.cells), colours.image, colours.source);
}

void SquareProjection::paintGrid(QPainter& painter, const Viewport& view, Rect cells) const {
    const QRectF area = view.boundsOf(cells);
    QList<QLineF> lines;
    for (int x = 0; x <= cells.width; ++x)
        lines << QLineF(area.topLeft(), area.bottomLeft()).translated(x * view.zoom, 0);
    for (int y = 0; y <= cells.height; ++y)
        lines << QLineF(area.topLeft(), area.topRight()).translated(0, y * view.zoom);
    painter.drawLines(lines);
}

void SquareProjection::paintRegion(QPainter& painter, const Viewport& view, const Region& region,
                                   const QColor& fill, const QColor& outline) const {
    const Rect rows = region.bounds().intersected(view.visibleCells().grown(1));
    if (rows.empty())
        return;
    const int step = static_cast<int>(std::ceil(2 / view.zoom));
    const auto pixel = [&](int y) { return static_cast<int>(std::lround(view.origin.y() + y * view.zoom)); };
    QList<QRect> inside;
    QList<QLineF> edges;
    Region above;
    int top = pixel(rows.y);
    // Rows that look the same are drawn together, when the next different one comes.
    for (int y = rows.y; y < rows.bottom() + step; y += step) {
        const Region row = y < rows.bottom() ? rowOnScreen(view, region, y) : Region();
        if (row == above)
            continue;
        const int bottom = pixel(y);
        for (const Span& span : above.spans()) {
            inside.append({span.left, top, span.right - span.left, bottom - top});
            edges.append(QLine(span.left, top, span.left, bottom));
            edges.append(QLine(span.right, top, span.right, bottom));
        }
        const Region changed = row.subtracted(above).united(above.subtracted(row));
        for (const Span& span : changed.spans())
            edges.append(QLine(span.left, bottom, span.right, bottom));
        above = row;
        top = bottom;
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const QRect& rect : inside)
        painter.fillRect(rect, fill);
    painter.restore();
    paintOutline(painter, edges, outline);
}

} // namespace waypaint
