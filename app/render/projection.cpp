#include "render/projection.h"

#include "render/square_projection.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <numbers>

namespace waypaint {
namespace {

navlib::Grid onPlane(const navlib::Grid& game) {
    navlib::Grid grid{.shape = game.shape, .projection = game.projection};
    double shareOfBox = 0.5;
    if (game.shape != navlib::Shape::Square) {
        // Each side keeps some length, so that a thin wall on it can be seen and hit.
        grid.hexSide = std::clamp(game.hexSide, 0.1, 0.9);
        shareOfBox = (1 + grid.hexSide) / 2;
    } else if (game.projection == navlib::Projection::Orthogonal) {
        return grid;
    }
    const double aspect = std::clamp(game.cellSize.x / game.cellSize.y, 0.25, 4.0);
    grid.cellSize = {std::sqrt(aspect / shareOfBox), std::sqrt(1 / aspect / shareOfBox)};
    return grid;
}

double distanceToSegment(QPointF point, const QLineF& line) {
    const QPointF along = line.p2() - line.p1();
    const double share = QPointF::dotProduct(point - line.p1(), along) / QPointF::dotProduct(along, along);
    return QLineF(point, line.pointAt(std::clamp(share, 0.0, 1.0))).length();
}

/// The next side of the same cell, clockwise.
Edge nextSide(const navlib::Lattice& lattice, Edge edge) {
    return {edge.cell, lattice.rotated(edge.side, lattice.isHex() ? 1 : 2)};
}

} // namespace

Projection::Projection(const navlib::Grid& grid) : grid_(onPlane(grid)) {}

const Projection& Projection::of(const navlib::Grid& grid, bool topDown) {
    if (grid.shape == navlib::Shape::Square && (topDown || grid.projection == navlib::Projection::Orthogonal))
        return kSquareProjection;
    static std::mutex mutex;
    static std::map<std::tuple<navlib::Shape, double, double>, Projection> made;
    const Projection own(grid);
    const std::scoped_lock lock(mutex);
    return made.try_emplace({grid.shape, own.grid_.cellSize.x, own.grid_.hexSide}, own).first->second;
}

QPolygonF Projection::outlineOf(Cell cell) const {
    QPolygonF corners;
    for (const navlib::Point corner : grid_.outlineOf(cell))
        corners << toQt(corner);
    return corners;
}

QRectF Projection::roomIn(Cell cell) const {
    QSizeF share(1, 1);
    if (isIsometric())
        share = {0.5, 0.5};
    else if (lattice().isHex())
        share = {0.8, 0.2 + 0.8 * grid_.hexSide};
    if (navlib::isFlat(grid_.shape))
        share.transpose();
    const QPointF half(share.width() * grid_.cellSize.x / 2, share.height() * grid_.cellSize.y / 2);
    return {centreOf(cell) - half, centreOf(cell) + half};
}

QRectF Projection::boundsOf(Rect cells) const {
    if (cells.empty())
        return {};
    // Two rows and columns at each corner, since every other one may be shifted.
    const QPointF half = toQt(grid_.cellSize) / 2;
    QRectF bounds;
    for (const int y : {cells.y, cells.y + 1, cells.bottom() - 2, cells.bottom() - 1}) {
        for (const int x : {cells.x, cells.x + 1, cells.right() - 2, cells.right() - 1}) {
            if (cells.contains({x, y}))
                bounds |= QRectF(centreOf({x, y}) - half, centreOf({x, y}) + half);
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

QTransform Projection::fromCellSpace() const {
    const QPointF across = (centreOf({2, 0}) - centreOf({})) / 2;
    const QPointF down = (centreOf({0, 2}) - centreOf({})) / 2;
    const QPointF origin = (centreOf({}) + centreOf({1, 1})) / 2 - across - down;
    return {across.x(), across.y(), down.x(), down.y(), origin.x(), origin.y()};
}

QLineF Projection::lineOf(Edge edge) const {
    const auto [first, second] = grid_.endsOf(edge);
    return {toQt(first), toQt(second)};
}

Edge Projection::edgeNear(QPointF point, int floor) const {
    const Cell cell = cellAt(point, floor);
    const auto distance = [&](navlib::Direction side) {
        return distanceToSegment(point, lineOf({cell, side}));
    };
    return lattice().stored({cell, std::ranges::min(directionsIn(lattice().sides()), {}, distance)});
}

Edge Projection::sideFromCornerNear(QPointF point) const {
    const Cell cell = cellAt(point);
    const auto distance = [&](navlib::Direction side) {
        return QLineF(point, lineOf({cell, side}).p1()).length();
    };
    return {cell, std::ranges::min(directionsIn(lattice().sides()), {}, distance)};
}

std::vector<Edge> Projection::edgesAlong(QPointF from, QPointF to, int floor) const {
    // Among regular cells, some edge from each corner leads nearer to any other corner.
    const Projection& regular =
        of({.cellSize = navlib::isFlat(grid_.shape) ? navlib::Point{2, std::numbers::sqrt3}
                                                    : navlib::Point{std::numbers::sqrt3, 2},
            .shape = grid_.shape});
    const navlib::Lattice rules = lattice();
    Edge leaving = sideFromCornerNear(from);
    leaving.cell.floor = floor;
    const QLineF line(regular.lineOf(leaving).p1(), regular.lineOf(sideFromCornerNear(to)).p1());
    const auto left = [&](QPointF corner) { return QLineF(corner, line.p2()).length(); };
    std::vector<Edge> edges;
    while (left(regular.lineOf(leaving).p1()) > 0.1) {
        Edge best = leaving;
        double least = std::numeric_limits<double>::max();
        for (int count = rules.isHex() ? 3 : 4; count > 0; --count) {
            const QLineF way = regular.lineOf(leaving);
            if (const double stray = distanceToSegment(way.p2(), line);
                left(way.p2()) < left(way.p1()) - 1e-9 && stray < least - 1e-9) {
                least = stray;
                best = leaving;
            }
            leaving = nextSide(rules, rules.flipped(leaving));
        }
        edges.push_back(rules.stored(best));
        leaving = nextSide(rules, best);
    }
    return edges;
}

} // namespace waypaint
