#include "search/grid_search.h"

#include "graph/walk.h"
#include "index/goal_costs.h"
#include "search/flood.h"
#include "search/starts.h"

namespace navlib::detail {
namespace {

constexpr unsigned kHeadingBits = 3;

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
        // The guide's rounding would scatter ties. A hair more, well inside what counts as optimal,
        // sends them towards the goal.
        return isGoal(id) ? 0 : guide->at(id) * (1 + 2e-6);
    }
    bool isGoal(CellId id) const { return targets.contains(view.layout().cellOf(id)); }
};

struct HeadingProblem {
    CellProblem cells;
    std::optional<Direction> goalHeading;
    DenseNodes& nodes;
    bool& isFirstVisit;

    /// Another heading at the cell is worth expanding only if it is reached more cheaply than by turning
    /// here.
    void closeOtherHeadings(std::uint32_t state) const {
        bool anyClosed = false;
        for (unsigned eighths = 1; eighths < 8; ++eighths) {
            Node& other = nodes[nodes.touch((state & ~7U) | ((state + eighths) & 7U))];
            const double turned =
                nodes[state].g + cells.view.graph().turnCost(state % 8, (state + eighths) % 8);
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
        forEachDirection(cells.view.moves(id), [&](unsigned d) {
            const CellId next = graph.layout().neighbour(id, d);
            visit(next << kHeadingBits | d, graph.moveCost(id, next, d) + graph.turnCost(heading, d));
        });
        cells.view.forEachLink(id, Way::Forward, [&](const LinkEdge& link) {
            visit(link.there << kHeadingBits | heading, link.cost);
        });
        if (goalHeading && cells.isGoal(id)) {
            const auto wanted = static_cast<unsigned>(*goalHeading);
            visit(id << kHeadingBits | wanted, graph.turnCost(heading, wanted));
        } else {
            closeOtherHeadings(state);
        }
    }

    double heuristic(std::uint32_t state) const { return cells.heuristic(state >> kHeadingBits); }

    bool isGoal(std::uint32_t state) const {
        return (!goalHeading || static_cast<Direction>(state % 8) == *goalHeading) &&
               cells.isGoal(state >> kHeadingBits);
    }
};

/// Adds a greatest cost, and the targets' own costs, to either of those.
template <class Inner> struct PricedProblem {
    Inner inner;
    const CellProblem& cells;
    const DenseNodes& nodes;
    unsigned headingBits;
    std::uint32_t sink;
    double maxCost;
    bool trustsEstimates; ///< They never exceed the rest of the way.
    bool& gaveUp;

    template <class Visit> void neighbours(std::uint32_t state, const Visit& visit) const {
        constexpr double kRounding = 1e-5; // Of a guide's floats.
        const double rest = trustsEstimates ? inner.heuristic(state) * (1 - kRounding) : 0;
        if (nodes[state].g + rest > maxCost) {
            gaveUp = gaveUp || rest != kImpassable;
            return;
        }
        if (cells.targets.hasCosts() && inner.isGoal(state))
            visit(sink, cells.targets.find(cells.view.layout().cellOf(state >> headingBits))->cost);
        inner.neighbours(state, visit);
    }
    double heuristic(std::uint32_t state) const { return state == sink ? 0 : inner.heuristic(state); }
    bool isGoal(std::uint32_t state) const {
        return cells.targets.hasCosts() ? state == sink : nodes[state].g <= maxCost && inner.isGoal(state);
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
};

} // namespace

template <class Action> auto GridSearch::withProblem(const Action& action) {
    const auto withListener = [&](auto problem) {
        if (listener_ == nullptr)
            return action(problem, NoListener());
        return action(problem, CellReporter{*listener_, view_.layout(), headingBits_, sink()});
    };
    const CellProblem cells{view_, *targets_, guide_, way_};
    const auto withPrices = [&]<class Inner>(const Inner& problem) {
        if (maxCost_ == kImpassable && !targets_->hasCosts()) [[likely]]
            return withListener(problem);
        return withListener(PricedProblem<Inner>{problem, cells, core_.nodes(), headingBits_, sink(),
                                                 maxCost_, trustsEstimates_, gaveUp_});
    };
    return headingBits_ == 0 ? withPrices(cells)
                             : withPrices(HeadingProblem{cells, goalHeading_, core_.nodes(), isFirstVisit_});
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
    core_.nodes().reserve(std::size_t{sink()} + 1);
    // Only a whole search shows that a path must be partial.
    maxCost_ = request.allowPartial ? kImpassable : inclusive(request.maxCost);
    trustsEstimates_ =
        !targets.hasCosts() &&
        !(request.heuristic && graph.lattice().canOverestimate(*request.heuristic, graph.moveRule()));
    gaveUp_ = false;
    // The open set spans a few moves' cost, so this leaves a handful of entries in each bucket.
    constexpr double kBucketsPerMove = 32;
    core_.reset(request.strategy, {.bucketWidth = graph.minCost() * graph.length(0) / kBucketsPerMove});
    const unsigned headings = headingBits_ == 0      ? 1
                              : request.startHeading ? maskOf(*request.startHeading)
                                                     : graph.lattice().directions();
    withProblem([&](auto& problem, auto listener) {
        for (const Cell start : startsOf(request)) {
            forEachDirection(headings, [&](unsigned heading) {
                core_.addStart(problem, view_.layout().idOf(start) << headingBits_ | heading, 0, listener);
            });
        }
    });
}

SearchStatus GridSearch::run(std::uint64_t budget) {
    return withProblem([&](auto& problem, auto listener) { return core_.run(problem, budget, listener); });
}

bool GridSearch::hasReached(CellId id) const {
    for (std::uint32_t state = id << headingBits_; state < (id + 1) << headingBits_; ++state) {
        if (core_.nodes().has(state))
            return true;
    }
    return false;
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
    core_.path(states_);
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
