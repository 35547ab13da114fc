#include "index/leaf_walker.h"

#include "graph/walk.h"
#include "index/prefetch.h"

namespace navlib::detail {

// All ways advance by one turn in each round, so that cache misses overlap and no branch is a guess.
std::span<const LeafWalker::Leg> LeafWalker::listRuns(const Subdomain& leaf, Way way, std::size_t from) {
    const auto own = static_cast<Slot>(leaf.ownCount);
    const std::size_t targets = leaf.boundary().size();
    const std::uint8_t* turns = Tables(leaf).turn(way, 0, own);
    legs_.resize(std::max(legs_.size(), targets + leaf.front.size() + 1));
    Leg* const ways = legs_.data();
    Leg* const runs = ways + targets;
    std::size_t open = 0;
    for (std::size_t target = 0; target < targets; ++target) {
        ways[open] = {static_cast<Slot>(from), static_cast<Slot>(target)};
        open += static_cast<std::size_t>(turns[from * targets + target] != kNoWay);
    }
    std::array<Slot, 256> isNew{};
    isNew.fill(1);
    std::size_t count = 0;
    while (open > 0) {
        for (const Leg each : std::span(ways, std::exchange(open, 0))) {
            const Slot next = turns[each.from * targets + each.to];
            const auto arrives = static_cast<Slot>(next == kArrive);
            runs[count] = {each.from, static_cast<Slot>(next + arrives * (own + each.to - next))};
            count += std::exchange(isNew[next], arrives);
            ways[open] = {next, each.to};
            open += 1U - arrives;
        }
    }
    return {runs, count};
}

void LeafWalker::walk(const Graph& graph, const Subdomain& leaf, Way way, std::size_t from, float* costs) {
    if (leaf.hasLeafCosts) {
        std::copy_n(Tables(leaf).leafCosts(way, from), leaf.boundary().size(), costs + leaf.ownCount);
        return;
    }
    const std::array<double, 2> perStep{graph.length(0) * leaf.evenCost, graph.length(1) * leaf.evenCost};
    for (const Leg run : listRuns(leaf, way, from)) {
        const Cell first = cellAt(leaf.front[way == Way::Forward ? run.from : run.to]);
        const Cell last = cellAt(leaf.front[way == Way::Forward ? run.to : run.from]);
        const double cost = leaf.evenCost > 0 ? stepCount(last - first) * perStep[isDiagonal(last - first)]
                                              : runCost(graph, first, last);
        costs[run.to] = costs[run.from] + static_cast<float>(cost);
    }
}

} // namespace navlib::detail
