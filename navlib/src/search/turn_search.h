#pragma once

#include "graph/graph_view.h"
#include "navlib/path.h"
#include "navlib/search/search.h"
#include "search/targets.h"
#include "search/tuning.h"

namespace navlib::detail {

class GoalCosts;

/// The points are the cheapest path between their ends, turns aside. If two runs cost as little and no path
/// can turn less than they do, this makes them the path. That spares a search over open ground.
bool takeFewestTurns(const GraphView& view, const PathRequest& request, std::vector<Waypoint>& points);

/// A* where turns cost, guided by an index. The guide knows nothing of turns, so a wide strip beside the path
/// has to be searched, and what counts is the time for each of its cells. So a node is a whole cell, and one
/// expansion serves all its headings. A cell is expanded again if one of them gets cheaper.
class TurnSearch {
public:
    explicit TurnSearch(const GraphView& view) : view_(view) {}

    /// As for `GridSearch`, with no strategy or listener. The targets have no costs.
    void begin(const PathRequest& request, const Targets& targets, GoalCosts& guide);
    SearchStatus run(std::uint64_t budget);
    /// After `Exhausted`: whether it left a cell unexpanded for the greatest cost.
    bool gaveUp() const;
    std::uint64_t expansions() const { return expansions_; }
    /// Appends the turning points of the path that was found to an empty list.
    void trace(std::vector<Waypoint>& points);

private:
    using ByHeading = std::array<double, kDirectionCount>;

    /// The cost of standing on a cell with each heading, after any turn there. So one comparison shows
    /// whether a move improves on every way to the cell so far.
    struct alignas(64) Costs {
        ByHeading facing;
    };

    struct Node {
        double pending; ///< The least of its costs that fell since it was last expanded, or infinity.
        float rest;     ///< The guide's estimate.
        CellId cell;
    };

    /// A link lowered the cost of one heading at its end to this.
    struct LinkArrival {
        NodeId node;
        unsigned heading;
        double cost;
        CellId from;
        int link;
    };

    /// Stands for every cell that the search has not reached.
    static constexpr NodeId kUnreached = 0;

    NodeId& nodeOf(CellId id) { return nodeOf_[id + margin_]; }
    void reach(CellId id, unsigned heading, double cost);
    void expand(NodeId node);
    void followLinks(NodeId node);
    static double estimateOf(const Node& node) { return node.pending + tieBroken(node.rest); }
    double bound() const { return std::min(best_, limit_); }
    /// Moves a cell and a heading one step back along the cheapest way to them, and gives that step's link or
    /// `kNoLink`. At a start it gives nothing. Nodes keep no parents, so this works them out.
    std::optional<int> stepBack(CellId& id, unsigned& heading);

    const GraphView& view_;
    const Targets* targets_ = nullptr;
    GoalCosts* guide_ = nullptr;
    TurnTable turnCosts_{};
    ByHeading startCosts_{};
    std::span<const Cell> starts_;
    std::optional<Direction> goalHeading_;

    std::vector<NodeId> nodeOf_; ///< By cell, with room for the neighbours of the first and last.
    CellId margin_ = 0;
    std::vector<Node> nodes_;
    std::vector<Costs> costs_; ///< By node.
    std::vector<LinkArrival> linkArrivals_;
    OpenList open_;

    double limit_ = 0; ///< No dearer path is wanted.
    double best_ = 0;  ///< The cost of the best path so far, which ends with the next two.
    NodeId end_ = kUnreached;
    unsigned endHeading_ = 0;
    std::uint64_t expansions_ = 0;
    std::vector<Waypoint> steps_;
};

} // namespace navlib::detail
