#include "analysis/cost_shares.h"

#include "analysis/wording.h"

#include <QObject>

namespace waypaint {

std::vector<CostShare> sharesOf(const Level& level, const navlib::CostSources& sources) {
    using enum CostShare::Kind;
    std::vector<CostShare> shares{{Distance, QObject::tr("distance"), 0x7C879E, sources.distance}};
    const auto addNamed = [&](CostShare::Kind kind, const auto& items, const std::vector<double>& costs) {
        for (std::size_t i = 0; i < costs.size(); ++i)
            shares.push_back(
                {kind, QString::fromStdString(items[i].name), items[i].colour, costs[i], idOf(items[i])});
    };
    addNamed(Terrain, level.terrains, sources.terrains);
    addNamed(Layer, level.layers, sources.layers);
    shares.push_back({Floor, QObject::tr("the 0.01 floor"), 0x009E73, sources.adjustments});
    shares.push_back({NearWalls, QObject::tr("nearness to walls"), 0x9C6B3C, sources.nearWalls});
    shares.push_back({Turns, QObject::tr("turns"), 0xCC79A7, sources.turns});
    shares.push_back({Links, QObject::tr("links"), 0x56B4E9, sources.links});
    return shares;
}

std::vector<CostShare> shareChanges(const std::vector<CostShare>& before, std::vector<CostShare> after) {
    for (const CostShare& old : before) {
        const auto withSame = [&](auto member) {
            return std::ranges::find_if(after, [&](const CostShare& share) {
                return share.kind == old.kind && share.*member == old.*member;
            });
        };
        auto same = withSame(&CostShare::id);
        same = same != after.end() ? same : withSame(&CostShare::name);
        if (same != after.end())
            same->cost -= old.cost;
        else
            after.push_back({old.kind, old.name, old.colour, -old.cost, old.id});
    }
    std::erase_if(after, [](const CostShare& share) { return std::abs(share.cost) < 0.005; });
    std::ranges::sort(after, {},
                      [](const CostShare& share) { return std::tuple(-share.cost, share.kind, share.name); });
    return after;
}

QString changesText(const std::vector<CostShare>& changes) {
    QStringList parts;
    for (const CostShare& change : changes)
        parts << signedText(change.cost) + ' ' + change.name;
    return parts.isEmpty() ? QObject::tr("no difference") : parts.join(", ");
}

CostProfile costProfile(AnalysisContext& context, const Route& route, const RouteResult& answer) {
    Cell at = answer.path.points.front().cell;
    CostProfile profile{at, sharesOf(context.level(), answer.breakdown.sources), {}};
    navlib::Path piece{.smoothed = answer.path.smoothed};
    const navlib::Lattice lattice(context.level().grid.shape);
    navlib::CostBreakdown part;
    for (const navlib::StepCost& step : answer.breakdown.steps) {
        piece.points = {{at}};
        if (step.to.cell != at)
            piece.points.push_back(step.to);
        context.explain(route, piece, part);
        // A step on its own has no heading to turn from.
        part.sources.turns = step.cost - part.total;
        const Cell offset = lattice.offset(std::exchange(at, step.to.cell), step.to.cell);
        const double length = step.to.link == navlib::kNoLink ? lattice.lineLength(offset) : 1;
        profile.steps.push_back({step.to, std::max(length, 1.0), step.cost, {}});
        for (const CostShare& share : sharesOf(context.level(), part.sources))
            profile.steps.back().shares.push_back(share.cost);
    }
    return profile;
}

} // namespace waypaint
