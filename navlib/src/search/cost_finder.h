#pragma once

#include "index/cost_matrix.h"
#include "search/path_finder.h"

namespace navlib::detail {

/// Fills tables of costs, by the quickest means that the profile has.
class CostFinder {
public:
    CostFinder(GridSearch& search, PathFinder& finder) : search_(search), finder_(finder) {}

    /// A row for each start. The view blocks nothing.
    void fill(std::span<const Cell> starts, std::span<const Cell> goals, std::span<double> costs);

private:
    /// Searches for each goal in turn. False as soon as one flood looks quicker.
    bool searchRow(Cell start, std::span<const Cell> goals, std::span<double> row);
    void floodRow(Cell start, std::span<const Cell> goals, std::span<double> row);

    GridSearch& search_;
    PathFinder& finder_;
    CostMatrix matrix_;
    Path path_;
    std::vector<std::pair<CellId, std::size_t>> columns_; ///< Of the goals that may be reachable; sorted.
};

} // namespace navlib::detail
