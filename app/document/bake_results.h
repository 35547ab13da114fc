#pragma once

#include "pipeline/route_query.h"

#include <QString>

namespace waypaint {

/// The answers for one revision of a level, as far as they are known.
struct BakeResults {
    /// Each is better than the one before.
    enum class State : std::uint8_t {
        Unanswered,
        Outdated,
        Current, ///< The cost is right, but a game may take another path that costs the same.
        Final,   ///< The very path that a game gets from the export.
    };

    std::uint64_t revision = 0;
    std::vector<Route> routes = {};
    std::vector<RouteResult> answers = {}; ///< One for each of `routes`, like `states`.
    std::vector<State> states = {};
    std::vector<CostLayer> sightLayers = {}; ///< With what their watchers see.
    navlib::MemoryUse memory = {};
    QString error = {}; ///< Why the level could not be baked. There are no routes then.

    /// `Final` if there are no routes.
    State leastState() const;
    /// Takes the routes of the next revision. Each keeps the answer of its namesake, which stays current if
    /// neither the question nor the map has changed.
    void carryOver(const std::vector<Route>& next, bool mapChanged);
};

} // namespace waypaint
