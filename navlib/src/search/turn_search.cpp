#include "search/turn_search.h"

#include "graph/walk.h"
#include "index/goal_costs.h"
#include "search/starts.h"
#include "search/tuning.h"

#include <hwy/base.h>

namespace navlib::detail {

// Without links, a path's headings must sweep over both runs' directions, or over more than a half turn.
bool takeFewestTurns(const GraphView& view, const PathRequest& request, std::vector<Waypoint>& points) {
    constexpr double kPastHalfTurn = 2.5; // The least such sweep, in quarter turns.
    const Graph& graph = view.graph();
    if (!graph.links().empty())
        return false;
    const Cell from = points.front().cell;
    const Cell to = points.back().cell;
    const auto turnsVia = [&](Cell corner) {
        TurnMeter turns(graph, request.startHeading);
        const double first = corner != from ? turns.face(corner - from) : 0;
        const double second = corner != to ? turns.face(to - corner) : 0;
        return first + second + turns.face(request.goalHeading);
    };
    const auto legCost = [&](Cell a, Cell b) {
        return a == b ? 0 : canRun(view, a, b) ? runCost(graph, a, b) : kImpassable;
    };
    const std::array corners = cornersBetween(graph, from, to);
    const double fewest =
        std::min({turnsVia(corners[0]), turnsVia(corners[1]), kPastHalfTurn * graph.turnCost()});
    for (const Cell corner : corners) {
        const double first = turnsVia(corner) <= fewest ? legCost(from, corner) : kImpassable;
        const double cost = first != kImpassable ? first + legCost(corner, to) : first;
        if (cost == kImpassable)
            continue;
        double cheapest = 0;
        for (std::size_t i = 1; i < points.size(); ++i)
            cheapest += runCost(graph, points[i - 1].cell, points[i].cell);
        if (cost * Search<CellId>::kClearlyLess > cheapest)
            continue;
        points.resize(1);
        for (const Cell cell : {corner, to}) {
            if (cell != points.back().cell)
                points.push_back({cell});
        }
        return true;
    }
    return false;
}

inline void TurnSearch::reach(CellId id, unsigned heading, double cost) {
    const ByHeading& turns = turnCosts_[heading];
    NodeId& known = nodeOf(id);
    ByHeading facing;
    for (unsigned d = 0; d < kDirectionCount; ++d)
        facing[d] = cost + turns[d];
    if (known == kUnreached) {
        const float rest = targets_->contains(view_.layout().cellOf(id)) ? 0 : guide_->at(id);
        costs_.push_back({facing});
        nodes_.push_back({kImpassable, rest, id});
        known = static_cast<NodeId>(nodes_.size() - 1);
    } else {
        ByHeading& own = costs_[known].facing;
        for (unsigned d = 0; d < kDirectionCount; ++d)
            own[d] = own[d] < facing[d] ? own[d] : facing[d];
    }
    Node& node = nodes_[known];
    if (cost >= node.pending)
        return;
    node.pending = cost;
    if (const double estimate = estimateOf(node); estimate < bound())
        open_.push(known, estimate, 0);
}

void TurnSearch::begin(const PathRequest& request, const Targets& targets, GoalCosts& guide) {
    const Graph& graph = view_.graph();
    targets_ = &targets;
    guide_ = &guide;
    starts_ = startsOf(request);
    goalHeading_ = request.goalHeading;
    turnCosts_ = graph.turnTable();
    margin_ = static_cast<CellId>(graph.layout().width()) + 1;
    nodeOf_.resize(graph.layout().size() + std::size_t{2} * margin_);
    for (const Node& node : nodes_)
        nodeOf(node.cell) = kUnreached;
    ByHeading never;
    never.fill(kImpassable);
    costs_.assign(1, {never});
    nodes_.assign(1, {kImpassable, kInfinity, 0});
    linkArrivals_.clear();
    // It goes on until nothing can beat the best path, so a rough order costs only a few more expansions.
    constexpr double kBucketsPerMove = 4;
    open_.reset({.bucketWidth = graph.minCost() * graph.length(0) / kBucketsPerMove, .sorted = false});
    // The caller holds the path itself to the greatest cost.
    limit_ = request.allowPartial ? kImpassable : request.maxCost * (1 + kGuideRounding) + kMinCellCost;
    best_ = kImpassable;
    expansions_ = 0;

    const unsigned headings =
        request.startHeading ? maskOf(*request.startHeading) : graph.lattice().directions();
    for (const Cell start : starts_)
        forEachDirection(headings, [&](unsigned d) { reach(graph.layout().idOf(start), d, 0); });
    startCosts_ = costs_.back().facing;
}

inline void TurnSearch::expand(NodeId node) {
    const Graph& graph = view_.graph();
    const Layout& layout = graph.layout();
    const CellId id = nodes_[node].cell;
    nodes_[node].pending = kImpassable;
    ByHeading costs = costs_[node].facing;
    if (nodes_[node].rest == 0 && targets_->contains(layout.cellOf(id))) [[unlikely]] {
        const unsigned wanted = goalHeading_ ? maskOf(*goalHeading_) : graph.lattice().directions();
        forEachDirection(wanted, [&](unsigned d) {
            if (costs[d] < best_) {
                best_ = costs[d];
                end_ = node;
                endHeading_ = d;
            }
        });
    }
    const ByHeading moveCosts = graph.edgeCosts(id, Way::Forward);
    for (unsigned d = 0; d < kDirectionCount; ++d)
        costs[d] += moveCosts[d];
    const unsigned improved = directionsWhere([&](unsigned d) {
        return costs[d] < costs_[nodeOf(layout.neighbour(id, d))].facing[d] * Search<CellId>::kClearlyLess;
    });
    forEachDirection(improved & view_.moves(id),
                     [&](unsigned d) { reach(layout.neighbour(id, d), d, costs[d]); });
    if (graph.hasLinks(id)) [[unlikely]]
        followLinks(node);
}

HWY_NOINLINE void TurnSearch::followLinks(NodeId node) {
    view_.forEachLink(nodes_[node].cell, Way::Forward, [&](const LinkEdge& link) {
        forEachDirection(view_.graph().lattice().directions(), [&](unsigned d) {
            const double cost = costs_[node].facing[d] + link.cost;
            if (cost >= costs_[nodeOf(link.there)].facing[d] * Search<CellId>::kClearlyLess)
                return;
            reach(link.there, d, cost);
            linkArrivals_.push_back({nodeOf(link.there), d, cost, link.here, link.link});
        });
    });
}

// Flattened for the same reason as `FieldFlood::spread`.
HWY_FLATTEN SearchStatus TurnSearch::run(std::uint64_t budget) {
    const auto isWanted = [this](NodeId node) { return estimateOf(nodes_[node]) < bound(); };
    for (; budget > 0; --budget, ++expansions_) {
        const NodeId node = open_.pop(isWanted);
        if (node == kNoNode)
            return best_ != kImpassable ? SearchStatus::Found : SearchStatus::Exhausted;
        expand(node);
    }
    return SearchStatus::OutOfBudget;
}

bool TurnSearch::gaveUp() const {
    return std::ranges::any_of(nodes_, [](const Node& node) { return estimateOf(node) != kImpassable; });
}

std::optional<int> TurnSearch::stepBack(CellId& id, unsigned& heading) {
    const Graph& graph = view_.graph();
    const Layout& layout = graph.layout();
    const double cost = costs_[nodeOf(id)].facing[heading];
    if (cost <= startCosts_[heading] && std::ranges::count(starts_, layout.cellOf(id)) > 0)
        return std::nullopt;
    // The earliest of the cheapest, so that links which cost nothing cannot lead in a circle.
    double least = kImpassable;
    std::tuple best(id, heading, kNoLink);
    const auto offer = [&](double arrival, CellId from, unsigned d, int link) {
        if (const double total = arrival + turnCosts_[d][heading]; total < least) {
            least = total;
            best = {from, d, link};
        }
    };
    forEachDirection(view_.moves(id, Way::Backward), [&](unsigned back) {
        const CellId from = layout.neighbour(id, back);
        const unsigned d = opposite(back);
        offer(costs_[nodeOf(from)].facing[d] + graph.moveCost(from, id, d), from, d, kNoLink);
    });
    for (const LinkArrival& arrival : graph.hasLinks(id) ? linkArrivals_ : std::span<const LinkArrival>()) {
        if (arrival.node == nodeOf(id))
            offer(arrival.cost, arrival.from, arrival.heading, arrival.link);
    }
    int link = kNoLink;
    std::tie(id, heading, link) = best;
    return link;
}

void TurnSearch::trace(std::vector<Waypoint>& points) {
    const Layout& layout = view_.layout();
    CellId id = nodes_[end_].cell;
    unsigned heading = endHeading_;
    steps_.assign(1, {layout.cellOf(id)});
    while (const std::optional<int> link = stepBack(id, heading)) {
        steps_.back().link = *link;
        steps_.push_back({layout.cellOf(id)});
    }
    for (; !steps_.empty(); steps_.pop_back())
        appendPoint(points, steps_.back());
}

} // namespace navlib::detail
