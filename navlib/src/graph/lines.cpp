#include "graph/lines.h"

#include "graph/walk.h"

namespace navlib::detail {
namespace {

/// A line over squares that follows no row or column. A *column* here lies across its longer axis.
struct SlantedLine {
    SlantedLine(const Layout& layout, Cell from, Cell to)
        : first(layout.idOf(from)), last(layout.idOf(to)), diagonal(directionIndex(to - from)) {
        const Cell span = to - from;
        columns = std::abs(span.x);
        rows = std::abs(span.y);
        toNextColumn = layout.neighbour(0, directionIndex({span.x, 0}));
        toNextRow = layout.neighbour(0, directionIndex({0, span.y}));
        if (columns < rows) {
            std::swap(columns, rows);
            std::swap(toNextColumn, toNextRow);
        }
    }

    static bool serves(const Graph& graph, Cell from, Cell to) {
        return !graph.lattice().isHex() && from.x != to.x && from.y != to.y;
    }

    CellId first;
    CellId last;
    unsigned diagonal; ///< The direction of a step to the next column and row.
    int columns = 0;
    int rows = 0;
    CellId toNextColumn = 0;
    CellId toNextRow = 0;
};

/// Whether a diagonal move exists exactly where a body may be anywhere between the four centres round it.
bool diagonalsShowRoom(const GraphView& view) {
    const Graph& graph = view.graph();
    return graph.cornerRule() == Corners::Never && graph.moveRule() == Moves::Eight &&
           view.world().exits.empty() && !view.blocksAny();
}

bool hasDiagonalsAlong(const Graph& graph, const SlantedLine& line) {
    // `rise` is how far the line is past the centres of the row, in parts of which a row has `columns`.
    int rise = 0;
    for (CellId id = line.first; id != line.last; id += line.toNextColumn) {
        rise += line.rows;
        const CellId other = rise > line.columns ? id + line.toNextRow : id;
        if (((graph.moves(id) & graph.moves(other)) >> line.diagonal & 1) == 0)
            return false;
        const bool passesRow = rise >= line.columns;
        id += passesRow ? line.toNextRow : 0;
        rise -= passesRow ? line.columns : 0;
    }
    return true;
}

/// The mean cost of the cells under the line, or infinity as soon as that must be more than `limit`.
double meanCostUpTo(const Graph& graph, const SlantedLine& line, double limit) {
    // Whole numbers of time, so that passing exactly through a corner is decided exactly.
    const int perColumn = 2 * line.rows;
    const int perRow = 2 * line.columns;
    const double whole = static_cast<double>(perColumn) * line.columns;
    const double leastOfColumn = graph.minCost() * perColumn;
    double sum = (static_cast<double>(graph.cost(chargedCell(graph, line.first, line.first, line.last))) +
                  graph.cost(line.last)) *
                 line.rows;
    double allowed = limit * whole - leastOfColumn * (line.columns - 1);
    CellId id = line.first;
    int leftInRow = line.columns - line.rows;
    for (int column = 1; column < line.columns && sum <= allowed; ++column) {
        const bool hasLeftRow = leftInRow <= 0;
        id += line.toNextColumn + (hasLeftRow ? line.toNextRow : 0);
        leftInRow += hasLeftRow ? perRow : 0;
        const int inFirst = std::min(leftInRow, perColumn);
        const CellId second = inFirst < perColumn ? id + line.toNextRow : id;
        // A wall may make this NaN, which fails the test as infinity does.
        sum += static_cast<double>(graph.cost(id)) * inFirst +
               static_cast<double>(graph.cost(second)) * (perColumn - inFirst);
        leftInRow -= perColumn;
        allowed += leastOfColumn;
    }
    return sum <= allowed ? sum / whole : kImpassable;
}

} // namespace

bool canFollowLine(const GraphView& view, Cell from, Cell to) {
    if (SlantedLine::serves(view.graph(), from, to) && diagonalsShowRoom(view))
        return hasDiagonalsAlong(view.graph(), {view.layout(), from, to});
    return traceLine(view, from, to, [](CellId, double) {});
}

double lineCostUpTo(const GraphView& view, Cell from, Cell to, double limit) {
    const Graph& graph = view.graph();
    if (SlantedLine::serves(graph, from, to)) {
        const SlantedLine line(view.layout(), from, to);
        const double length = graph.lattice().lineLength(to - from);
        const double cost = length * meanCostUpTo(graph, line, limit / length);
        if (cost == kImpassable)
            return cost;
        if (diagonalsShowRoom(view))
            return hasDiagonalsAlong(graph, line) ? cost : kImpassable;
    }
    const double cost = lineCost(view, from, to);
    return cost <= limit ? cost : kImpassable;
}

} // namespace navlib::detail
