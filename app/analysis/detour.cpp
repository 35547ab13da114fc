#include "analysis/detour.h"

#include "level/directions.h"
#include "level/stops.h"

namespace waypaint {

RouteResult answerThrough(AnalysisContext& context, const Route& route, Cell via) {
    Route there = route;
    if (route.isPatrol()) {
        insertStop(there, nearestLegEnd(context.level(), route, via), via);
        // A stop on the leg that closes a loop is then the last, and must be met exactly.
        there.options.radius = there.to == route.to ? route.options.radius : 0;
        return context.answer(there);
    }
    there.to = via;
    there.options.radius = 0;
    there.options.partial = false;
    Route onward = route;
    onward.from = via;
    // Turning at the cell costs too, so the legs must agree on the heading there.
    const bool turnsCost = itemAt(context.level().profiles, route.profile).turnCost > 0;
    RouteResult best;
    for (const navlib::Direction heading : directionsIn(context.level().lattice().directions())) {
        there.options.goalHeading = onward.options.startHeading = heading;
        RouteResult first = context.answer(there);
        if (!first.found())
            return first;
        onward.options.keys = withKeysAt(context.level(), route.options, first.path.points.front().cell).keys;
        RouteResult whole = context.answer(onward);
        if (!whole.path.hasPoints())
            return whole;
        navlib::Path& path = whole.path;
        path.points.erase(path.points.begin());
        path.points.insert(path.points.begin(), first.path.points.begin(), first.path.points.end());
        path.startHeading = route.options.startHeading;
        context.explain(route, path, whole.breakdown);
        path.cost = whole.breakdown.total;
        if (!best.path.hasPoints() || path.cost < best.path.cost)
            best = std::move(whole);
        if (!turnsCost)
            break;
    }
    return best;
}

} // namespace waypaint
