#pragma once

#include "graph/graph.h"

#include <optional>

namespace navlib::detail {

/// A graph as one query sees it: less the cells that are blocked for that query alone.
class GraphView {
public:
    explicit GraphView(const Graph& graph) : graph_(&graph) {}

    const Graph& graph() const { return *graph_; }
    const Layout& layout() const { return graph_->layout(); }

    /// Replaces the blocked cells, which lie inside the grid. Those that an agent at `start` covers are
    /// left out, so that one list of all units serves each of them.
    void block(std::span<const Cell> cells, std::optional<Cell> start = {}) {
        for (const CellId id : excludedIds_)
            excluded_[id] = false;
        excludedIds_.clear();
        if (!cells.empty())
            excluded_.resize(layout().size());
        for (const Cell cell : cells) {
            const Rect positions = graph_->positionsCovering(Rect::of(cell));
            if (start && positions.contains(*start))
                continue;
            forEachCell(positions.intersected(layout().bounds()), [&](Cell position) {
                excludedIds_.push_back(layout().idOf(position));
                excluded_[excludedIds_.back()] = true;
            });
        }
    }

    bool blocksAny() const { return !excludedIds_.empty(); }
    bool fits(CellId id) const { return graph_->fits(id) && !(blocksAny() && excluded_[id]); }
    bool fits(Cell cell) const { return layout().contains(cell) && fits(layout().idOf(cell)); }

    DirectionMask moves(CellId id, Way way = Way::Forward) const {
        const DirectionMask moves = graph_->moves(id, way);
        return blocksAny() ? moves & graph_->movesAmong(fittingAround(id)) : moves;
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
            visit(next, graph_->moveCost(id, next, d));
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
    std::vector<bool> excluded_;
    std::vector<CellId> excludedIds_;
};

} // namespace navlib::detail
