#pragma once

#include "level/parts.h"
#include "pipeline/route_query.h"

namespace waypaint {

/// Thrown out of an analysis whose result is no longer wanted.
struct Abandoned : std::exception {};

/// What an analysis works on: a level and its baked map. It belongs to one thread.
class Scene {
public:
    /// Long work asks `abandoned` now and then, and throws `Abandoned` once that is true.
    Scene(const Level& level, const navlib::NavMap& map, std::function<bool()> abandoned = {})
        : level_(level), map_(&map), abandoned_(std::move(abandoned)) {}
    /// Bakes a map with no index, if one is ever asked for.
    explicit Scene(const Level& level, std::function<bool()> abandoned = {})
        : level_(level), abandoned_(std::move(abandoned)) {}

    const Level& level() const { return level_; }
    const navlib::NavMap& map() const;

    bool isAbandoned() const { return abandoned_ && abandoned_(); }
    void poll() const;
    RouteResult answer(const Route& route, SearchSetup setup = {});
    std::vector<RouteResult> answerAll();
    navlib::Query& queryFor(const Route& route) { return routes().queryFor(level_, route); }

    /// Bakes a world of the analysis's own, with no index.
    navlib::NavMap bake(navlib::World world) const;

private:
    RouteQuery& routes();

    const Level& level_;
    const navlib::NavMap* map_ = nullptr;
    mutable std::optional<navlib::NavMap> ownMap_;
    std::function<bool()> abandoned_;
    std::optional<RouteQuery> routes_;
};

/// A map for a few questions: with no index, it bakes far sooner than the index would pay off.
navlib::NavMap bakeUnindexed(const Level& level);

} // namespace waypaint
