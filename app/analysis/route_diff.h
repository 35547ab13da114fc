#pragma once

#include "analysis/cost_shares.h"

namespace waypaint {

/// How a route differs between two revisions of a level.
struct RouteChange {
    /// From `Lost` on, the more serious come first.
    enum class Kind : std::uint8_t {
        Same,
        Added,
        Removed,
        Lost,   ///< It reached its goal, and no longer does.
        Gained, ///< The other way round.
        Status, ///< It fails for another reason.
        Cost,
    };

    Kind kind;
    std::string name;
    std::optional<RouteResult> before = {};
    std::optional<RouteResult> after = {};
    std::vector<CostShare> causes = {}; ///< Of a change in cost.
    bool redefined = false;             ///< Its ends, its profile or its options were edited too.
    QString branch = {}; ///< The one that changed, if the worst tells less: "from 'North gate'".

    QString text() const;
};

/// One for each route of either level, matched by id or else by name. Costs within `tolerance` percent count
/// as the same.
std::vector<RouteChange> diffRoutes(AnalysisContext& before, AnalysisContext& after, double tolerance = 0);

} // namespace waypaint
