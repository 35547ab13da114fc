#pragma once

#include "search/ways_to_goals.h"

namespace navlib::detail {

/// Finds the cells that would cut a start off from every goal if one became a wall. It takes the plane's
/// cells.
class MustPassFinder {
public:
    explicit MustPassFinder(const Graph& graph)
        : view_(graph),
          goals_(graph.layout()),
          listed_(graph.layout()),
          tried_(graph.layout()),
          found_(graph.layout()) {}

    /// The agent fits at the starts and the goals, which may be among the answer. That lasts until the next
    /// call.
    std::span<const CellId> find(const Graph& graph, std::span<const CellId> starts,
                                 std::span<const CellId> goals);

private:
    struct CellState {
        std::uint32_t step = 0;     ///< Its number along the way, from 1; 0 off the way.
        std::uint32_t safeFrom = 0; ///< No suspect from this one on takes an edge from it.
        bool isReached = false;
    };

    void listSuspects(CellId start);
    void addSuspects(Cell position, std::uint32_t rejoin);
    void trySuspects(CellId start);
    void spread(std::uint32_t suspect);
    bool hasWayRound(std::uint32_t suspect, std::uint32_t rejoin);

    GraphView view_;
    WaysToGoals ways_;
    CellSet goals_;
    CellSet listed_; ///< The suspects, in the order in which the way meets them.
    CellSet tried_;
    CellSet found_;
    std::vector<std::uint32_t>
        rejoins_;                   ///< By cell, for suspects: the step from which the way is clear of it.
    std::vector<CellState> states_; ///< By cell.
    std::vector<CellId> safe_;      ///< Reached, and to be spread from.
    std::vector<std::pair<std::uint32_t, CellId>>
        frontier_;               ///< Reached but not yet safe; a heap by `safeFrom`.
    std::uint32_t furthest_ = 0; ///< The last step of the way that is reached and safe.
};

} // namespace navlib::detail
