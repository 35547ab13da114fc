#include "render/marks.h"

#include "formats/line_clip.h"

namespace waypaint {

QPen roundPen(const QColor& colour, double width) {
    return {colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

double markRadius(const Viewport& view) { return std::clamp(view.zoom * 0.42, 5.0, 15.0); }

QRectF markSquare(const Viewport& view, Cell cell) {
    const double half = markRadius(view) + 1;
    return {view.centreOf(cell) - QPointF(half, half), QSizeF(2 * half, 2 * half)};
}

QLineF clippedLine(const QLineF& line, const QRectF& area) {
    const auto [enter, leave] = sharesInside(line, area);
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

void paintStairs(QPainter& painter, const QRectF& square, bool up, bool canLeave, const QColor& colour) {
    painter.setPen(QPen(kOutlineColour, 1.2));
    painter.setBrush(canLeave ? colour : colour.lighter(125));
    painter.drawRoundedRect(square, 2, 2);
    // In tenths of the square. Stairs down are their mirror image.
    const auto at = [&](double x, double y) {
        return square.topLeft() + QPointF(up ? x : 10 - x, y) * square.width() / 10;
    };
    painter.setPen(Qt::NoPen);
    painter.setBrush(kOutlineColour);
    painter.drawPolygon(QPolygonF({at(1, 9), at(1, 7.2), at(3, 7.2), at(3, 5.4), at(5, 5.4), at(5, 3.6),
                                   at(7, 3.6), at(7, 1.8), at(9, 1.8), at(9, 9)}));
    if (canLeave)
        paintArrowhead(painter, at(2.8, up ? 0.9 : 4.2), {0, up ? -1.0 : 1.0}, square.width() * 0.33,
                       Qt::white);
}

void paintCells(QPainter& painter, const Viewport& view, std::span<const Cell> cells, const QColor& fill,
                const QColor& outline) {
    std::vector<Cell> shown;
    std::ranges::copy_if(cells, std::back_inserter(shown), [&](Cell cell) { return view.shows(cell); });
    paintRegion(painter, view, Region::ofCells(shown), fill, outline);
}

void paintRegion(QPainter& painter, const Viewport& view, const Region& region, const QColor& fill,
                 const QColor& outline) {
    view.projection->paintRegion(painter, view, region, fill, outline);
}

} // namespace waypaint
