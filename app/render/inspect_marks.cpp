#include "render/inspect_marks.h"

namespace waypaint {

void appendArrow(QList<QLineF>& lines, QPointF tail, QPointF tip, double head) {
    const QPointF back = (tail - tip) * head / QLineF(tail, tip).length();
    const QPointF side(-back.y() * 0.6, back.x() * 0.6);
    lines << QLineF(tail, tip) << QLineF(tip, tip + back + side) << QLineF(tip, tip + back - side);
}

QRectF paintRing(QPainter& painter, const Viewport& view, Cell cell, const QColor& colour) {
    const double radius = markRadius(view) + 5;
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(kOutlineColour, 5), QPen(colour, 2.6)}) {
        painter.setPen(pen);
        painter.drawEllipse(view.centreOf(cell), radius, radius);
    }
    return markSquare(view, cell).adjusted(-5, -5, 5, 5);
}

void paintWay(QPainter& painter, const Viewport& view, std::span<const Cell> cells, const QColor& colour,
              Qt::PenStyle style) {
    constexpr qsizetype kMostWideLines = 400;
    QList<QLineF> lines;
    for (std::size_t from = 0, to = 1; to < cells.size(); ++to) {
        const QLineF line(view.centreOf(cells[from]), view.centreOf(cells[to]));
        const bool goesOn = to + 1 < cells.size() &&
                            (cells[to + 1] - cells[to] == cells[to] - cells[to - 1] || line.length() < 5);
        if (goesOn)
            continue;
        if (const QLineF seen = clippedLine(line, view.screen().adjusted(-8, -8, 8, 8)); !seen.isNull())
            lines << seen;
        from = to;
    }
    // Wide lines are slow to draw.
    const bool wide = lines.size() <= kMostWideLines;
    const double width = wide ? std::clamp(view.zoom * 0.16, 2.0, 4.0) : 1;
    if (wide) {
        painter.setPen(roundPen(kOutlineColour, width + 2.4));
        painter.drawLines(lines);
    }
    painter.setPen(QPen(colour, width, wide ? style : Qt::SolidLine, Qt::RoundCap));
    painter.drawLines(lines);
}

} // namespace waypaint
