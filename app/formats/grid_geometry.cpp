#include "formats/grid_geometry.h"

namespace waypaint {

QPolygonF cellPolygon(const navlib::Grid& grid, navlib::Cell cell) {
    QPolygonF polygon;
    for (const navlib::Point corner : grid.outlineOf(cell))
        polygon << toQPoint(corner);
    return polygon;
}

QRectF boxRound(const navlib::Grid& grid, navlib::Rect cells) {
    QRectF box;
    // Of hexagons, the second row or column may reach further than the first.
    for (const int y : {cells.y, std::min(cells.y + 1, cells.bottom() - 1), cells.bottom() - 1}) {
        for (const int x : {cells.x, std::min(cells.x + 1, cells.right() - 1), cells.right() - 1})
            box |= cellPolygon(grid, {x, y}).boundingRect();
    }
    return box;
}

QPointF cornerOf(const navlib::Grid& grid, navlib::Cell cell) {
    return toQPoint(grid.centreOf(cell)) - toQPoint(grid.cellSize) / 2;
}

QPointF pitchOf(const navlib::Grid& grid) {
    const double interlocked = (1 + grid.hexSide) / 2;
    return {grid.cellSize.x * (isFlat(grid.shape) ? interlocked : 1),
            grid.cellSize.y * (isPointy(grid.shape) ? interlocked : 1)};
}

QTransform pixelsToCells(const navlib::Grid& grid) {
    return QTransform::fromTranslate(-grid.origin.x, -grid.origin.y) *
           QTransform::fromScale(1 / grid.cellSize.x, 1 / grid.cellSize.y);
}

navlib::Grid withYUp(navlib::Grid grid, bool yUp) {
    if (grid.yUp != yUp)
        grid.origin.y = 0 - grid.origin.y; // Not -0, which a file would show.
    grid.yUp = yUp;
    return grid;
}

} // namespace waypaint
