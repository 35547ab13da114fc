#include "graph/lines.h"

#include "graph/walk.h"

namespace navlib::detail {
namespace {

/// A line that does not follow the direction of a side. It is `columns` steps in one such direction and
/// `rows` in the next, where there are no fewer columns than rows.
struct SlantedLine {
    /// Nothing if the line is not slanted.
    static std::optional<SlantedLine> between(const Graph& graph, Cell from, Cell to) {
        const Cell span = to - from;
        std::array<Cell, 2> legs{Cell{span.x, 0}, Cell{0, span.y}};
        if (graph.lattice().isHex())
            legs = cornersBetween(graph, {}, span);
        if (stepCount(legs[0]) < stepCount(legs[1]))
            std::swap(legs[0], legs[1]);
        if (legs[1] == Cell{})
            return std::nullopt;
        const Layout& layout = graph.layout();
        return SlantedLine{.first = layout.idOf(from),
                           .last = layout.idOf(to),
                           .columns = stepCount(legs[0]),
                           .rows = stepCount(legs[1]),
                           .along = directionIndex(legs[0]),
                           .aside = directionIndex(legs[1]),
                           .toNextColumn = layout.neighbour(0, directionIndex(legs[0])),
                           .toNextRow = layout.neighbour(0, directionIndex(legs[1]))};
    }

    CellId first;
    CellId last;
    int columns;
    int rows;
    unsigned along; ///< The direction of a step to the next column.
    unsigned aside; ///< To the next row.
    CellId toNextColumn;
    CellId toNextRow;
};

/// Whether the graph's moves show where a body may be anywhere between four centres.
bool movesShowRoom(const GraphView& view) {
    const Graph& graph = view.graph();
    return graph.cornerRule() == Corners::Never &&
           (graph.moveRule() == Moves::Eight || graph.lattice().isHex()) && view.world().exits.empty() &&
           !view.blocksAny();
}

/// Whether `hasRoom(id)` holds for the first of each four centres that the line passes between.
template <class HasRoom> bool hasRoomAlong(const SlantedLine& line, const HasRoom& hasRoom) {
    // `rise` is how far the line is past the centres of the row, in parts of which a row has `columns`.
    int rise = 0;
    for (CellId id = line.first; id != line.last; id += line.toNextColumn) {
        rise += line.rows;
        if (!hasRoom(id) || !hasRoom(rise > line.columns ? id + line.toNextRow : id))
            return false;
        const bool passesRow = rise >= line.columns;
        id += passesRow ? line.toNextRow : 0;
        rise -= passesRow ? line.columns : 0;
    }
    return true;
}

bool hasRoomAlong(const Graph& graph, const SlantedLine& line) {
    const Cell along = kSteps[line.along];
    const Cell aside = kSteps[line.aside];
    if (!graph.lattice().isHex()) {
        const unsigned diagonal = 1U << directionIndex(along + aside);
        return hasRoomAlong(line, [&](CellId id) { return (graph.moves(id) & diagonal) != 0; });
    }
    // Four hexagons have five sides in common.
    const unsigned ofMiddle = 1U << line.aside | 1U << directionIndex(aside - along);
    return hasRoomAlong(line, [&](CellId id) {
        return (~graph.moves(id) & (1U << line.along | 1U << line.aside)) == 0 &&
               (~graph.moves(id + line.toNextColumn) & ofMiddle) == 0 &&
               (graph.moves(id + line.toNextRow) >> line.along & 1) != 0;
    });
}

/// The mean cost of the squares under the line, or infinity as soon as that must be more than `limit`.
double meanOverSquares(const Graph& graph, const SlantedLine& line, double limit) {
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

/// The cost of a line that the agent can follow, or infinity as soon as that must be more than `limit`.
HWY_FLATTEN double costOfClearLine(const Graph& graph, Cell from, Cell to, double limit) {
    const Layout& layout = graph.layout();
    double least = graph.minCost() * graph.lattice().lineLength(to - from);
    graph.lattice().traceLine(
        from, to, Corners::Always, [&](Cell) { return least <= limit; }, [](Edge) { return false; },
        [&](Cell cell, double length) {
            const CellId id = chargedCell(graph, layout.idOf(cell), layout.idOf(from), layout.idOf(to));
            least += length * (graph.cost(id) - graph.minCost());
        });
    return least <= limit ? least : kImpassable;
}

} // namespace

bool canFollowLine(const GraphView& view, Cell from, Cell to) {
    if (const auto line = SlantedLine::between(view.graph(), from, to); line && movesShowRoom(view))
        return hasRoomAlong(view.graph(), *line);
    return traceLine(view, from, to, [](CellId, double) {});
}

double lineCostUpTo(const GraphView& view, Cell from, Cell to, double limit) {
    const Graph& graph = view.graph();
    const std::optional<SlantedLine> line = SlantedLine::between(graph, from, to);
    if (line && !graph.lattice().isHex()) {
        const double length = graph.lattice().lineLength(to - from);
        const double cost = length * meanOverSquares(graph, *line, limit / length);
        if (cost == kImpassable)
            return cost;
        if (movesShowRoom(view))
            return hasRoomAlong(graph, *line) ? cost : kImpassable;
    } else if (line && movesShowRoom(view)) {
        return hasRoomAlong(graph, *line) ? costOfClearLine(graph, from, to, limit) : kImpassable;
    }
    const double cost = lineCost(view, from, to);
    return cost <= limit ? cost : kImpassable;
}

} // namespace navlib::detail
