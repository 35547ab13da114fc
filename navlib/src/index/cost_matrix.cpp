#include "index/cost_matrix.h"

namespace navlib::detail {

void CostMatrix::fill(const Index& index, std::span<const Cell> starts, std::span<const Cell> goals,
                      std::span<double> costs) {
    constexpr std::size_t kGoalsAtOnce = 256; // Bounds the memory: a climb takes some 10 KB.
    const Graph& graph = index.graph();
    std::ranges::fill(costs, kImpassable);
    for (std::size_t first = 0; first < goals.size(); first += kGoalsAtOnce) {
        const auto batch = goals.subspan(first, std::min(kGoalsAtOnce, goals.size() - first));
        backward_.resize(std::max(backward_.size(), batch.size()));
        for (std::size_t i = 0; i < batch.size(); ++i) {
            if (graph.fits(batch[i]))
                backward_[i].reachRoot(index, batch.subspan(i, 1), Way::Backward, search_);
        }
        for (std::size_t row = 0; row < starts.size(); ++row) {
            if (!graph.fits(starts[row]))
                continue;
            forward_.reachRoot(index, starts.subspan(row, 1), Way::Forward, search_);
            for (std::size_t i = 0; i < batch.size(); ++i) {
                if (graph.fits(batch[i]))
                    costs[row * goals.size() + first + i] = costBetween(index, forward_, backward_[i]);
            }
        }
    }
}

double CostMatrix::costBetween(const Index& index, const Climb& forward, const Climb& backward) {
    double best = kImpassable;
    for (std::size_t depth = 0; depth <= std::min(forward.level(), backward.level()); ++depth) {
        const Climb::Level& ours = forward.at(forward.level() - depth);
        const Climb::Level& theirs = backward.at(backward.level() - depth);
        if (ours.domain != theirs.domain)
            break;
        best = std::min(best, ours.domain->hasRows()
                                  ? leastSum(ours.costs, theirs.costs, ours.domain->ownCount)
                                  : search_.find(index, *ours.domain, forward.cell(), backward.cell()));
    }
    return best;
}

} // namespace navlib::detail
