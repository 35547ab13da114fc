#include "search/grid_search.h"

#include "graph/walk.h"
#include "index/goal_costs.h"
#include "search/flood.h"
#include "search/starts.h"
#include "search/tuning.h"

#include <hwy/base.h>

namespace navlib::detail {
namespace {

struct CellProblem {
    const GraphView& view;
    const Targets& targets;
    GoalCosts* guide;
    Way way;

    template <class Visit> void neighbours(CellId id, const Visit& visit) const {
        view.forEachEdge(id, way, visit);
    }
    double heuristic(CellId id) const {
        if (guide == nullptr) [[likely]]
            return targets.estimate(view.layout().cellOf(id));
        return isGoal(id) ? 0 : tieBroken(guide->at(id));
    }
    bool isGoal(CellId id) const { return targets.contains(view.layout().cellOf(id)); }
};

/// The same problem, for a search that nobody watches and that reopens cells. It offers only the moves that
/// improve on a cell, and finds those without a branch.
template <bool kUniform> struct SiftedProblem : CellProblem {
    using Core = Search<CellId, DenseNodes>;

    SiftedProblem(const CellProblem& cells, DenseNodes& store)
        : CellProblem(cells), graph(view.graph()), layout(view.layout()), nodes(store) {}

    /// By direction, modulo its size.
    auto costsAt(CellId id) const {
        if constexpr (kUniform)
            return std::array{graph.length(0) * graph.minCost(), graph.length(1) * graph.minCost()};
        else
            return graph.edgeCosts(id, way);
    }

    template <class Visit> void neighbours(CellId id, const Visit& visit) const {
        const auto width = static_cast<CellId>(layout.width());
        if (!layout.hasIdsAround(id) || graph.hasLinks(id)) [[unlikely]]
            return view.forEachEdge(id, way, visit);
        const std::array<const Node*, 3> nodeRows{&nodes[id - width], &nodes[id], &nodes[id + width]};
        const Node here = *nodeRows[1];
        const auto costs = costsAt(id);
        unsigned improved = 0;
        const auto sift = [&](unsigned d) {
            const auto [dx, dy, floor] = kSteps[d];
            const Node& next = nodeRows[dy + 1][dx];
            improved = 2 * improved + (static_cast<unsigned>(next.generation != here.generation) |
                                       static_cast<unsigned>(here.g + costs[d % costs.size()] <
                                                             next.g * Core::kClearlyLess));
        };
        // Unrolled, so that each direction's offsets are constants.
        [&]<unsigned... D>(std::integer_sequence<unsigned, D...>) {
            (sift(kDirectionCount - 1 - D), ...);
        }(std::make_integer_sequence<unsigned, kDirectionCount>());
        forEachDirection(improved & view.moves(id, way), [&](unsigned d) {
            const CellId next = layout.neighbour(id, d);
            // The core's own tests then always come out the same, so the processor predicts them.
            nodes[next] = Node::fresh(here.generation);
            visit(next, costs[d % costs.size()]);
        });
    }

    const Graph& graph;
    const Layout layout;
    DenseNodes& nodes;
};

struct HeadingProblem {
    CellProblem cells;
    std::optional<Direction> goalHeading;
    HeadingNodes& nodes;
    const TurnTable& turnCosts;
    bool& isFirstVisit;

    /// Another heading at the cell is worth expanding only if it is reached more cheaply than by turning
    /// here.
    void closeOtherHeadings(NodeId node) const {
        bool anyClosed = false;
        for (unsigned eighths = 1; eighths < 8; ++eighths) {
            Node& other = nodes.atHeading(node, (node + eighths) % 8);
            const double turned = nodes[node].g + turnCosts[node % 8][(node + eighths) % 8];
            anyClosed |= other.closed != 0;
            if (other.closed == 0 && turned <= other.g) {
                other.g = turned;
                other.closed = 1;
            }
        }
        isFirstVisit = !anyClosed;
    }

    template <class Visit> void neighbours(std::uint32_t state, const Visit& visit) const {
        const Graph& graph = cells.view.graph();
        const CellId id = state >> kHeadingBits;
        const unsigned heading = state % 8;
        const NodeId node = nodes.touch(state);
        const double g = nodes[node].g;
        const auto turnCost = [this](unsigned from, unsigned to) { return turnCosts[from][to]; };
        forEachDirection(cells.view.moves(id), [&](unsigned d) {
            const CellId next = graph.layout().neighbour(id, d);
            const double cost = graph.moveCost(id, next, d) + turnCost(heading, d);
            if (nodes.offer(next << kHeadingBits | d, g + cost, turnCost))
                visit(next << kHeadingBits | d, cost);
        });
        cells.view.forEachLink(id, Way::Forward, [&](const LinkEdge& link) {
            visit(link.there << kHeadingBits | heading, link.cost);
        });
        if (goalHeading && cells.isGoal(id)) {
            const auto wanted = static_cast<unsigned>(*goalHeading);
            visit(id << kHeadingBits | wanted, turnCost(heading, wanted));
        } else {
            closeOtherHeadings(node);
        }
    }

    double heuristic(std::uint32_t state) const { return cells.heuristic(state >> kHeadingBits); }

    bool isGoal(std::uint32_t state) const {
        return (!goalHeading || static_cast<Direction>(state % 8) == *goalHeading) &&
               cells.isGoal(state >> kHeadingBits);
    }
};

/// Adds a greatest cost, and the targets' own costs, to either of those.
template <class Inner, class Nodes> struct PricedProblem {
    Inner inner;
    const CellProblem& cells;
    Nodes& nodes;
    unsigned headingBits;
    std::uint32_t sink;
    double maxCost;
    bool trustsEstimates; ///< They never exceed the rest of the way.
    bool& gaveUp;

    double costTo(std::uint32_t state) const { return nodes[nodes.touch(state)].g; }

    template <class Visit> void neighbours(std::uint32_t state, const Visit& visit) const {
        const double rest = trustsEstimates ? inner.heuristic(state) * (1 - kGuideRounding) : 0;
        if (costTo(state) + rest > maxCost) {
            gaveUp = gaveUp || rest != kImpassable;
            return;
        }
        if (cells.targets.hasCosts() && inner.isGoal(state))
            visit(sink, cells.targets.find(cells.view.layout().cellOf(state >> headingBits))->cost);
        inner.neighbours(state, visit);
    }
    double heuristic(std::uint32_t state) const { return state == sink ? 0 : inner.heuristic(state); }
    bool isGoal(std::uint32_t state) const {
        return cells.targets.hasCosts() ? state == sink : costTo(state) <= maxCost && inner.isGoal(state);
    }
};

/// Passes the core's events to the game's listener, as cells.
struct CellReporter {
    SearchListener& listener;
    const Layout& layout;
    unsigned headingBits;
    std::uint32_t sink;

    void opened(std::uint32_t state, std::uint32_t parent, double g, double h) {
        if (state != sink)
            listener.opened(layout.cellOf(state >> headingBits), layout.cellOf(parent >> headingBits), g, h);
    }
    void expanded(std::uint32_t state, double g) {
        if (state != sink)
            listener.expanded(layout.cellOf(state >> headingBits), g);
    }
    void rejected(std::uint32_t state, std::uint32_t parent, double g) {
        if (state != sink)
            listener.rejected(layout.cellOf(state >> headingBits), layout.cellOf(parent >> headingBits), g);
    }
};

// Flattened for the same reason as `FieldFlood::spread`.
template <class Core, class Problem>
HWY_FLATTEN SearchStatus runUnwatched(Core& core, const Problem& problem, std::uint64_t budget) {
    return core.run(problem, budget);
}

} // namespace

template <class Action> auto GridSearch::withProblem(const Action& action) {
    const auto withListener = [&](auto& core, auto problem) {
        if (listener_ == nullptr)
            return action(core, problem, NoListener());
        return action(core, problem, CellReporter{*listener_, view_.layout(), headingBits_, sink()});
    };
    const CellProblem cells{view_, *targets_, guide_, way_};
    const auto withPrices = [&]<class Nodes, class Inner>(Search<std::uint32_t, Nodes>& core,
                                                          const Inner& problem) {
        if (maxCost_ == kImpassable && !targets_->hasCosts()) [[likely]]
            return withListener(core, problem);
        return withListener(core, PricedProblem<Inner, Nodes>{problem, cells, core.nodes(), headingBits_,
                                                              sink(), maxCost_, trustsEstimates_, gaveUp_});
    };
    return headingBits_ == 0 ? withPrices(cells_, cells)
                             : withPrices(headings_, HeadingProblem{cells, goalHeading_, headings_.nodes(),
                                                                    turnCosts_, isFirstVisit_});
}

void GridSearch::begin(const PathRequest& request, const Targets& targets, GoalCosts* guide, Turns turns,
                       Way way) {
    const Graph& graph = view_.graph();
    targets_ = &targets;
    isFirstVisit_ = true;
    guide_ = guide;
    way_ = way;
    listener_ = request.listener;
    goalHeading_ = request.goalHeading;
    headingBits_ = graph.turnCost() > 0 && turns == Turns::Count ? kHeadingBits : 0;
    if (headingBits_ != 0)
        turnCosts_ = graph.turnTable();
    // Only a whole search shows that a path must be partial.
    maxCost_ = request.allowPartial ? kImpassable : inclusive(request.maxCost);
    trustsEstimates_ =
        !targets.hasCosts() &&
        !(request.heuristic && graph.lattice().canOverestimate(*request.heuristic, graph.moveRule()));
    gaveUp_ = false;
    const unsigned headings = headingBits_ == 0      ? 1
                              : request.startHeading ? maskOf(*request.startHeading)
                                                     : graph.lattice().directions();
    withProblem([&](auto& core, auto& problem, auto listener) {
        core.nodes().reserve(std::size_t{sink()} + 1);
        core.reset(request.strategy, aStarTuning(graph));
        for (const Cell start : startsOf(request)) {
            forEachDirection(headings, [&](unsigned heading) {
                core.addStart(problem, view_.layout().idOf(start) << headingBits_ | heading, 0, listener);
            });
        }
    });
}

SearchStatus GridSearch::run(std::uint64_t budget) {
    return withProblem([&]<class Listener>(auto& core, auto& problem, Listener listener) {
        if constexpr (!std::is_same_v<Listener, NoListener>) {
            return core.run(problem, budget, listener);
        } else {
            if constexpr (std::is_same_v<decltype(problem), CellProblem&>) {
                if (core.reopens() && view_.graph().isUniform())
                    return runUnwatched(core, SiftedProblem<true>(problem, core.nodes()), budget);
                if (core.reopens())
                    return runUnwatched(core, SiftedProblem<false>(problem, core.nodes()), budget);
            }
            return runUnwatched(core, problem, budget);
        }
    });
}

int GridSearch::linkBetween(std::uint32_t from, std::uint32_t to) const {
    const CellId fromId = from >> headingBits_;
    const CellId toId = to >> headingBits_;
    // A link keeps the heading, and a move ends facing along itself.
    if (headingBits_ != 0 && from % 8 != to % 8)
        return kNoLink;
    if (headingBits_ != 0 && directionIndex(cellOf(to) - cellOf(from)) != to % 8)
        return view_.graph().cheapestLink(fromId, toId)->link;
    return linkOfStep(view_, fromId, toId);
}

void GridSearch::trace(std::vector<Waypoint>& points) {
    withCore(*this, [this](const auto& core) { core.path(states_); });
    if (states_.back() == sink())
        states_.pop_back();
    if (way_ == Way::Backward)
        std::ranges::reverse(states_);
    if (points.empty())
        points.push_back({cellOf(states_[0])});
    for (std::size_t i = 1; i < states_.size(); ++i) {
        if (const Cell cell = cellOf(states_[i]); cell != points.back().cell)
            appendPoint(points, {cell, linkBetween(states_[i - 1], states_[i])});
    }
}

} // namespace navlib::detail
