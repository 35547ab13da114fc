#include "pipeline/route_branches.h"

#include "level/user_error.h"

#include <QObject>

namespace waypaint {
namespace {

std::vector<Endpoint> branchEnds(const Level& level, const Endpoint& end) {
    if (!isEvery(end))
        return {end};
    const std::vector<Cell> cells = cellsOfEndpoint(level, end);
    return {cells.begin(), cells.end()};
}

std::vector<Route> branchesOf(const Level& level, const Route& route) {
    const std::vector<Endpoint> starts = branchEnds(level, route.from);
    const std::vector<Endpoint> goals = branchEnds(level, route.to);
    if (starts.size() * goals.size() > kMostBranches)
        throw UserError(QObject::tr("it has more than %1 pairs of markers").arg(kMostBranches).toStdString());
    std::vector<Route> branches;
    for (const Endpoint& start : starts) {
        for (const Endpoint& goal : goals) {
            // From every base to every base asks nothing about one base alone.
            if (start == goal && route.from == route.to)
                continue;
            Route& branch = branches.emplace_back(route);
            branch.from = start;
            branch.to = goal;
        }
    }
    // The tag may have only one marker.
    if (branches.empty()) {
        branches.push_back(route);
        branches.front().from = branches.front().to = starts.front();
    }
    return branches;
}

} // namespace

bool hasBranches(const Route& route) { return isEvery(route.from) || isEvery(route.to); }

std::optional<RouteResult>
answerBranches(const Level& level, const Route& route,
               const std::function<std::optional<RouteResult>(const Route&)>& answer) {
    std::optional<RouteResult> worst;
    std::vector<RouteResult> all;
    for (Route& branch : branchesOf(level, route)) {
        std::optional<RouteResult> result = answer(branch);
        if (!result)
            return std::nullopt;
        result->branch = std::move(branch);
        if (!worst || badnessOf(result->path) > badnessOf(worst->path))
            worst = result;
        result->breakdown.steps = std::vector<navlib::StepCost>();
        all.push_back(std::move(*result));
    }
    worst->branches = std::move(all);
    return worst;
}

} // namespace waypaint
