#include "analysis/shortest_way.h"

#include "analysis/wording.h"

#include <navlib/cost_table.h>

#include <QObject>

namespace waypaint {
namespace {

/// The most by which anything but distance adds to, or takes from, the cost of a cell or a turn.
double largestSurcharge(const navlib::World& world) {
    const navlib::Profile& profile = world.profiles.front();
    const navlib::CostTable table(world.terrains, world.layers, profile);
    double most = std::max(profile.turnCost, profile.wallCost);
    for (const double cost : table.terrainCosts)
        most = std::max(most, cost == navlib::kImpassable ? 0 : std::abs(cost - 1));
    for (const double cost : world.baseCosts)
        most = std::max(most, cost == 0 ? 0 : std::abs(cost - 1));
    for (const double weight : table.layerWeights)
        most = std::max(most, std::abs(weight));
    return most;
}

void scaleSurcharges(navlib::World& world, double scale) {
    navlib::Profile& profile = world.profiles.front();
    const navlib::CostTable table(world.terrains, world.layers, profile);
    for (int terrain = 0; terrain < countOf(table.terrainCosts); ++terrain)
        profile.terrainCosts[terrain] = 1 + (itemAt(table.terrainCosts, terrain) - 1) * scale;
    for (int layer = 0; layer < countOf(table.layerWeights); ++layer)
        profile.layerWeights[layer] = itemAt(table.layerWeights, layer) * scale;
    for (double& cost : world.baseCosts)
        cost = cost == 0 ? 0 : 1 + (cost - 1) * scale;
    profile.turnCost *= scale;
    profile.wallCost *= scale;
}

QString gainText(const CostShare& change, const CostShare& paid) {
    const QString amount = amountText(-change.cost);
    if (paid.cost < 0)
        return QObject::tr("save %1 by %2").arg(amount, change.name);
    return QObject::tr("miss %1 of %2").arg(amount, change.name);
}

} // namespace

RouteResult findShortestWay(AnalysisContext& context, Route route) {
    route = context.worstBranchOf(route);
    route.assertions.clear();
    route.options.heuristic.reset();
    navlib::World world = context.map().world();
    keepOnlyProfile(world, route.profile);
    const double surcharge = largestSurcharge(world);
    if (surcharge == 0)
        return context.answer(route);
    // What is left of the costs only breaks ties.
    scaleSurcharges(world, 0.002 / surcharge);
    const navlib::NavMap map = context.bake(std::move(world));
    Route alone = route;
    alone.profile = 0;
    RouteResult way =
        AnalysisContext(context.level(), map, [&] { return context.isAbandoned(); }).answer(alone);
    if (way.path.hasPoints()) {
        context.explain(route, way.path, way.breakdown);
        way.path.cost = way.breakdown.total;
    }
    return way;
}

QString tradeText(const Level& level, const RouteResult& taken, const RouteResult& shortest) {
    constexpr qsizetype kMostNamed = 3;
    if (!taken.found() || !shortest.found() || taken.path.cost >= shortest.path.cost * (1 - kCostTolerance))
        return {};
    const std::vector<CostShare> paid = sharesOf(level, taken.breakdown.sources);
    const std::vector<CostShare> changes = shareChanges(sharesOf(level, shortest.breakdown.sources), paid);
    // A link's cost is its length.
    const auto lengthOf = [](const RouteResult& way) {
        return way.breakdown.sources.distance + way.breakdown.sources.links;
    };
    QStringList gains;
    for (auto change = changes.rbegin(); change != changes.rend() && change->cost < 0; ++change) {
        const auto own = std::ranges::find_if(paid, [&](const CostShare& share) {
            return share.kind == change->kind && share.name == change->name;
        });
        if (change->kind != CostShare::Kind::Distance && change->kind != CostShare::Kind::Links &&
            gains.size() < kMostNamed)
            gains << gainText(*change, *own);
    }
    if (gains.isEmpty())
        return {};
    return QObject::tr("%1 longer, to %2")
        .arg(amountText(lengthOf(taken) - lengthOf(shortest)), gains.join(QObject::tr(" and ")));
}

} // namespace waypaint
