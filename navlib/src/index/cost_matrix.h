#pragma once

#include "index/climb.h"

namespace navlib::detail {

/// Finds the costs between many starts and many goals. Each end climbs to the root once, and a pair
/// then costs only a few vector sums.
class CostMatrix {
public:
    /// Fills a row for each start. The cells lie inside the grid.
    void fill(const Index& index, std::span<const Cell> starts, std::span<const Cell> goals,
              std::span<double> costs);

private:
    double costBetween(const Index& index, const Climb& forward, const Climb& backward);

    Climb forward_;
    std::vector<Climb> backward_;
    SubdomainSearch search_;
};

} // namespace navlib::detail
