#include "render/edge_painter.h"

#include "level/thin_walls.h"
#include "render/cell_colours.h"
#include "render/marks.h"

#include <QPaintEngine>

namespace waypaint {
namespace {

double thinWallWidth(const Viewport& view) { return std::clamp(std::round(view.zoom / 7), 1.0, 12.0); }

QList<QLineF> visibleLines(const Viewport& view, std::span<const Edge> edges) {
    const QRectF near = view.screen().adjusted(-2 * view.zoom, -2 * view.zoom, 2 * view.zoom, 2 * view.zoom);
    QList<QLineF> lines;
    for (const Edge edge : edges) {
        if (!view.shows(edge.cell))
            continue;
        if (const QLineF line = view.lineOf(edge); near.contains(line.p1()))
            lines.append(line);
    }
    return lines;
}

void strokeEdges(QPainter& painter, const QList<QLineF>& lines, const QColor& colour, double width) {
    constexpr qsizetype kMostSmoothLines = 400;
    const bool smooth =
        lines.size() <= kMostSmoothLines || painter.paintEngine()->type() == QPaintEngine::SVG;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, smooth);
    if (smooth) {
        painter.setPen(roundPen(colour, width));
        painter.drawLines(lines);
        return painter.restore();
    }
    // Hairlines side by side are ten times as quick as a wide line.
    const double pixel = 1 / painter.device()->devicePixelRatioF();
    const int count = std::max(qRound(width / pixel), 1);
    QList<QLineF> hairs;
    hairs.reserve(lines.size() * count);
    for (const QLineF& line : lines) {
        const QPointF across =
            std::abs(line.dx()) > std::abs(line.dy()) ? QPointF(0, pixel) : QPointF(pixel, 0);
        for (int hair = -count / 2; hair < count - count / 2; ++hair)
            hairs.append(line.translated(across * hair));
    }
    painter.setPen(QPen(colour, 0));
    painter.drawLines(hairs);
    painter.restore();
}

} // namespace

void paintThinWalls(QPainter& painter, const Viewport& view, const Level& level) {
    if (view.zoom < kThinWallZoom || !level.wallsView.visible)
        return;
    const Rect cells = view.visibleCells().grown(1).intersected(level.grid.bounds());
    const auto linesOn = [&](int floor) {
        return visibleLines(view.onFloor(floor), thinWallsIn(level, cells, floor));
    };
    const double opacity = level.wallsView.opacity;
    if (view.floor > 0)
        strokeEdges(painter, linesOn(view.floor - 1), toQColor(0x8C92A3, 0.4 * opacity),
                    thinWallWidth(view) / 2);
    // Over a picture they are solid, since they hide little of it.
    const QColor colour = isTracing(level) ? toQColor(kTracedWallColour, std::min(2 * opacity, 1.0))
                                           : toQColor(kThinWallColour, opacity);
    strokeEdges(painter, linesOn(view.floor), colour, thinWallWidth(view));
}

void paintEdges(QPainter& painter, const Viewport& view, std::span<const Edge> edges, const QColor& colour,
                const QColor& rim) {
    const QList<QLineF> lines = visibleLines(view, edges);
    if (lines.empty())
        return;
    if (rim.alpha() > 0)
        strokeEdges(painter, lines, rim, thinWallWidth(view) + 3.5);
    strokeEdges(painter, lines, colour, thinWallWidth(view) + 1.5);
}

void paintDoorEdges(QPainter& painter, const Viewport& view, const Door& door, const QColor& colour) {
    if (!door.open)
        return paintEdges(painter, view, door.edges, colour, colour.darker(220));
    const QList<QLineF> lines = visibleLines(view, door.edges);
    QList<QLineF> posts;
    for (const QLineF& line : lines)
        posts << QLineF(line.p1(), line.pointAt(0.14)) << QLineF(line.pointAt(0.86), line.p2());
    strokeEdges(painter, lines, colour, 1);
    strokeEdges(painter, posts, colour, thinWallWidth(view) + 1.5);
}

} // namespace waypaint
