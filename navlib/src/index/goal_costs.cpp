#include "index/goal_costs.h"

namespace navlib::detail {

void GoalCosts::begin(const Index& index, std::span<const Cell> goals, Way way) {
    index_ = &index;
    way_ = way;
    ++round_;
    states_.resize(index.dissection().idCount());
    costs_ = memory_.reuseFor<float>(index.graph().layout().size());
    for (const Cell goal : goals) {
        climb_.reachRoot(index, goal, way == Way::Forward ? Way::Backward : Way::Forward, search_);
        for (std::size_t level = 0; level <= climb_.level(); ++level) {
            const Part& part = *climb_.at(level).part;
            seed(part);
            for (std::size_t place = 0; place < part.ownCount && part.hasRows(); ++place)
                costAt(part.front[place]) =
                    std::min(costAt(part.front[place]), climb_.at(level).costs[place]);
        }
        costAt(spotOf(goal)) = 0;
    }
}

void GoalCosts::seed(const Part& part) {
    if (std::exchange(states_[part.id].seededIn, round_) == round_)
        return;
    for (const Spot spot : part.own())
        costAt(spot) = kInfinity;
}

void GoalCosts::solve(const Part& part) {
    if (std::exchange(states_[part.id].solvedIn, round_) == round_)
        return;
    if (part.parent != nullptr)
        solve(*part.parent);
    seed(part);
    if (part.isLeaf())
        solveLeaf(part);
    else
        solveSeparator(part);
}

// A cheapest way either goes down at once, which the seeds hold, or first to a later place.
void GoalCosts::solveSeparator(const Part& part) {
    const std::size_t size = part.front.size();
    front_.resize(size + kLanes);
    std::ranges::transform(part.front, front_.begin(), [this](Spot spot) { return costAt(spot); });
    const float* rows = Tables(part).costs(way_);
    for (std::size_t own = part.ownCount; own-- > 0;) {
        const float onward = leastSum(rows + packedCount(size, own), &front_[own + 1], size - own - 1);
        costAt(part.front[own]) = front_[own] = std::min(front_[own], onward);
    }
}

void GoalCosts::solveLeaf(const Part& leaf) {
    const GraphView view(index_->graph());
    for (bool downward = true, anyFell = true; std::exchange(anyFell, false); downward = !downward) {
        for (std::size_t i = 0; i < leaf.ownCount; ++i) {
            const CellId id = view.layout().idOf(cellAt(leaf.front[downward ? i : leaf.ownCount - 1 - i]));
            double best = costs_[id];
            view.forEachEdge(id, way_,
                             [&](CellId next, double cost) { best = std::min(best, cost + costs_[next]); });
            anyFell |= static_cast<float>(best) < costs_[id];
            costs_[id] = static_cast<float>(best);
        }
    }
}

} // namespace navlib::detail
