#pragma once

#include "graph/layout.h"
#include "navlib/grid.h"

// Cells as polygons in the game's world.
namespace navlib::detail {

inline Point plus(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point minus(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point scaled(Point a, double by) { return {a.x * by, a.y * by}; }
inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double lengthOf(Point a) { return std::sqrt(dot(a, a)); }

/// Any cell of a grid, round its centre. Side n runs from corner n to the next, and both numbers wrap round.
class CellPolygon {
public:
    explicit CellPolygon(const Grid& grid) : winding_(grid.yUp ? -1 : 1) {
        Grid atOrigin = grid;
        atOrigin.origin = {};
        const Point centre = atOrigin.centreOf({});
        const Outline outline = atOrigin.outlineOf({});
        forEachDirection(Lattice(grid.shape).sides(), [&](unsigned d) {
            corners_[count_] = corners_[count_ + outline.count] = minus(outline.corners[count_], centre);
            sides_[count_] = sides_[count_ + outline.count] = static_cast<Direction>(d);
            ++count_;
        });
    }

    int count() const { return count_; }
    /// `n` is less than twice the count.
    Point corner(int n) const { return corners_[n]; }
    Direction side(int n) const { return sides_[n]; }
    /// The sign of the cross product of one corner and the next.
    double winding() const { return winding_; }

private:
    std::array<Point, 12> corners_;
    std::array<Direction, 12> sides_{};
    int count_ = 0;
    double winding_;
};

} // namespace navlib::detail
