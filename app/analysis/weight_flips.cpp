#include "analysis/weight_flips.h"

#include "level/user_error.h"
#include "pipeline/to_world.h"

#include <navlib/cost_table.h>

#include <deque>

namespace waypaint {
namespace {

constexpr int kMostFlipSearches = 64;
/// A few seconds' worth, which bounds the work on a large level.
constexpr std::uint64_t kMostFlipExpansions = 6'000'000;

/// One path's cost as a function of the weight. It is a straight line, but for cells at the 0.01 floor.
class CostCurve {
public:
    CostCurve(const navlib::World& world, const RouteResult& answer, std::size_t layer) {
        fixed_ = answer.breakdown.sources.turns + answer.breakdown.sources.links +
                 answer.breakdown.sources.nearWalls;
        const navlib::CostTable table(world.terrains, world.layers, world.profiles.front());
        const auto addCell = [&](Cell cell, double length) {
            const auto valueIn = [&](const navlib::BytePlane& plane) {
                return world.grid.valueAt(plane, cell);
            };
            double base = table.costBeforeLayers(
                valueIn(world.terrain),
                world.baseCosts.empty() ? 0 : world.baseCosts[world.grid.indexOf(cell)]);
            for (std::size_t other = 0; other < world.layers.size(); ++other)
                base += other == layer ? 0 : table.layerCost(other, valueIn(world.layers[other].values));
            lengths_[{base, valueIn(world.layers[layer].values) / 255.0}] += length;
        };
        const navlib::Lattice lattice = world.lattice();
        Cell at = answer.path.points.front().cell;
        for (const navlib::StepCost& step : answer.breakdown.steps) {
            if (step.to.link == navlib::kNoLink && step.to.cell != at) {
                const double length = lattice.length(*lattice.runDirection(at, step.to.cell));
                addCell(world.pay == navlib::Pay::Entering ? step.to.cell : at, length / 2);
                addCell(step.to.cell, length / 2);
            }
            at = step.to.cell;
        }
    }

    double at(double weight) const {
        double cost = fixed_;
        for (const auto& [ground, length] : lengths_)
            cost += length * std::max(navlib::kMinCellCost, ground.first + weight * ground.second);
        return cost;
    }

    /// navlib's costs are floats, so a smaller difference is none.
    bool beats(const CostCurve& other, double weight) const {
        return at(weight) < other.at(weight) * (1 - 1e-6);
    }

private:
    double fixed_ = 0;
    std::map<std::pair<double, double>, double> lengths_; ///< By the cost without the layer, and its value.
};

/// The cheapest path at one weight.
struct WeightSample {
    double weight;
    CostCurve curve;
};

double crossing(const WeightSample& left, const WeightSample& right) {
    double low = left.weight;
    double high = right.weight;
    for (int halving = 0; halving < 50; ++halving) {
        const double middle = (low + high) / 2;
        (left.curve.at(middle) <= right.curve.at(middle) ? low : high) = middle;
    }
    return low;
}

} // namespace

double layerWeight(const Level& level, int profile, int layer) {
    const navlib::CostTable table(level.terrains, level.layers, itemAt(level.profiles, profile));
    return itemAt(table.layerWeights, layer);
}

WeightRange rangeAround(double weight) {
    double span = 10;
    for (int step = 0; span < 1.5 * std::abs(weight); ++step)
        span *= step % 3 == 1 ? 2.5 : 2;
    span = std::min(span, navlib::kMaxCost);
    return weight < 0 ? WeightRange{-span, span} : WeightRange{0, span};
}

// Two paths that are cheapest at two weights cost the same somewhere between. Either a third is cheaper
// there, and both halves are searched likewise, or that is where the route flips (Eisner and Severance's
// method).
WeightFlips findWeightFlips(const AnalysisContext& context, Route route, int layer, WeightRange range) {
    navlib::World world = toWorld(context.level());
    keepOnlyProfile(world, std::exchange(route.profile, 0));
    route.assertions.clear();
    route.options.heuristic.reset();
    route.options.smooth = false;
    navlib::NavMap map = context.bake(std::move(world));
    AnalysisContext own(context.level(), map, [&] { return context.isAbandoned(); });
    route = own.worstBranchOf(route);
    if (!own.answer(route).path.hasPoints())
        return {};
    int searches = 0;
    std::uint64_t expansions = 0;
    const auto sample = [&](double weight) {
        ++searches;
        orThrow(map.apply(navlib::change::LayerWeight{layer, weight, 0}));
        const RouteResult answer = own.answer(route);
        expansions += answer.path.expansions;
        return WeightSample{weight, CostCurve(map.world(), answer, static_cast<std::size_t>(layer))};
    };
    // Below 0 the floor bends the lines, and a path may be cheapest in the middle of a span alone.
    const int spans = range.low < 0 ? 8 : 1;
    std::deque<std::pair<WeightSample, WeightSample>> pending;
    WeightSample last = sample(range.low);
    for (int span = 1; span <= spans; ++span) {
        const WeightSample next = sample(std::lerp(range.low, range.high, 1.0 * span / spans));
        pending.emplace_back(std::exchange(last, next), next);
    }
    WeightFlips flips;
    for (; !pending.empty(); pending.pop_front()) {
        const auto& [left, right] = pending.front();
        if (!left.curve.beats(right.curve, left.weight) && !right.curve.beats(left.curve, right.weight))
            continue;
        const double weight = crossing(left, right);
        if (searches >= kMostFlipSearches || expansions >= kMostFlipExpansions) {
            flips.complete = false;
        } else if (const WeightSample middle = sample(weight); middle.curve.beats(left.curve, weight)) {
            pending.emplace_back(left, middle);
            pending.emplace_back(middle, right);
            continue;
        }
        flips.weights.push_back(weight);
    }
    std::ranges::sort(flips.weights);
    const double grain = 1e-6 * (range.high - range.low);
    std::erase_if(flips.weights, [&](double w) { return w < range.low + grain || w > range.high - grain; });
    const auto repeats =
        std::ranges::unique(flips.weights, [&](double a, double b) { return b - a < grain; });
    flips.weights.erase(repeats.begin(), repeats.end());
    return flips;
}

} // namespace waypaint
