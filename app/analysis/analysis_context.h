#pragma once

#include "level/parts.h"
#include "pipeline/route_query.h"
#include "pipeline/to_world.h"

namespace waypaint {

/// Thrown out of an analysis whose result is no longer wanted.
struct Abandoned : std::exception {};

/// What an analysis works on: a level and its baked map. It belongs to one thread.
class AnalysisContext {
public:
    /// Long work asks `abandoned` now and then, and throws `Abandoned` once that is true.
    AnalysisContext(const Level& level, const navlib::NavMap& map, std::function<bool()> abandoned = {})
        : level_(level), map_(&map), abandoned_(std::move(abandoned)) {}
    /// Bakes a map of its own if one is ever asked for, and an index only where that is repaid.
    explicit AnalysisContext(const Level& level, std::function<bool()> abandoned = {})
        : level_(level), abandoned_(std::move(abandoned)) {}

    const Level& level() const { return level_; }
    const navlib::NavMap& map() const;

    bool isAbandoned() const { return abandoned_ && abandoned_(); }
    void poll() const;
    RouteResult answer(const Route& route, SearchSetup setup = {});
    /// The branch whose answer stands for the route's, or the route itself if it has none.
    Route worstBranchOf(const Route& route);
    /// To spare memory, the answers do not hold the cost of each step.
    std::vector<RouteResult> answerAll(std::span<const Route> routes);
    std::vector<RouteResult> answerAll() { return answerAll(level_.routes); }
    navlib::Query& queryFor(const Route& route) { return routeQuery().queryFor(route); }
    /// As `RouteQuery::explain`.
    void explain(const Route& route, const navlib::Path& path, navlib::CostBreakdown& breakdown) {
        routeQuery().explain(level_, route, path, breakdown);
    }

    /// Gives the context's own map the index that a game has, and so the game's choice among equal paths.
    void bakeIndex() const;
    /// Does so if it is the quicker way through the searches that are left, going by those done.
    void bakeIndexIfRepaid(std::uint64_t expansions, std::size_t done, std::size_t left) const;

    /// Bakes a world of the analysis's own, with no index.
    navlib::NavMap bake(navlib::World world) const;

private:
    RouteQuery& routeQuery();
    navlib::BakeOptions bakeOptions(std::size_t memoryBudget) const;

    const Level& level_;
    const navlib::NavMap* map_ = nullptr;
    mutable std::optional<navlib::NavMap> ownMap_;
    mutable bool indexed_ = false;
    std::function<bool()> abandoned_;
    std::optional<RouteQuery> routes_;
};

} // namespace waypaint
