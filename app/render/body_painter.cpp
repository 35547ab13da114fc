#include "render/body_painter.h"

#include "render/marks.h"

#include <QPainter>
#include <QPainterPath>

namespace waypaint {
namespace {

constexpr int kMostSweptLines = 150;

/// Convex and clockwise, in pixels from the centre of the cell that the agent stands on.
QPolygonF bodyOutline(const Viewport& view, int size) {
    const navlib::Lattice lattice = view.projection->lattice();
    const auto towards = [&](navlib::Direction direction) {
        return view.centreOf(lattice.neighbour({}, direction)) - view.centreOf({});
    };
    QPolygonF corners;
    if (lattice.isHex()) {
        for (const navlib::Direction side : directionsIn(lattice.sides()))
            corners << towards(side) * (size - 0.5);
        return corners;
    }
    const double low = lattice.bodyBounds({}, size).x - 0.5;
    for (const QPointF corner : {QPointF(0, 0), QPointF(size, 0), QPointF(size, size), QPointF(0, size)})
        corners << towards(navlib::Direction::East) * (low + corner.x()) +
                       towards(navlib::Direction::South) * (low + corner.y());
    return corners;
}

/// The body's sides that face forward are at the line's end, and the others at its start.
QPolygonF sweptAlong(const QPolygonF& body, const QLineF& line) {
    QPolygonF hull;
    for (qsizetype index = 0; index < body.size(); ++index) {
        const QLineF side(body[index], body[(index + 1) % body.size()]);
        const QPointF at = line.dx() * side.dy() > line.dy() * side.dx() ? line.p2() : line.p1();
        hull << at + side.p1() << at + side.p2();
    }
    return hull;
}

} // namespace

void paintSweptBody(QPainter& painter, const Viewport& view, std::span<const navlib::Waypoint> points,
                    int size, const QColor& colour) {
    const QPolygonF body = bodyOutline(view, size);
    const QRectF extent = body.boundingRect();
    const QRectF near =
        view.screen().adjusted(-extent.right(), -extent.bottom(), -extent.left(), -extent.top());
    QPainterPath swept;
    swept.setFillRule(Qt::WindingFill);
    int lines = 0;
    for (std::size_t index = 1; index < points.size(); ++index) {
        if (points[index].link != navlib::kNoLink || !view.shows(points[index].cell))
            continue;
        const QLineF line =
            clippedLine({view.centreOf(points[index - 1].cell), view.centreOf(points[index].cell)}, near);
        if (line.isNull())
            continue;
        if (++lines > kMostSweptLines)
            return;
        swept.addPolygon(sweptAlong(body, line));
        swept.closeSubpath();
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillPath(swept, colour);
}

} // namespace waypaint
