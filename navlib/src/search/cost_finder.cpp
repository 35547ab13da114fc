#include "search/cost_finder.h"

#include "search/flood.h"

namespace navlib::detail {

void CostFinder::fill(std::span<const Cell> starts, std::span<const Cell> goals, std::span<double> costs) {
    const BakedProfile& baked = finder_.baked();
    if (baked.currentIndex() != nullptr && baked.graph->turnCost() == 0)
        return matrix_.fill(*baked.index, starts, goals, costs);
    for (std::size_t i = 0; i < starts.size(); ++i) {
        const std::span<double> row = costs.subspan(i * goals.size(), goals.size());
        if (goals.size() == 1 || (baked.index && baked.graph->turnCost() == 0))
            std::ranges::transform(goals, row.begin(),
                                   [&](Cell goal) { return finder_.findCost(starts[i], goal); });
        else if (!searchRow(starts[i], goals, row))
            floodRow(starts[i], goals, row);
    }
}

bool CostFinder::searchRow(Cell start, std::span<const Cell> goals, std::span<double> row) {
    constexpr std::uint64_t kSetUp = 50; // What starting a search takes, in expansions.
    const Graph& graph = *finder_.baked().graph;
    std::uint64_t farthest = 0;
    for (const Cell goal : goals)
        farthest = std::max(farthest, graph.mayReach(start, goal) ? squaredDistance(start, goal) : 0);
    const std::uint64_t floodSize = std::min<std::uint64_t>(3 * farthest, graph.layout().size()) *
                                    (graph.turnCost() > 0 ? kDirectionCount : 1);
    // The searches share half of that. Each may spend what the ones before it saved.
    const std::uint64_t share = floodSize / 2 / (goals.size() + 1);
    if (share <= kSetUp)
        return false;
    std::uint64_t budget = share;
    for (std::size_t column = 0; column < goals.size(); ++column) {
        budget += share - kSetUp;
        finder_.begin({.start = start, .goal = goals[column]});
        if (finder_.resume(budget, path_) == PathStatus::InProgress)
            return false;
        budget -= path_.expansions;
        row[column] = path_.hasPoints() ? path_.cost : kUnreachable;
    }
    return true;
}

void CostFinder::floodRow(Cell start, std::span<const Cell> goals, std::span<double> row) {
    const Graph& graph = *finder_.baked().graph;
    std::ranges::fill(row, kUnreachable);
    columns_.clear();
    for (std::size_t column = 0; column < goals.size(); ++column) {
        if (graph.mayReach(start, goals[column]))
            columns_.emplace_back(graph.layout().idOf(goals[column]), column);
    }
    if (columns_.empty())
        return;
    std::ranges::sort(columns_);
    std::size_t left = columns_.size();
    floodFrom(search_, start, std::nullopt, [&](Cell cell, double cost) {
        const CellId id = graph.layout().idOf(cell);
        auto goal = std::ranges::lower_bound(columns_, std::pair(id, std::size_t{0}));
        for (; goal != columns_.end() && goal->first == id; ++goal, --left)
            row[goal->second] = cost;
        return left > 0;
    });
}

} // namespace navlib::detail
