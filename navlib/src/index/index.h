#pragma once

#include "index/dissection.h"
#include "index/open_box.h"
#include "index/table_arena.h"
#include "index/tables.h"

namespace navlib::detail {

/// No path costs less than this for each unit of its straight-line length, links included.
double leastCostPerLength(const Graph& graph);

/// A dissection with tables of costs, from which any cheapest path of its graph follows without a search.
/// It never changes: `IndexBuilder` makes the next revision, which shares what is equal. docs/index.md
/// explains the method.
class Index {
public:
    explicit Index(std::shared_ptr<const Graph> graph) : dissection_(std::move(graph)) {}

    const Graph& graph() const { return dissection_.graph(); }
    const Dissection& dissection() const { return dissection_; }

    /// No other index of this process has the same, and none has 0.
    std::uint64_t serial() const { return serial_; }
    double leastCostPerLength() const { return leastCostPerLength_; }
    const StepCosts& leastSteps() const { return leastSteps_; }
    /// No path between the two costs less.
    double leastCost(Cell from, Cell to) const { return leastCostPerLength_ * graph().openLength(from, to); }

    IndexKind kind() const { return searchedCells_ == 0 ? IndexKind::Full : IndexKind::Reduced; }
    /// What the budget counts. It is the same on every peer.
    std::size_t byteCount() const { return dissection_.ownerBytes() + dissection_.root().totals.bytes; }
    /// Gaps between its tables.
    std::size_t spareBytes() const { return arena_ ? arena_->spareBytes() : 0; }

private:
    friend class IndexBuilder;

    Dissection dissection_;
    std::shared_ptr<TableArena> arena_;
    std::size_t searchedCells_ = 0;  ///< Subdomains up to this size have no tables, and queries search them.
    std::size_t costedBoundary_ = 0; ///< Leaves store costs if their boundary has at most so many cells.
    /// Some children of larger subdomains keep their cliques. Not set until updates are expected.
    std::optional<std::size_t> keptAbove_;
    double leastCostPerLength_ = 0;
    StepCosts leastSteps_;
    std::uint64_t serial_ = 0;
};

} // namespace navlib::detail
