#include "render/marks.h"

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

QPen roundPen(const QColor& colour, double width) {
    return {colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

double markRadius(const Viewport& view) { return std::clamp(view.zoom * 0.42, 5.0, 15.0); }

QRectF markSquare(const Viewport& view, Cell cell) {
    const double half = markRadius(view) + 1;
    return {view.centreOf(cell) - QPointF(half, half), QSizeF(2 * half, 2 * half)};
}

QLineF clippedLine(const QLineF& line, const QRectF& area) {
    double enter = 0;
    double leave = 1;
    const auto narrow = [&](double from, double delta, double low, double high) {
        if (delta == 0) {
            leave = from < low || from > high ? -1 : leave;
            return;
        }
        enter = std::max(enter, std::min((low - from) / delta, (high - from) / delta));
        leave = std::min(leave, std::max((low - from) / delta, (high - from) / delta));
    };
    narrow(line.x1(), line.dx(), area.left(), area.right());
    narrow(line.y1(), line.dy(), area.top(), area.bottom());
    return enter < leave ? QLineF(line.pointAt(enter), line.pointAt(leave)) : QLineF();
}

void paintArrowhead(QPainter& painter, QPointF tip, QPointF direction, double size, const QColor& colour) {
    const double length = std::hypot(direction.x(), direction.y());
    if (length == 0)
        return;
    const QPointF along = direction * size / length;
    const QPointF across(-along.y() * 0.55, along.x() * 0.55);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawConvexPolygon(QPolygonF({tip, tip - along + across, tip - along - across}));
}

void paintRegion(QPainter& painter, const Viewport& view, const Region& region, const QColor& fill,
                 const QColor& outline) {
    const Rect rows = region.bounds().intersected(view.visibleCells().grown(1));
    if (rows.empty())
        return;
    const int step = static_cast<int>(std::ceil(2 / view.zoom));
    const auto pixel = [&](int y) { return static_cast<int>(std::lround(view.origin.y() + y * view.zoom)); };
    QList<QRect> inside;
    QList<QLine> edges;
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
            edges.append({span.left, top, span.left, bottom});
            edges.append({span.right, top, span.right, bottom});
        }
        const Region changed = row.subtracted(above).united(above.subtracted(row));
        for (const Span& span : changed.spans())
            edges.append({span.left, bottom, span.right, bottom});
        above = row;
        top = bottom;
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const QRect& rect : inside)
        painter.fillRect(rect, fill);
    painter.translate(1, 1);
    painter.setPen(QPen(QColor(0, 0, 0, 150), 0));
    painter.drawLines(edges);
    painter.translate(-1, -1);
    painter.setPen(QPen(outline, 0));
    painter.drawLines(edges);
    painter.restore();
}

} // namespace waypaint
