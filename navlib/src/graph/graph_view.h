#pragma once

#include "graph/cell_set.h"
#include "graph/graph.h"

#include <optional>

namespace navlib::detail {

/// A graph as one query sees it: less the cells that are blocked and the doors that are shut for it alone.
class GraphView {
public:
    explicit GraphView(const Graph& graph)
        : graph_(&graph),
          excluded_(graph.layout()),
          walled_(graph.layout()),
          nearFences_(graph.layout()),
          own_(graph.layout()) {}

    /// Looks at another revision of the graph from now on.
    void bind(const Graph& graph) { graph_ = &graph; }

    const Graph& graph() const { return *graph_; }
    const SharedWorld& world() const { return graph_->world(); }
    const Layout& layout() const { return graph_->layout(); }

    /// Replaces all that was blocked or shut. Cells outside the grid are left out. So are those that an agent
    /// at one of `starts` covers, so that one list of all units serves each of them.
    void block(std::span<const Cell> cells, std::span<const Cell> starts = {}, bool cutsPast = false) {
        cutsPast_ = cutsPast;
        if (blocksAny_ || !cells.empty())
            replaceBlocked(cells, starts);
    }
    /// Shuts a door that is open in the graph. Wall costs stay as they are.
    void shut(const Door& door);

    bool blocksAny() const { return blocksAny_; }
    bool fits(CellId id) const { return graph_->fits(id) && !excluded_.contains(id); }
    bool fits(Cell cell) const { return layout().contains(cell) && fits(layout().idOf(cell)); }

    DirectionMask moves(CellId id, Way way = Way::Forward) const {
        const DirectionMask moves = graph_->moves(id, way);
        return blocksAny() && isNearAny(id) ? movesLeft(id, moves) : moves;
    }

    /// As `Graph::isBarred`.
    bool isBarred(Edge move) const {
        return graph_->isBarred(move) || (!fences_.empty() && crossesFence(move));
    }

    /// Whether `moves` has this one.
    bool canMove(CellId id, unsigned direction) const { return (moves(id) >> direction & 1) != 0; }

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
    void replaceBlocked(std::span<const Cell> cells, std::span<const Cell> starts);
    /// Calls `visit(id)` for each position from which the agent covers the cell.
    template <class Visit> void forEachCovering(Cell cell, const Visit& visit) const;
    bool isNearAny(CellId id) const { return excluded_.mayTouch(id) || nearFences_.contains(id); }
    /// Those of the graph's moves at the cell that the view leaves.
    DirectionMask movesLeft(CellId id, unsigned moves) const;
    bool crossesFence(Edge move) const;

    const Graph* graph_;
    bool blocksAny_ = false;
    bool cutsPast_ = false;
    CellSet excluded_; ///< The positions from which the agent would cover a blocked cell or a shut door.
    CellSet walled_;   ///< With `cutsPast_`, those of them that bar a diagonal: the doors'.
    std::vector<std::pair<CellId, Direction>> fences_; ///< The edges of shut doors, by both names; sorted.
    CellSet nearFences_;                               ///< Holds each position with a move that they may bar.
    CellSet own_;                                      ///< Scratch: what the agent covers at its starts.
};

} // namespace navlib::detail
