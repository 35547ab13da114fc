#include "navlib/grid.h"

#include <bit>
#include <cmath>

namespace navlib {
namespace {

// A "local" position is in cell sizes from the origin, with y down.
Point toWorld(const Grid& grid, Point local) {
    return {grid.origin.x + local.x * grid.cellSize.x,
            grid.origin.y + (grid.yUp ? -local.y : local.y) * grid.cellSize.y};
}

// Flat hexagons are pointy ones with x and y exchanged.
template <class Pair> Pair asPointy(const Grid& grid, Pair pair) {
    if (isFlat(grid.shape))
        std::swap(pair.x, pair.y);
    return pair;
}

double rowShift(const Grid& grid, int row) {
    const bool shiftsOdd = grid.shape == Shape::PointyOdd || grid.shape == Shape::FlatOdd;
    return (row % 2 != 0) == shiftsOdd ? 0.5 : 0;
}

double rowPitch(const Grid& grid) { return (1 + grid.hexSide) / 2; }

Point localCentre(const Grid& grid, Cell cell) {
    if (grid.shape != Shape::Square) {
        const Cell c = asPointy(grid, cell);
        return asPointy(grid, Point{c.x + 0.5 + rowShift(grid, c.y), c.y * rowPitch(grid) + 0.5});
    }
    const Point centre{cell.x + 0.5, cell.y + 0.5};
    return grid.projection == Projection::Isometric
               ? Point{(centre.x - centre.y) / 2, (centre.x + centre.y) / 2}
               : centre;
}

/// Corner n is where a cell's side n begins, counting its sides clockwise from the first `Direction`.
Outline cornersRoundCentre(const Grid& grid) {
    const double side = grid.hexSide / 2;
    if (isPointy(grid.shape))
        return {{{{0.5, -side}, {0.5, side}, {0, 0.5}, {-0.5, side}, {-0.5, -side}, {0, -0.5}}}, 6};
    if (isFlat(grid.shape))
        return {{{{0.5, 0}, {side, 0.5}, {-side, 0.5}, {-0.5, 0}, {-side, -0.5}, {side, -0.5}}}, 6};
    if (grid.projection == Projection::Isometric)
        return {{{{0.5, 0}, {0, 0.5}, {-0.5, 0}, {0, -0.5}}}, 4};
    return {{{{0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}}}, 4};
}

int wholeCells(double cells) {
    constexpr double kFar = 1 << 29;
    return static_cast<int>(cells > -kFar ? std::min(std::floor(cells), kFar) : -kFar);
}

Cell pointyCellAt(const Grid& grid, Point local) {
    int row = wholeCells(local.y / rowPitch(grid));
    const double along = local.x - rowShift(grid, row);
    // Beside a hexagon's top point lies the row above.
    const double fromMiddle = std::abs(along - std::floor(along) - 0.5);
    if (local.y - row * rowPitch(grid) < fromMiddle * (1 - grid.hexSide))
        --row;
    return {wholeCells(local.x - rowShift(grid, row)), row};
}

} // namespace

Point Grid::centreOf(Cell cell) const { return toWorld(*this, localCentre(*this, cell)); }

Cell Grid::cellAt(Point position, int floor) const {
    const Point local{(position.x - origin.x) / cellSize.x,
                      (yUp ? origin.y - position.y : position.y - origin.y) / cellSize.y};
    if (shape != Shape::Square)
        return asPointy(*this, pointyCellAt(*this, asPointy(*this, local))) + Cell{0, 0, floor};
    if (projection == Projection::Isometric)
        return {wholeCells(local.y + local.x), wholeCells(local.y - local.x), floor};
    return {wholeCells(local.x), wholeCells(local.y), floor};
}

Outline Grid::outlineOf(Cell cell) const {
    const Point centre = localCentre(*this, cell);
    Outline outline = cornersRoundCentre(*this);
    for (Point& corner : outline.corners)
        corner = toWorld(*this, {centre.x + corner.x, centre.y + corner.y});
    return outline;
}

std::array<Point, 2> Grid::endsOf(Edge edge) const {
    const Outline outline = outlineOf(edge.cell);
    const int side = std::popcount(Lattice(shape).sides() & (maskOf(edge.side) - 1U));
    return {outline.corners[side % outline.count], outline.corners[(side + 1) % outline.count]};
}

} // namespace navlib
