#pragma once

#include "analysis/analysis_context.h"

#include <QString>

namespace waypaint {

/// What one source adds to a cost. A road's or a welcome layer's share is negative.
struct CostShare {
    enum class Kind : std::uint8_t { Distance, Terrain, Layer, Floor, NearWalls, Turns, Links };

    Kind kind;
    QString name;
    Colour colour;
    double cost;
    Id id = {}; ///< Of a terrain or a layer.
};

/// Every source that the level has, in a fixed order. The costs add up to the whole.
std::vector<CostShare> sharesOf(const Level& level, const navlib::CostSources& sources);

/// What changes from `before` to `after`, dearest first, without the sources that stay the same.
/// Sources are matched by id or else by name, so the two may come from different levels.
std::vector<CostShare> shareChanges(const std::vector<CostShare>& before, std::vector<CostShare> after);
/// "+14 Sunlight, -6 distance"
QString changesText(const std::vector<CostShare>& changes);

/// Where along a path its cost arises.
struct CostProfile {
    struct Step {
        navlib::Waypoint to;
        double length; ///< In cells. A link counts as one.
        double cost;
        std::vector<double> shares; ///< In the order of `CostProfile::shares`.
    };

    Cell start;
    std::vector<CostShare> shares; ///< Of the whole path.
    std::vector<Step> steps;
};

/// `answer` is the route's, and has points.
CostProfile costProfile(AnalysisContext& context, const Route& route, const RouteResult& answer);

} // namespace waypaint
