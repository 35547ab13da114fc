#include "search/cost_finder.h"

#include "search/flood.h"

namespace navlib::detail {

void CostFinder::fill(std::span<const Cell> starts, std::span<const Cell> goals, std::span<double> costs) {
    if (baked_.index && baked_.graph.turnCost() == 0)
        return matrix_.fill(*baked_.index, starts, goals, costs);
    for (std::size_t row = 0; row < starts.size(); ++row) {
        if (goals.size() == 1)
            costs[row] = finder_.findCost(starts[row], goals[0]);
        else
            floodRow(starts[row], goals, costs.subspan(row * goals.size(), goals.size()));
    }
}

void CostFinder::floodRow(Cell start, std::span<const Cell> goals, std::span<double> row) {
    const Graph& graph = baked_.graph;
    std::ranges::fill(row, kUnreachable);
    columns_.clear();
    for (std::size_t column = 0; column < goals.size(); ++column) {
        if (baked_.mayReach(start, goals[column]))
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
