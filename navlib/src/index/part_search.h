#pragma once

#include "graph/graph_view.h"
#include "index/index.h"
#include "navlib/search/search.h"

namespace navlib::detail {

/// A* confined to one part, for what no table holds: ways within a leaf, and within the parts whose
/// tables the budget left out. It may start and end on the boundary, but passes only the part's cells.
class PartSearch {
public:
    /// The cost of the cheapest way, or infinity. `way()` then gives its cells.
    double find(const Index& index, const Part& part, Cell from, Cell to) {
        Problem problem{index, part, Way::Forward, idOf(index, from), to};
        return search_.find(problem, problem.start) == SearchStatus::Found ? search_.cost() : kImpassable;
    }

    std::span<const CellId> way() {
        search_.path(cells_);
        return cells_;
    }

    /// Fills `costs`, by place in the part's front, for its boundary.
    void spread(const Index& index, const Part& part, Cell from, Way way, float* costs) {
        Problem problem{index, part, way, idOf(index, from), std::nullopt};
        search_.reset(Strategy::dijkstra(),
                      {.bucketWidth = index.graph().minCost() * index.graph().length(0), .sorted = false});
        search_.addStart(problem, problem.start);
        search_.run(problem);
        for (std::size_t place = part.ownCount; place < part.front.size(); ++place) {
            const NodeId node = search_.nodes().touch(idOf(index, cellAt(part.front[place])));
            costs[place] = static_cast<float>(search_.nodes()[node].g);
        }
    }

private:
    struct Problem {
        const Index& index;
        const Part& part;
        Way way;
        CellId start;
        std::optional<Cell> goal;
        GraphView view{index.graph()};

        /// True of cells joined to the part exactly if they are in it.
        bool isDeep(CellId id) const {
            return index.dissection().ownerOf(view.layout().cellOf(id))->depth >= part.depth;
        }

        template <class Visit> void neighbours(CellId id, const Visit& visit) const {
            if (isDeep(id))
                return view.forEachEdge(id, way, visit);
            if (id != start)
                return;
            view.forEachEdge(id, way, [&](CellId next, double cost) {
                const Part* owner = index.dissection().ownerOf(view.layout().cellOf(next));
                while (owner->depth > part.depth)
                    owner = owner->parent;
                if (owner == &part)
                    visit(next, cost);
            });
        }

        double heuristic(CellId id) const {
            return goal ? index.leastCost(view.layout().cellOf(id), *goal) : 0;
        }

        bool isGoal(CellId id) const { return view.layout().cellOf(id) == goal; }
    };

    static CellId idOf(const Index& index, Cell cell) { return index.graph().layout().idOf(cell); }

    Search<CellId> search_;
    std::vector<CellId> cells_;
};

} // namespace navlib::detail
