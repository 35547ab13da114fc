#pragma once

#include "graph/graph_view.h"
#include "navlib/path.h"
#include "navlib/search/search.h"
#include "search/heading_nodes.h"
#include "search/targets.h"

namespace navlib::detail {

class GoalCosts;

/// The generic search over a grid. A state is a cell or, where turns cost, a cell and a heading.
class GridSearch {
    /// Calls `action` with the search that is in use.
    template <class Self, class Action> static auto withCore(Self& self, const Action& action) {
        return self.headingBits_ == 0 ? action(self.cells_) : action(self.headings_);
    }

public:
    enum class Turns : std::uint8_t { Count, Ignore };

    /// An expanded node, and how the search came to it.
    struct Arrival {
        std::uint32_t state;
        std::uint32_t parent; ///< `kNoNode` for a start.
        int link;
    };

    explicit GridSearch(const GraphView& view) : view_(view) {}

    /// Uses the request's starts, headings, greatest cost, strategy and listener. A guide replaces the
    /// targets' estimates. Both outlive the search. A backward search goes against the edges, and ignores
    /// turns.
    void begin(const PathRequest& request, const Targets& targets, GoalCosts* guide = nullptr,
               Turns turns = Turns::Count, Way way = Way::Forward);
    SearchStatus run(std::uint64_t budget);

    /// Whether it has left a cell unexpanded for the greatest cost.
    bool gaveUp() const { return gaveUp_; }
    std::uint64_t expansions() const {
        return withCore(*this, [](const auto& core) { return core.expansions(); });
    }
    /// The cost to the state that was expanded last.
    double cost() const {
        return withCore(*this, [](const auto& core) { return core.cost(); });
    }
    Cell lastCell() const {
        return cellOf(withCore(*this, [](const auto& core) { return core.nodes().state(core.last()); }));
    }
    /// Whether no other heading at the last cell was expanded before.
    bool isFirstVisit() const { return isFirstVisit_; }
    Arrival lastArrival() const {
        return withCore(*this, [this](const auto& core) {
            const auto& nodes = core.nodes();
            const NodeId parent = nodes[core.last()].parent;
            const bool mayBeLink =
                parent != kNoNode && view_.graph().hasLinks(nodes.state(parent) >> headingBits_);
            return Arrival{core.last(), parent,
                           mayBeLink ? linkBetween(nodes.state(parent), nodes.state(core.last())) : kNoLink};
        });
    }
    bool hasReached(CellId id) const {
        return headingBits_ == 0 ? cells_.nodes().has(id) : headings_.nodes().hasCell(id);
    }
    /// Appends the turning points of the way to the last cell or, backward, from it. `points` is empty, or
    /// ends where that way begins.
    void trace(std::vector<Waypoint>& points);

private:
    template <class Action> auto withProblem(const Action& action);
    Cell cellOf(std::uint32_t state) const { return view_.layout().cellOf(state >> headingBits_); }
    /// Where targets have costs, an edge of that cost leads from each to this state, the only goal.
    std::uint32_t sink() const { return static_cast<std::uint32_t>(view_.layout().size() << headingBits_); }
    int linkBetween(std::uint32_t from, std::uint32_t to) const;

    const GraphView& view_;
    const Targets* targets_ = nullptr;
    GoalCosts* guide_ = nullptr;
    SearchListener* listener_ = nullptr;
    std::optional<Direction> goalHeading_;
    Way way_ = Way::Forward;
    unsigned headingBits_ = 0;
    bool isFirstVisit_ = true;
    double maxCost_ = kImpassable;
    bool trustsEstimates_ = false;
    bool gaveUp_ = false;
    Search<std::uint32_t, DenseNodes> cells_;
    Search<std::uint32_t, HeadingNodes> headings_;
    TurnTable turnCosts_{};
    std::vector<std::uint32_t> states_;
};

} // namespace navlib::detail
