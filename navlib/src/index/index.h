#pragma once

#include "index/dissection.h"
#include "index/table_memory.h"
#include "index/tables.h"
#include "navlib/nav_map.h"

namespace navlib::detail {

class PartFiller;

/// A dissection with tables of costs, from which any cheapest path follows without a search.
/// docs/index.md explains the method.
class Index {
public:
    struct Options {
        std::size_t budget = 0; ///< In bytes.
        bool expectUpdates = false;
        const Index* twin = nullptr; ///< One whose graph has the same edges. Its dissection is copied.
    };

    /// Dissects the graph, and chooses the tables that fit the budget. Null if none do, or if the
    /// crew is cancelled. The graph outlives the index.
    static std::unique_ptr<Index> plan(const Graph& graph, const Options& options, Crew& crew);

    /// Computes the tables of a planned index. If the crew is cancelled, it is fit only to be destroyed.
    void fill(Crew& crew);

    /// Catches up with the graph. False if it has outgrown its budget, and is fit only to be destroyed.
    bool update(std::span<const CellId> changed, Crew& crew);

    const Graph& graph() const { return graph_; }
    const Dissection& dissection() const { return dissection_; }
    /// No path costs less than this for each unit of its straight-line length, links included.
    double leastCostPerLength() const { return leastCostPerLength_; }

    /// No path between the two costs less.
    double leastCost(Cell from, Cell to) const { return leastCostPerLength_ * graph_.openLength(to - from); }

    IndexKind kind() const { return searchedCells_ == 0 ? IndexKind::Full : IndexKind::Reduced; }
    std::size_t byteCount() const {
        return Dissection::ownerBytes(graph_) + plannedMemory_ + dissection_.root().heapBytes;
    }

    Index(const Graph& graph, const Options& options, Crew& crew)
        : graph_(graph),
          dissection_(options.twin != nullptr ? Dissection(graph, options.twin->dissection_, crew)
                                              : Dissection(graph, options.budget, crew)),
          budget_(options.budget) {}

private:
    static constexpr std::size_t kKeepNothing = ~std::size_t{0};

    bool hasTables(const Part& part) const;
    bool keepsCrossings(const Part& part) const;
    std::size_t measure(Part& part, bool all);
    void chooseWhatToKeep();
    const Crossings& crossingsOf(Part& part, Crossings& spare, PartFiller& filler, Crew& crew);
    void fillDirty(Crew& crew);

    const Graph& graph_;
    Dissection dissection_;
    std::size_t budget_;
    std::size_t searchedCells_ = 0;        ///< Parts up to this size have no tables, and queries search them.
    std::size_t keptAbove_ = kKeepNothing; ///< The children of larger parts keep their crossings.
    bool updating_ = false;
    std::size_t plannedMemory_ = 0;
    TableMemory memory_; ///< Holds the tables as first baked.
    double leastCostPerLength_ = 0;
};

} // namespace navlib::detail
