#pragma once

#include "graph/graph_view.h"

namespace navlib::detail {

/// Some way from each start to a goal, whatever it costs: a breadth-first search back from the goals.
class WaysToGoals {
public:
    void find(const GraphView& view, std::span<const CellId> starts, std::span<const CellId> goals) {
        next_.assign(view.layout().size(), kNone);
        queue_.clear();
        const auto reach = [&](CellId id, CellId next) {
            if (next_[id] == kNone) {
                queue_.push_back(id);
                next_[id] = next;
            }
        };
        for (const CellId goal : goals) {
            if (view.fits(goal))
                reach(goal, goal);
        }
        std::size_t done = 0;
        for (const CellId start : starts) {
            while (!exists(start) && done < queue_.size()) {
                const CellId id = queue_[done++];
                view.forEachEdge(id, Way::Backward, [&](CellId before, double) { reach(before, id); });
            }
        }
    }

    bool exists(CellId start) const { return next_[start] != kNone; }
    /// A goal is its own next.
    CellId next(CellId id) const { return next_[id]; }

private:
    static constexpr CellId kNone = ~CellId{0};

    std::vector<CellId> next_; ///< By cell.
    std::vector<CellId> queue_;
};

} // namespace navlib::detail
