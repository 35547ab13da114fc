#include "search/ray.h"

#include "search/cell_polygon.h"

namespace navlib::detail {
namespace {

/// Follows a line from cell to cell.
class RayWalk {
public:
    RayWalk(const Sight& sight, Point from, Point span)
        : sight_(sight),
          polygon_(sight.grid()),
          from_(from),
          span_(span),
          hair_(1e-9 * lengthOf(span) * std::min(sight.grid().cellSize.x, sight.grid().cellSize.y)) {}

    std::optional<RayHit> run(Cell cell) const {
        for (;;) {
            const Point centre = minus(sight_.grid().centreOf(cell), from_);
            const int exit = exitOf(cell, centre);
            if (exit < 0)
                return std::nullopt;
            const Point corner = plus(centre, polygon_.corner(exit));
            const Point along = minus(polygon_.corner(exit + 1), polygon_.corner(exit));
            const double fraction = std::max(0.0, cross(corner, along) / cross(span_, along));
            if (!(fraction < 1))
                return std::nullopt;
            const Edge edge{cell, polygon_.side(exit)};
            cell = sight_.lattice().neighbour(cell, edge.side);
            if (const bool isThin = sight_.isBarred(edge); isThin || sight_.isOpaque(cell))
                return RayHit{cell, navlib::opposite(edge.side), plus(from_, scaled(span_, fraction)),
                              fraction, isThin && sight_.grid().contains(cell)};
        }
    }

private:
    /// On which hand of the line a cell's corner lies: -1, 1, or 0 if on the line.
    int handOf(Point centre, int corner) const {
        const double offset = polygon_.winding() * cross(span_, plus(centre, polygon_.corner(corner)));
        return static_cast<int>(offset > hair_) - static_cast<int>(offset < -hair_);
    }

    /// The number of the side by which the line leaves, or -1 if it has no length.
    int exitOf(Cell cell, Point centre) const {
        const int count = polygon_.count();
        for (int n = 0, begin = handOf(centre, 0); n < count; ++n) {
            const int end = handOf(centre, n + 1);
            if (begin < 0 && end == 0 && handOf(centre, n + 2) > 0)
                return prefersNext(cell, n) ? (n + 1) % count : n;
            // A corner on the line has been dealt with above, unless the line follows a side up to it.
            if (begin < end && (begin != 0 || handOf(centre, n + count - 1) >= 0))
                return n;
            begin = end;
        }
        return -1;
    }

    /// For a line through the corner between side `n` and the next.
    bool prefersNext(Cell cell, int n) const {
        if (sight_.lattice().isHex()) {
            const Cell beyond = sight_.lattice().neighbour(cell, polygon_.side(n));
            if (const int hand = handOf(minus(sight_.grid().centreOf(beyond), from_), n + 2); hand != 0)
                return hand < 0;
        }
        return openSteps(cell, n + 1, n) > openSteps(cell, n, n + 1);
    }

    /// How much of one way round a corner is open. As for sight, one open way is enough.
    int openSteps(Cell cell, int first, int second) const {
        const Cell beside = sight_.lattice().neighbour(cell, polygon_.side(first));
        if (sight_.isBarred({cell, polygon_.side(first)}) || sight_.isOpaque(beside))
            return 0;
        return sight_.isBarred({beside, polygon_.side(second)}) ? 1 : 2;
    }

    const Sight& sight_;
    CellPolygon polygon_;
    Point from_;
    Point span_;
    double hair_; ///< Rounding must not decide whether the line meets a corner.
};

} // namespace

std::optional<RayHit> firstHit(const Sight& sight, Point from, Point to, int floor) {
    return RayWalk(sight, from, minus(to, from)).run(sight.grid().cellAt(from, floor));
}

} // namespace navlib::detail
