#include "formats/mapping/lines.h"

#include "formats/line_clip.h"

#include "formats/grid_geometry.h"
#include "level/directions.h"

#include <QLineF>

namespace waypaint {
namespace {

std::vector<QLineF> piecesOfLines(const Shapes& shapes) {
    std::vector<QLineF> pieces;
    for (const QPainterPath& path : shapes.lines) {
        for (int i = 1; i < path.elementCount(); ++i) {
            if (const QLineF piece(path.elementAt(i - 1), path.elementAt(i));
                !path.elementAt(i).isMoveTo() && !piece.isNull())
                pieces.push_back(piece);
        }
    }
    return pieces;
}

std::vector<QPointF> pointsAlong(const QLineF& piece, const QRectF& limits) {
    constexpr double kPointsPerCell = 16;
    const auto [from, to] = sharesInside(piece, limits);
    const double length = std::fmin((to - from) * piece.length(), limits.width() + limits.height());
    const int count = from < to ? static_cast<int>(length * kPointsPerCell) + 1 : 0;
    std::vector<QPointF> points;
    points.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i)
        points.push_back(piece.pointAt(from + (to - from) * (i + 0.5) / count));
    return points;
}

/// From 0 at the line's start to 1 at its end.
double shareAlong(const QLineF& line, QPointF point) {
    const QPointF span = line.p2() - line.p1();
    return QPointF::dotProduct(point - line.p1(), span) / QPointF::dotProduct(span, span);
}

bool isNearLine(const QLineF& line, QPointF point) {
    const QPointF nearest =
        line.isNull() ? line.p1() : line.pointAt(std::clamp(shareAlong(line, point), 0.0, 1.0));
    return QLineF(point, nearest).length() <= kEdgeTolerance;
}

/// Whether the piece runs along the edge, past its middle.
bool coversEdge(const QLineF& piece, const QLineF& edge) {
    constexpr double kRounding = 1e-9;
    const auto [from, to] = std::minmax({shareAlong(edge, piece.p1()), shareAlong(edge, piece.p2())});
    return from <= 0.5 + kRounding && to >= 0.5 - kRounding && isNearLine(piece, edge.center()) &&
           (to - from) * edge.length() > 0.9 * piece.length();
}

/// Nothing if the piece leaves the edges anywhere, or lies outside the limits.
std::optional<std::vector<navlib::Edge>> edgesUnder(const QLineF& piece, const navlib::Grid& grid,
                                                    const QRectF& limits) {
    const navlib::Lattice lattice(grid.shape);
    const std::vector<QPointF> points = pointsAlong(piece, limits);
    std::vector<navlib::Edge> edges;
    for (const QPointF point : points) {
        bool isOnEdge = false;
        for (const navlib::Direction side : directionsIn(lattice.sides())) {
            const navlib::Edge edge = lattice.stored({grid.cellAt(toPoint(point)), side});
            const auto ends = grid.endsOf(edge);
            const QLineF line(toQPoint(ends[0]), toQPoint(ends[1]));
            if (!isNearLine(line, point))
                continue;
            isOnEdge = true;
            if ((edges.empty() || edges.back() != edge) && coversEdge(piece, line))
                edges.push_back(edge);
        }
        if (!isOnEdge)
            return std::nullopt;
    }
    return points.empty() ? std::nullopt : std::optional(edges);
}

} // namespace

std::vector<navlib::Edge> takeEdgeLines(Shapes& shapes, const navlib::Grid& grid, navlib::Rect limits) {
    std::vector<navlib::Edge> edges;
    if (shapes.lines.empty())
        return edges;
    const QRectF box = boxRound(grid, limits.grown(1));
    std::vector<QPainterPath> rest;
    for (const QLineF& piece : piecesOfLines(shapes)) {
        if (const auto under = edgesUnder(piece, grid, box)) {
            edges.insert(edges.end(), under->begin(), under->end());
            continue;
        }
        if (rest.empty() || rest.back().currentPosition() != piece.p1())
            rest.emplace_back(piece.p1());
        rest.back().lineTo(piece.p2());
    }
    shapes.lines = std::move(rest);
    return edges;
}

std::vector<QPointF> pointsAlongLines(const Shapes& shapes, const QRectF& limits) {
    std::vector<QPointF> points;
    for (const QLineF& piece : piecesOfLines(shapes))
        std::ranges::copy(pointsAlong(piece, limits), std::back_inserter(points));
    return points;
}

} // namespace waypaint
