#include "cli/query/breakdown.h"

#include <iomanip>

namespace waypaint::cli {
namespace {

template <class Named> JsonOut byName(const std::vector<Named>& items, const std::vector<double>& values) {
    JsonOut json = JsonOut::object();
    for (std::size_t i = 0; i < values.size(); ++i)
        json.add(items[i].name, values[i]);
    return json;
}

} // namespace

JsonOut breakdownJson(const navlib::CostBreakdown& breakdown, const QuerySession& session) {
    const navlib::CostSources& sources = breakdown.sources;
    const auto step = [&](std::size_t i) {
        const navlib::StepCost& s = breakdown.steps[i];
        return JsonOut::object({{"to", session.placeJson(s.to.cell)}, {"cost", s.cost}});
    };
    return JsonOut::object({{"distance", sources.distance},
                            {"terrains", byName(session.world().terrains, sources.terrains)},
                            {"layers", byName(session.world().layers, sources.layers)},
                            {"adjustments", sources.adjustments},
                            {"nearWalls", sources.nearWalls},
                            {"turns", sources.turns},
                            {"links", sources.links},
                            {"exposure", byName(session.world().layers, breakdown.exposure)},
                            {"steps", JsonOut::generated(breakdown.steps.size(), step)}});
}

void printBreakdown(const navlib::CostBreakdown& breakdown, const QuerySession& session) {
    const navlib::CostSources& sources = breakdown.sources;
    const auto line = [&](const std::string& source, double cost) {
        if (std::abs(cost) > 1e-6 * breakdown.total)
            session.out << std::setw(14) << costText(cost) << "  " << source << '\n';
    };
    line("distance", sources.distance);
    for (std::size_t i = 0; i < sources.terrains.size(); ++i)
        line("terrain " + session.world().terrains[i].name, sources.terrains[i]);
    for (std::size_t i = 0; i < sources.layers.size(); ++i)
        line("layer " + session.world().layers[i].name, sources.layers[i]);
    line("the 0.01 floor and fixed costs", sources.adjustments);
    line("nearness to walls", sources.nearWalls);
    line("turns", sources.turns);
    line("links", sources.links);
}

} // namespace waypaint::cli
