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
};

/// Every source that the level has, in a fixed order. The costs add up to the whole.
std::vector<CostShare> sharesOf(const Level& level, const navlib::CostSources& sources);

/// What changes from `before` to `after`, dearest first, without the sources that stay the same.
/// Sources are matched by name, so the two may come from different levels.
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

/// The cheapest path of the route that visits `via`. It has no points if there is none.
RouteResult answerThrough(AnalysisContext& context, const Route& route, Cell via);

/// A place on the straight way from one cell to another.
struct Progress {
    Cell from;
    Cell to;
    double share = 0;
};

/// Where an agent on the path stands once it has spent this much of the cost. So at an even rate of spending
/// it is slow where the ground is dear.
Progress positionAfter(const RouteResult& answer, double spent);

} // namespace waypaint
