#pragma once

#include "index/climb.h"

namespace navlib::detail {

/// Each cell's exact cost to the nearest of some goals, worked out from the root down and only for
/// the parts that are asked about. It ignores turns and blocked cells, so it is a very good
/// heuristic for the searches that have those. It also serves many ends that lie close together.
class GoalCosts {
public:
    /// The index is full, and stays as it is while `at` is used. The agent fits at the goals.
    /// Backward, the costs are from the goals instead.
    void begin(const Index& index, std::span<const Cell> goals, Way way = Way::Forward);

    /// The agent fits at the cell.
    float at(CellId id) {
        if (const std::uint32_t part = index_->dissection().ownerIdOf(id); states_[part].solvedIn != round_)
            solve(*index_->dissection().ownerOf(index_->graph().layout().cellOf(id)));
        return costs_[id];
    }

private:
    struct PartState {
        std::uint64_t seededIn = 0;
        std::uint64_t solvedIn = 0;
    };

    float& costAt(Spot spot) { return costs_[index_->graph().layout().idOf(cellAt(spot))]; }
    void seed(const Part& part);
    void solve(const Part& part);
    void solveSeparator(const Part& part);
    void solveLeaf(const Part& leaf);

    const Index* index_ = nullptr;
    Way way_ = Way::Forward;
    std::uint64_t round_ = 0;
    std::vector<PartState> states_; ///< By part id.
    TableMemory memory_;
    float* costs_ = nullptr; ///< By cell; valid in the parts seeded this round.
    std::vector<float> front_;
    Climb climb_;
    PartSearch search_;
};

} // namespace navlib::detail
