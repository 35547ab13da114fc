#include "render/route_painter.h"

#include "render/cell_colours.h"
#include "render/inspect_marks.h"

namespace waypaint {
namespace {

/// Wide lines are slow to draw. Past this many in a frame, routes are drawn as bundles of thin ones.
constexpr qsizetype kMostWideSegments = 250;

struct Segments {
    QList<QLineF> walked;
    QList<QLineF> linked;
};

Segments visibleSegments(const Viewport& view, const DrawnRoute& route, QPointF shift) {
    Segments segments;
    const QRectF area = view.screen().adjusted(-8, -8, 8, 8);
    QPointF last;
    for (std::size_t index = 0; index < route.points.size(); ++index) {
        const navlib::Waypoint& point = route.points[index];
        const QPointF next = view.centreOf(point.cell) + shift;
        const bool tooShort = (next - last).manhattanLength() < 3 && index + 1 < route.points.size();
        if (index > 0 && tooShort)
            continue;
        if (const QLineF line = clippedLine({last, next}, area); index > 0 && !line.isNull())
            (point.link == navlib::kNoLink ? segments.walked : segments.linked).append(line);
        last = next;
    }
    return segments;
}

void paintPath(QPainter& painter, const DrawnRoute& route, const Segments& segments, double width,
               bool quick) {
    const QColor colour = toQColor(route.colour);
    painter.setRenderHint(QPainter::Antialiasing, !(route.stale && quick));
    if (route.stale) {
        painter.setPen(QPen(colour, 1, Qt::DashLine));
        painter.drawLines(segments.walked + segments.linked);
        return;
    }
    if (quick) {
        painter.setPen(QPen(colour, 1));
        for (const QPointF offset : {QPointF(-0.7, -0.7), QPointF(0.7, -0.7), QPointF(0, 0.7)}) {
            painter.translate(offset);
            painter.drawLines(segments.walked);
            painter.translate(-offset);
        }
    } else {
        painter.setPen(roundPen(route.selected ? QColor(Qt::white) : kOutlineColour, width + 2.4));
        painter.drawLines(segments.walked);
        painter.setPen(roundPen(colour, width));
        painter.drawLines(segments.walked);
    }
    painter.setPen(QPen(colour, width, Qt::DotLine, Qt::RoundCap));
    painter.drawLines(segments.linked);
}

/// The start is a disc, and the goal a target.
void paintEnds(QPainter& painter, const Viewport& view, const DrawnRoute& route) {
    const double radius = markRadius(view) + 1;
    const QColor colour = toQColor(route.colour);
    const auto disc = [&](Cell cell, double share, const QColor& fill, const QPen& edge) {
        painter.setPen(edge);
        painter.setBrush(fill);
        painter.drawEllipse(view.centreOf(cell), radius * share, radius * share);
    };
    const auto handle = [&](Cell cell) {
        disc(cell, 1, Qt::white, QPen(kOutlineColour, 1.2));
        disc(cell, 0.74, colour, Qt::NoPen);
    };
    if (route.start || !route.points.empty())
        handle(route.start ? *route.start : route.points.front().cell);
    if (route.goal || !route.points.empty()) {
        const Cell goal = route.goal ? *route.goal : route.points.back().cell;
        handle(goal);
        disc(goal, 0.36, Qt::white, Qt::NoPen);
    }
}

/// Halfway along what is visible of the path or, without a path, above the goal.
std::optional<QPointF> labelPlace(const Viewport& view, const DrawnRoute& route, const Segments& segments) {
    if (route.points.size() < 2) {
        const std::optional<Cell> cell = route.goal ? route.goal : route.start;
        return cell ? std::optional(view.centreOf(*cell) - QPointF(0, markRadius(view) + 14)) : std::nullopt;
    }
    double rest = 0;
    for (const QLineF& line : segments.walked)
        rest += line.length() / 2;
    for (const QLineF& line : segments.walked) {
        if (rest <= line.length())
            return line.pointAt(rest / line.length()) - QPointF(0, 16);
        rest -= line.length();
    }
    return std::nullopt;
}

} // namespace

void paintRoutes(QPainter& painter, const Viewport& view, std::span<const DrawnRoute> routes) {
    const double width = std::clamp(view.zoom * 0.2, 2.2, 5.0);
    std::vector<Segments> segments;
    qsizetype count = 0;
    for (const DrawnRoute& route : routes) {
        // Routes that share cells run side by side.
        const double lane = std::array{0.0, 1.0, -1.0}[segments.size() % 3] * std::min(width, view.zoom / 4);
        segments.push_back(visibleSegments(view, route, {lane, -lane * 0.9}));
        count += segments.back().walked.size();
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t index = 0; index < routes.size(); ++index)
        paintPath(painter, routes[index], segments[index], width, count > kMostWideSegments);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const DrawnRoute& route : routes)
        paintEnds(painter, view, route);
    QList<QRectF> plates;
    for (std::size_t index = 0; index < routes.size(); ++index) {
        const DrawnRoute& route = routes[index];
        std::optional<QPointF> place = labelPlace(view, route, segments[index]);
        if (!place || route.label.isEmpty() || (routes.size() > 8 && !route.selected))
            continue;
        for (const QRectF& plate : plates) {
            if (plate.adjusted(-plate.width() / 2, -10, plate.width() / 2, 10).contains(*place))
                place->setY(plate.top() - plate.height() / 2 - 3);
        }
        plates.append(paintLabel(painter, *place, route.label, toQColor(route.colour)));
    }
    painter.restore();
}

} // namespace waypaint
