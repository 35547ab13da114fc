#pragma once

#include "graph/graph_view.h"
#include "navlib/path.h"

#include <hwy/base.h>

#include <cmath>

// Following runs, lines and paths cell by cell.
namespace navlib::detail {

inline unsigned directionIndex(Cell offset) { return static_cast<unsigned>(directionOf(offset)); }

inline int stepCount(Cell offset) { return std::max(std::abs(offset.x), std::abs(offset.y)); }

/// 1 if a run is diagonal, and else 0.
inline unsigned isDiagonal(Cell run) {
    return static_cast<unsigned>(run.x != 0) & static_cast<unsigned>(run.y != 0);
}

/// Adds a point, or extends the last run if the point continues it.
inline void appendPoint(std::vector<Waypoint>& points, Waypoint point) {
    const std::size_t count = points.size();
    if (count >= 2 && point.link == kNoLink && points[count - 1].link == kNoLink &&
        directionOf(point.cell - points[count - 1].cell) ==
            directionOf(points[count - 1].cell - points[count - 2].cell))
        points.back() = point;
    else
        points.push_back(point);
}

/// The corners of the two shortest ways between cells that have at most two runs.
inline std::array<Cell, 2> cornersBetween(const Graph& graph, Cell from, Cell to) {
    const Cell span = to - from;
    const int shorter = std::min(std::abs(span.x), std::abs(span.y));
    const bool hasDiagonal =
        graph.lattice().isHex() ? (span.x < 0) != (span.y < 0) : graph.moveRule() == Moves::Eight;
    const Cell leg = hasDiagonal
                         ? Cell{std::clamp(span.x, -shorter, shorter), std::clamp(span.y, -shorter, shorter)}
                         : Cell{span.x, 0};
    return {from + leg, to - leg};
}

/// Whether the graph has every move of a straight or diagonal run. The agent fits at `from`.
inline bool canRun(const GraphView& view, Cell from, Cell to) {
    if (!isRun(to - from))
        return false;
    const unsigned direction = directionIndex(to - from);
    const CellId end = view.layout().idOf(to);
    for (CellId id = view.layout().idOf(from); id != end; id = view.layout().neighbour(id, direction)) {
        if ((view.moves(id) >> direction & 1) == 0)
            return false;
    }
    return true;
}

/// Calls `visit(cell, length)` for each cell that the line between two centres crosses, with the
/// length inside it in the metric's units. False, at once, if the agent cannot follow the line.
/// Both ends lie inside the grid.
template <class Visit> bool traceLine(const GraphView& view, Cell from, Cell to, const Visit& visit) {
    const Graph& graph = view.graph();
    return graph.lattice().traceLine(
        from, to, graph.cornerRule(), [&](Cell cell) { return view.fits(cell); },
        [&](Edge move) { return view.isBarred(move); },
        [&](Cell cell, double length) { visit(view.layout().idOf(cell), length); });
}

/// Whose cost is paid for the part of a move or a line that lies in the cell `id`. Paying on entering moves
/// the first cell's share to the last, so that a line along a run costs what the run does.
inline CellId chargedCell(const Graph& graph, CellId id, CellId first, CellId last) {
    return id == first && graph.paysOnEntering() ? last : id;
}

/// The cost of a run that the graph has. A call would take as long as a short run, since it packs the cells.
HWY_INLINE double runCost(const Graph& graph, Cell from, Cell to) {
    const Cell span = to - from;
    const int steps = stepCount(span);
    const double length = graph.length(isDiagonal(span));
    if (graph.isUniform())
        return length * steps * graph.minCost();
    CellId id = graph.layout().idOf(from);
    const double first = graph.cost(id);
    constexpr int kWorthATest = 16;
    if (steps > kWorthATest && graph.isEvenRun(from, to))
        return length * steps * first;
    const CellId stride = graph.layout().neighbour(0, directionIndex(span));
    double entered = 0;
    double last = first;
    for (int step = 0; step < steps; ++step) {
        id += stride;
        last = graph.cost(id);
        entered += last;
    }
    return length * (graph.paysOnEntering() ? entered : entered + (first - last) / 2);
}

/// The cheapest link from one cell to another; `kNoLink` if there is none, or a run is no dearer.
int linkOfStep(const GraphView& view, CellId from, CellId to);

/// The integral of cell cost along an any-angle segment; infinite if the agent cannot follow it.
/// It may not leave a one-way cell, since it has none of its directions.
double lineCost(const GraphView& view, Cell from, Cell to);

/// Charges for the turns along a path.
class TurnMeter {
public:
    TurnMeter(const Graph& graph, std::optional<Direction> heading)
        : lattice_(graph.lattice()),
          perQuarter_(graph.turnCost()),
          heading_(heading ? stepOf(*heading) : Cell{}) {}

    /// The cost of turning to face along `offset`.
    double face(Cell offset);
    double face(std::optional<Direction> heading) { return heading ? face(stepOf(*heading)) : 0; }

private:
    Lattice lattice_;
    double perQuarter_;
    Cell heading_; ///< 0,0 until there is one.
};

/// The cost of a path that can be walked, summed in doubles from its start.
double pathCost(const GraphView& view, const Path& path);

/// Whether a step without a link can be made: as a run or, on a smoothed path, as a line.
inline bool canCross(const GraphView& view, Cell from, Cell to, bool smoothed) {
    return canRun(view, from, to) || (smoothed && lineCost(view, from, to) != kImpassable);
}

/// Whether a path of runs and links can be walked.
bool isWalkable(const GraphView& view, std::span<const Waypoint> points);

} // namespace navlib::detail
