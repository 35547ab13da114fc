#include "cli/query/legs.h"

#include "level/user_error.h"

#include <algorithm>
#include <functional>

namespace waypaint::cli {

void Legs::find(const navlib::PathRequest& request, std::span<const navlib::Cell> via) {
    legs_.resize(via.size() + 1);
    aimedAtGoal_ = true;
    if (via.empty()) {
        orThrow(query_.findPath(request, legs_.front()));
        return;
    }
    double spent = 0;
    for (std::size_t i = 0; i < legs_.size(); ++i) {
        navlib::PathRequest leg = request;
        if (i > 0) {
            leg.start = via[i - 1];
            leg.starts = {};
            leg.startHeading.reset();
            leg.maxCost = std::max(0.0, request.maxCost - spent);
        }
        aimedAtGoal_ = i == via.size();
        if (!aimedAtGoal_) {
            leg.goal = via[i];
            leg.goalCosts = {};
            leg.goalHeading.reset();
            leg.radius = leg.minRadius = 0;
        }
        spent += findLeg(leg, legs_[i]);
        if (legs_[i].status != navlib::PathStatus::Found)
            legs_.resize(i + 1);
    }
    join();
}

double Legs::findLeg(navlib::PathRequest request, navlib::Path& leg) {
    orThrow(query_.findPath(request, leg));
    if (!request.smooth || request.maxCost == navlib::kUnreachable)
        return leg.cost;
    request.smooth = false;
    orThrow(query_.findPath(request, whole_));
    return whole_.cost;
}

void Legs::join() {
    whole_ = legs_.back();
    if (!whole_.hasPoints())
        return;
    whole_.points = {legs_.front().points.front()};
    whole_.start = legs_.front().start;
    whole_.cost = 0;
    whole_.expansions = 0;
    for (const navlib::Path& leg : legs_) {
        whole_.points.insert(whole_.points.end(), leg.points.begin() + 1, leg.points.end());
        whole_.cost += leg.cost;
        whole_.expansions += leg.expansions;
        whole_.smoothed = whole_.smoothed || leg.smoothed;
    }
}

navlib::CostBreakdown Legs::explain() const {
    const auto addEach = [](std::vector<double>& sums, const std::vector<double>& values) {
        sums.resize(values.size());
        std::ranges::transform(sums, values, sums.begin(), std::plus());
    };
    navlib::CostBreakdown sum;
    for (const navlib::Path& leg : legs_) {
        navlib::CostBreakdown part;
        orThrow(query_.explain(leg, part));
        using Sources = navlib::CostSources;
        for (double Sources::* source : {&Sources::distance, &Sources::adjustments, &Sources::turns,
                                         &Sources::links, &Sources::nearWalls})
            sum.sources.*source += part.sources.*source;
        sum.total += part.total;
        addEach(sum.sources.terrains, part.sources.terrains);
        addEach(sum.sources.layers, part.sources.layers);
        addEach(sum.exposure, part.exposure);
        sum.steps.insert(sum.steps.end(), part.steps.begin(), part.steps.end());
    }
    return sum;
}

} // namespace waypaint::cli
