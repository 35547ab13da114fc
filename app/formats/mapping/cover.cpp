#include "formats/mapping/cover.h"

#include "formats/grid_geometry.h"
#include "formats/mapping/lines.h"

#include <QImage>
#include <QPainter>

#include <map>

namespace waypaint {
namespace {

std::vector<navlib::Cell> coveredSquares(const Shapes& shapes, navlib::Rect limits, double percent) {
    constexpr double kLineWidth = 0.125; // In cells.
    const QRectF extent = shapes.bounds().adjusted(-kLineWidth, -kLineWidth, kLineWidth, kLineWidth);
    const QRect area = (extent & QRectF(limits.x, limits.y, limits.width, limits.height)).toAlignedRect();
    if (shapes.empty() || area.isEmpty())
        return {};

    // Antialiasing at a pixel a cell gives each cell's covered share, and `Plus` adds the shapes' up.
    const auto shares = [&](bool lines) {
        QImage image(area.size(), QImage::Format_Alpha8);
        image.fill(0);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setCompositionMode(QPainter::CompositionMode_Plus);
        painter.translate(-area.topLeft());
        QPainterPathStroker stroker(QPen(Qt::black, kLineWidth, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
        for (const QPainterPath& path : lines ? shapes.lines : shapes.areas)
            painter.fillPath(lines ? stroker.createStroke(path) : path, Qt::black);
        return image;
    };
    const QImage filled = shares(false);
    const QImage crossed = shapes.lines.empty() ? QImage() : shares(true);
    // The margin absorbs the painter's rounding, so that exactly half is 50 percent.
    const double least = std::max(percent * 2.55 - 1.5, 1.0);
    std::vector<navlib::Cell> cells;
    for (int y = 0; y < area.height(); ++y) {
        for (int x = 0; x < area.width(); ++x) {
            if (filled.constScanLine(y)[x] >= least || (!crossed.isNull() && crossed.constScanLine(y)[x] > 0))
                cells.push_back({area.x() + x, area.y() + y});
        }
    }
    return cells;
}

double crossProduct(QPointF a, QPointF b) { return a.x() * b.y() - a.y() * b.x(); }

double areaOf(const QPolygonF& polygon) {
    double twice = 0;
    for (qsizetype i = 2; i < polygon.size(); ++i)
        twice += crossProduct(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    return std::abs(twice) / 2;
}

/// Sutherland and Hodgman's clipping. `window` is convex and clockwise.
QPolygonF clippedTo(QPolygonF polygon, const QPolygonF& window) {
    for (qsizetype side = 0; side < window.size(); ++side) {
        const QPointF start = window[side];
        const QPointF along = window[(side + 1) % window.size()] - start;
        QPolygonF kept;
        for (qsizetype i = 0; i < polygon.size(); ++i) {
            const QPointF from = polygon.at(i);
            const QPointF to = polygon.at((i + 1) % polygon.size());
            const double fromDepth = crossProduct(along, from - start);
            const double toDepth = crossProduct(along, to - start);
            if (fromDepth >= 0)
                kept << from;
            if ((fromDepth >= 0) != (toDepth >= 0))
                kept << from + (to - from) * (fromDepth / (fromDepth - toDepth));
        }
        polygon = std::move(kept);
    }
    return polygon;
}

/// A block that holds each hexagon that the polygon touches.
navlib::Rect blockUnder(const QPolygonF& polygon, const navlib::Grid& grid) {
    const QRectF box = polygon.boundingRect();
    return navlib::Rect::of(grid.cellAt(toPoint(box.topLeft())))
        .united(navlib::Rect::of(grid.cellAt(toPoint(box.bottomRight()))))
        .grown(1);
}

using CellShares = std::map<std::pair<int, int>, double>; ///< By row and column.

void addHexagonShares(const QPolygonF& polygon, const navlib::Grid& grid, navlib::Rect limits,
                      CellShares& shares) {
    navlib::Rect block = blockUnder(polygon, grid);
    // The corners of the box round a hexagon lie in its neighbours, but a tile means only its own cell.
    const QRectF box = polygon.boundingRect();
    const navlib::Cell middle = grid.cellAt(toPoint(box.center()));
    const QRectF own = cellPolygon(grid, middle).boundingRect();
    if (own.adjusted(-kEdgeTolerance, -kEdgeTolerance, kEdgeTolerance, kEdgeTolerance).contains(box) &&
        box.contains(own.center()))
        block = navlib::Rect::of(middle);
    block = block.intersected(limits);
    const double whole = areaOf(cellPolygon(grid, {}));
    for (int y = block.y; y < block.bottom(); ++y) {
        const QPolygonF inRow = clippedTo(polygon, boxRound(grid, {block.x, y, block.width, 1}));
        const navlib::Rect row =
            inRow.isEmpty() ? navlib::Rect{} : blockUnder(inRow, grid).intersected(block);
        for (int x = row.x; x < row.right(); ++x)
            shares[{y, x}] += areaOf(clippedTo(inRow, cellPolygon(grid, {x, y}))) / whole;
    }
}

std::vector<navlib::Cell> coveredHexagons(const Shapes& shapes, const navlib::Grid& grid, navlib::Rect limits,
                                          double percent) {
    constexpr double kCurveScale = 256; // Qt flattens curves to about a unit.
    constexpr double kRounding = 1e-6;
    CellShares shares;
    for (const QPainterPath& path : shapes.areas) {
        const QPolygonF fine = path.toFillPolygon(QTransform::fromScale(kCurveScale, kCurveScale));
        addHexagonShares(QTransform::fromScale(1 / kCurveScale, 1 / kCurveScale).map(fine), grid, limits,
                         shares);
    }
    for (const QPointF point : pointsAlongLines(shapes, boxRound(grid, limits))) {
        if (const navlib::Cell cell = grid.cellAt(toPoint(point)); limits.contains(cell))
            shares[{cell.y, cell.x}] = 1;
    }
    std::vector<navlib::Cell> cells;
    for (const auto& [place, share] : shares) {
        if (share >= std::max(percent / 100 - kRounding, kRounding))
            cells.push_back({place.second, place.first});
    }
    return cells;
}

} // namespace

Claim claimOf(const Shapes& shapes, Role role, const navlib::Grid& grid, navlib::Rect limits,
              double percent) {
    const navlib::Grid unit{.shape = grid.shape, .hexSide = grid.hexSide};
    Shapes inCells = shapes.mapped(pixelsToCells(grid));
    Claim claim;
    if (role == Role::Wall || role == Role::Door)
        claim.edges = takeEdgeLines(inCells, unit, limits);
    claim.isAllEdges = inCells.empty() && !shapes.empty();
    claim.cells = grid.shape == navlib::Shape::Square ? coveredSquares(inCells, limits, percent)
                                                      : coveredHexagons(inCells, unit, limits, percent);
    return claim;
}

} // namespace waypaint
