#pragma once

#include "graph/disjoint_sets.h"
#include "search/ways_to_goals.h"

#include <functional>

namespace navlib::detail {

/// Tells whether new walls would cut a start off from every goal. It takes the plane's cells.
class CutFinder {
public:
    explicit CutFinder(const Graph& graph) : view_(graph) {}

    /// The agent fits at the starts and the goals. `reachesGoal` answers for the map as it is.
    bool cutsOff(const Graph& graph, std::span<const CellId> starts, std::span<const CellId> goals,
                 std::span<const Cell> walls, const std::function<bool(CellId)>& reachesGoal);

private:
    /// Positions that moves still join both ways, grown from one that lost an edge.
    struct Group {
        std::uint32_t waiting = 1; ///< In the queue.
        bool isDirected = false;   ///< It has a link or a one-way move.
        bool hasGoal = false;

        bool isSealed() const { return waiting == 0 && !isDirected; }
    };

    void seedGroups(std::span<const Cell> walls);
    void growGroups();
    /// Null unless the position's group is shut in.
    Group* sealedGroupOf(CellId id);

    GraphView view_;
    std::vector<std::uint32_t> labels_; ///< By cell: its group, or `kNoGroup`.
    std::vector<CellId> queue_;         ///< All that have a label.
    DisjointSets merged_;               ///< Groups that meet merge, and then only their root counts.
    std::vector<Group> groups_;
    WaysToGoals ways_;
};

} // namespace navlib::detail
