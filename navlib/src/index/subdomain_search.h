#pragma once

#include "graph/graph_view.h"
#include "index/index.h"
#include "index/row_kernels.h"
#include "navlib/search/search.h"

namespace navlib::detail {

/// A* confined to one subdomain, for what no table holds: ways within a leaf, and within the subdomains whose
/// tables the budget left out. It may start and end on the boundary, but passes only the subdomain's cells.
/// An open subdomain takes no search.
class SubdomainSearch {
public:
    /// The cost of the cheapest way, or infinity.
    double find(const Index& index, const Subdomain& domain, Cell from, Cell to) {
        if (domain.isOpen())
            return domain.evenCost * index.graph().openLength(from, to);
        Problem problem{index, domain, Way::Forward, idOf(index, from), to};
        return search_.find(problem, problem.start) == SearchStatus::Found ? search_.cost() : kImpassable;
    }

    /// The cells of the way that `find` has just found, in a subdomain that is not open.
    std::span<const CellId> way() {
        search_.path(cells_);
        return cells_;
    }

    /// Fills `costs`, by slot in the subdomain's front, for its boundary. The subdomain holds the cells.
    /// The costs are infinite until then, and there is room for a vector after them.
    void spread(const Index& index, const Subdomain& domain, std::span<const Cell> from, Way way,
                float* costs) {
        if (domain.isOpen()) {
            const StepCosts steps(index.graph(), domain.evenCost);
            for (const Cell cell : from)
                lowerToOpenCosts(steps, keyOf(cell), domain.boundary(), costs + domain.ownCount);
            return;
        }
        Problem problem{index, domain, way, idOf(index, from[0]), std::nullopt};
        resetForFlood(index);
        for (const Cell cell : from)
            search_.addStart(problem, idOf(index, cell));
        search_.run(problem);
        for (std::size_t slot = domain.ownCount; slot < domain.front.size(); ++slot) {
            const NodeId node = search_.nodes().touch(idOf(index, cellAt(domain.front[slot])));
            costs[slot] = static_cast<float>(search_.nodes()[node].g);
        }
    }

    /// Lowers `costs`, by cell, for the subdomain's cells: to the cheapest way to any of them or of its
    /// boundary, with that cell's cost added. Backward, the ways are from those.
    void lower(const Index& index, const Subdomain& domain, Way way, float* costs) {
        if (domain.isOpen())
            return lowerAcrossOpenBox(index.graph(), domain, costs);
        Problem problem{index, domain, opposite(way), kNoNode, std::nullopt};
        resetForFlood(index);
        forEachSubdomain(domain, [&](const Subdomain& each) {
            for (const CellKey key : each.own()) {
                const CellId id = idOf(index, cellAt(key));
                double cost = costs[id];
                problem.view.forEachEdge(
                    id, way, [&](CellId next, double edge) { cost = std::min(cost, edge + costs[next]); });
                search_.addStart(problem, id, cost);
            }
            return true;
        });
        while (search_.run(problem, 1) == SearchStatus::OutOfBudget) {
            if (const CellId id = search_.nodes().state(search_.last()); problem.isDeep(id))
                costs[id] = static_cast<float>(search_.cost());
        }
    }

private:
    void resetForFlood(const Index& index) {
        search_.reset(Strategy::dijkstra(),
                      {.bucketWidth = index.graph().minCost() * index.graph().length(0), .sorted = false});
    }

    struct Problem {
        const Index& index;
        const Subdomain& domain;
        Way way;
        CellId start;
        std::optional<Cell> goal;
        GraphView view{index.graph()};

        /// True of cells joined to the subdomain exactly if they are in it.
        bool isDeep(CellId id) const {
            return index.dissection().ownerOf(view.layout().cellOf(id))->depth >= domain.depth;
        }

        template <class Visit> void neighbours(CellId id, const Visit& visit) const {
            if (isDeep(id))
                return view.forEachEdge(id, way, visit);
            if (id != start)
                return;
            view.forEachEdge(id, way, [&](CellId next, double cost) {
                const Subdomain* owner = index.dissection().ownerOf(view.layout().cellOf(next));
                while (owner->depth > domain.depth)
                    owner = index.dissection().parentOf(*owner);
                if (owner == &domain)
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
