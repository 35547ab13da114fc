#pragma once

#include "index/label.h"

namespace navlib::detail {

/// Each cell's exact cost to the nearest of some goals in an index's graph, worked out from the root down
/// and only for the subdomains that are asked about. It knows nothing of turns, blocked cells and newer
/// walls, so it is a very good heuristic for the searches that have those. It also serves many ends that lie
/// close together.
class GoalCosts {
public:
    /// The index outlives the other calls. Backward, the costs are from the goals instead.
    void begin(const Index& index, Way way);
    /// Adds goals from which the rest costs `rest`, with their label for the other way. That may include
    /// cells that the index lacks.
    void add(std::span<const Cell> goals, const Label& label, float rest = 0);

    /// The cell is a goal, or the index has it.
    float at(CellId id) {
        if (const SubdomainId domain = index_->dissection().ownerIdOf(id); states_[domain].solvedIn != round_)
            solve(index_->dissection().domain(domain));
        return costs_[id];
    }

    /// The same or, if that is plainly no less than `bound`, infinity. It spares most of the work.
    double below(CellId id, double bound);

private:
    struct SubdomainState {
        std::uint64_t seededIn = 0;
        std::uint64_t solvedIn = 0;
        std::uint64_t boundedIn = 0;
        float least = 0; ///< None of its cells costs less.
    };

    /// A cell of a leaf, with its moves by direction. A missing one stays on the cell.
    struct LeafCell {
        CellId id;
        std::array<CellId, kDirectionCount> next;
        std::array<float, kDirectionCount> costs;
    };

    float& costAt(CellKey key) { return costs_[index_->graph().layout().idOf(cellAt(key))]; }
    void seed(const Subdomain& domain);
    /// Solves its ancestors, unless one of them is no less than `bound`.
    bool mayBeBelow(const Subdomain& domain, double bound);
    void solve(const Subdomain& domain);
    void solveSeparator(const Subdomain& domain);
    void solveLeaf(const Subdomain& leaf);

    const Index* index_ = nullptr;
    Way way_ = Way::Forward;
    std::uint64_t round_ = 0;
    std::vector<SubdomainState> states_; ///< By subdomain id.
    TableMemory memory_;
    float* costs_ = nullptr; ///< By cell; valid in the subdomains seeded this round.
    std::vector<float> front_;
    std::vector<LeafCell> leafCells_;
    SubdomainSearch search_;
};

} // namespace navlib::detail
