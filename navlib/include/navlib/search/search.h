#pragma once

#include "navlib/search/nodes.h"
#include "navlib/search/open_list.h"
#include "navlib/search/strategy.h"

#include <algorithm>
#include <concepts>
#include <random>
#include <vector>

namespace navlib {

/// What a search explores. `neighbours` calls `visit(next, cost)` for each edge that leaves a state.
/// Costs are 0 or more; an edge of infinite or NaN cost is no edge. A negative or NaN estimate counts as 0.
template <class P, class State>
concept SearchProblem = requires(P& problem, const State& state, void (*visit)(const State&, double)) {
    problem.neighbours(state, visit);
    { problem.heuristic(state) } -> std::convertible_to<double>;
    { problem.isGoal(state) } -> std::convertible_to<bool>;
};

/// The listener that costs nothing. Your own has the same functions, but may leave out `rejected`.
struct NoListener {
    /// The state entered the open set, or got a lower g. A start is its own parent.
    template <class State>
    void opened(const State& /*state*/, const State& /*parent*/, double /*g*/, double /*h*/) {}
    /// The state was taken from the open set.
    template <class State> void expanded(const State& /*state*/, double /*g*/) {}
    /// An edge from `parent` offered the state this g, and the state kept the one that it had.
    template <class State> void rejected(const State& /*state*/, const State& /*parent*/, double /*g*/) {}
};

enum class SearchStatus : std::uint8_t {
    Found,
    Exhausted,    ///< Every reachable state was expanded, and none is a goal.
    OutOfBudget,  ///< Call `run` again to go on.
    NegativeCost, ///< An edge cost less than 0, so no answer can be trusted.
};

inline constexpr std::uint64_t kNoBudget = ~std::uint64_t{0};

/// Best-first search over any state type. It keeps its memory from one search to the next.
/// One thread uses it at a time.
template <class State, class Nodes = HashedNodes<State>> class Search {
public:
    /// A way improves on a state if it costs less than this share of the state's g. The same costs summed in
    /// another order differ in their last bits, and that is no improvement.
    static constexpr double kClearlyLess = 1 - 1e-12;

    /// Forgets the last search. Add one or more starts next.
    void reset(Strategy strategy = {}, OpenList::Tuning tuning = {}) {
        using Kind = Strategy::Kind;
        kind_ = strategy.kind;
        gWeight_ = kind_ == Kind::Greedy ? 0 : 1;
        hWeight_ = kind_ == Kind::Weighted ? std::max(1.0, strategy.weight) : 1;
        reopens_ = kind_ != Kind::Greedy && kind_ != Kind::Random;
        if (kind_ == Kind::Random)
            random_.seed(strategy.seed);
        nodes_.reset();
        open_.reset(tuning);
        last_ = kNoNode;
        expansions_ = 0;
    }

    template <SearchProblem<State> Problem, class Listener = NoListener>
    void addStart(Problem& problem, const State& start, double g = 0, Listener&& listener = {}) {
        const NodeId id = nodes_.touch(start);
        if (g < nodes_[id].g)
            open(problem, listener, id, start, kNoNode, start, g);
    }

    /// Expands at most `budget` states. A goal ends the search, and its edges are not followed.
    template <SearchProblem<State> Problem, class Listener = NoListener>
    SearchStatus run(Problem& problem, std::uint64_t budget = kNoBudget, Listener&& listener = {}) {
        for (; budget > 0; --budget) {
            const NodeId id = open_.pop([this](NodeId node) { return nodes_[node].closed == 0; });
            if (id == kNoNode)
                return SearchStatus::Exhausted;
            nodes_[id].closed = 1;
            last_ = id;
            ++expansions_;
            const State state = nodes_.state(id);
            const double g = nodes_[id].g;
            listener.expanded(state, g);
            if (problem.isGoal(state))
                return SearchStatus::Found;
            bool negative = false;
            problem.neighbours(state, [&](const State& next, double cost) {
                if (cost < 0) [[unlikely]] {
                    negative = true;
                    return;
                }
                const NodeId nextId = nodes_.touch(next);
                const Node& node = nodes_[nextId];
                if (g + cost < node.g * kClearlyLess && (reopens_ || node.closed == 0))
                    open(problem, listener, nextId, next, id, state, g + cost);
                else if constexpr (requires { listener.rejected(next, state, g); })
                    listener.rejected(next, state, g + cost);
            });
            if (negative)
                return SearchStatus::NegativeCost;
        }
        return SearchStatus::OutOfBudget;
    }

    /// A whole search in one call.
    template <SearchProblem<State> Problem>
    SearchStatus find(Problem&& problem, const State& start, Strategy strategy = {},
                      std::uint64_t budget = kNoBudget) {
        reset(strategy);
        addStart(problem, start);
        return run(problem, budget);
    }

    /// The state expanded last, which after `Found` is the goal; `kNoNode` before the first.
    NodeId last() const { return last_; }
    /// The cost of reaching that state.
    double cost() const { return last_ == kNoNode ? 0 : nodes_[last_].g; }
    /// Replaces `states` by the way from a start to that state.
    void path(std::vector<State>& states) const { pathTo(last_, states); }

    void pathTo(NodeId id, std::vector<State>& states) const {
        states.clear();
        for (; id != kNoNode; id = nodes_[id].parent)
            states.push_back(nodes_.state(id));
        std::ranges::reverse(states);
    }

    std::uint64_t expansions() const { return expansions_; }
    /// Whether the strategy expands a state again when it finds a cheaper way there.
    bool reopens() const { return reopens_; }
    Nodes& nodes() { return nodes_; }
    const Nodes& nodes() const { return nodes_; }

private:
    template <class Problem, class Listener>
    void open(Problem& problem, Listener& listener, NodeId id, const State& state, NodeId parentId,
              const State& parent, double g) {
        Node& node = nodes_[id];
        node.g = g;
        node.parent = parentId;
        node.closed = 0;
        const double h =
            kind_ == Strategy::Kind::Dijkstra ? 0 : std::max<double>(0, problem.heuristic(state));
        if (kind_ == Strategy::Kind::Random)
            open_.push(id, static_cast<double>(random_() >> 40), 0);
        else
            open_.push(id, gWeight_ * g + hWeight_ * h, h);
        listener.opened(state, parent, g, h);
    }

    Nodes nodes_;
    OpenList open_;
    Strategy::Kind kind_ = Strategy::Kind::AStar;
    double gWeight_ = 1;
    double hWeight_ = 1;
    bool reopens_ = true; ///< Keeps the result optimal under a heuristic that is not consistent.
    std::mt19937_64 random_;
    NodeId last_ = kNoNode;
    std::uint64_t expansions_ = 0;
};

} // namespace navlib
