#pragma once

#include "graph/cell_set.h"
#include "graph/graph.h"

#include <optional>

namespace navlib::detail {

/// A graph as one query sees it: less the cells that are blocked for that query alone.
class GraphView {
public:
    explicit GraphView(const Graph& graph) : graph_(&graph), excluded_(graph.layout()) {}

    /// Looks at another revision of the graph from now on.
    void bind(const Graph& graph) { graph_ = &graph; }

    const Graph& graph() const { return *graph_; }
    const SharedWorld& world() const { return graph_->world(); }
    const Layout& layout() const { return graph_->layout(); }

    /// Replaces the blocked cells, which lie inside the grid. Those that an agent at `start` covers are
    /// left out, so that one list of all units serves each of them.
    void block(std::span<const Cell> cells, std::optional<Cell> start = {}) {
        excluded_.clear();
        for (const Cell cell : cells) {
            if (start && graph_->covers(*start, cell))
                continue;
            forEachCell(graph_->positionsCovering(Rect::of(cell)).intersected(layout().bounds()),
                        [&](Cell position) {
                            if (graph_->covers(position, cell))
                                excluded_.add(layout().idOf(position));
                        });
        }
    }

    bool blocksAny() const { return !excluded_.empty(); }
    bool fits(CellId id) const { return graph_->fits(id) && !excluded_.contains(id); }
    bool fits(Cell cell) const { return layout().contains(cell) && fits(layout().idOf(cell)); }

    DirectionMask moves(CellId id, Way way = Way::Forward) const {
        const DirectionMask moves = graph_->moves(id, way);
        return blocksAny() ? moves & graph_->movesAmong(id, fittingAround(id)) : moves;
    }

    /// Whether `moves` has this one.
    bool canMove(CellId id, unsigned direction) const {
        if ((graph_->moves(id) >> direction & 1) == 0)
            return false;
        // Only the cell ahead and those beside a diagonal can bar it.
        const auto isBlocked = [&](unsigned d) {
            return excluded_.contains(layout().neighbour(id, d % kDirectionCount));
        };
        const bool mayBeBarred =
            isBlocked(direction) ||
            (direction % 2 == 1 && (isBlocked(direction - 1) || isBlocked(direction + 1)));
        return !mayBeBarred || (moves(id) >> direction & 1) != 0;
    }

    /// Calls `visit(link)` for each link that can be taken from the cell.
    template <class Visit> void forEachLink(CellId id, Way way, const Visit& visit) const {
        for (const LinkEdge& link : graph_->linksAt(id, way)) {
            if (fits(link.there))
                visit(link);
        }
    }

    /// Calls `visit(cell, cost)` for each move and link.
    template <class Visit> void forEachEdge(CellId id, Way way, const Visit& visit) const {
        forEachDirection(moves(id, way), [&](unsigned d) {
            const CellId next = layout().neighbour(id, d);
            visit(next, graph_->edgeCost(id, next, d, way));
        });
        if (graph_->hasLinks(id)) [[unlikely]]
            forEachLink(id, way, [&](const LinkEdge& link) { visit(link.there, link.cost); });
    }

private:
    unsigned fittingAround(CellId id) const {
        const Cell cell = layout().cellOf(id);
        unsigned fitting = 0;
        for (unsigned d = 0; d < kDirectionCount; ++d)
            fitting |= static_cast<unsigned>(fits(cell + kSteps[d])) << d;
        return fitting;
    }

    const Graph* graph_;
    CellSet excluded_; ///< The positions from which the agent would cover a blocked cell.
};

} // namespace navlib::detail
