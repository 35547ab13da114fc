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
    const Qt::PenStyle style = view.shows(cell) ? Qt::SolidLine : Qt::DotLine;
    const QPen edge = view.shows(cell) ? QPen(kOutlineColour, 5) : QPen(QColor(0x16, 0x19, 0x22, 60), 3);
    for (const QPen& pen : {edge, QPen(colour, view.shows(cell) ? 2.6 : 1.4, style)}) {
        painter.setPen(pen);
        painter.drawEllipse(view.centreOf(cell), radius, radius);
    }
    return markSquare(view, cell).adjusted(-5, -5, 5, 5);
}

void paintWay(QPainter& painter, const Viewport& view, std::span<const Cell> cells, const QColor& colour,
              Qt::PenStyle style) {
    constexpr qsizetype kMostWideLines = 400;
    const navlib::Lattice lattice = view.projection->lattice();
    QList<QLineF> lines;
    QList<QLineF> elsewhere;
    for (std::size_t from = 0, to = 1; to < cells.size(); ++to) {
        const QLineF line(view.centreOf(cells[from]), view.centreOf(cells[to]));
        const bool goesOn =
            to + 1 < cells.size() && cells[from].floor == cells[to].floor &&
            cells[to].floor == cells[to + 1].floor &&
            (lattice.offset(cells[to], cells[to + 1]) == lattice.offset(cells[to - 1], cells[to]) ||
             line.length() < 5);
        if (goesOn)
            continue;
        if (const QLineF seen = clippedLine(line, view.screen().adjusted(-8, -8, 8, 8)); !seen.isNull())
            (view.shows(cells[from]) && view.shows(cells[to]) ? lines : elsewhere) << seen;
        from = to;
    }
    painter.setPen(QPen(QColor(colour.red(), colour.green(), colour.blue(), 150), 0, Qt::DashLine));
    painter.drawLines(elsewhere);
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
