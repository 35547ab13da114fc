#include "crowd/surroundings.h"

namespace navlib::detail {

void Surroundings::begin(CellId start) {
    ++search_;
    queue_.clear();
    visit(start, 0, {start});
}

void Surroundings::visit(CellId id, int depth, Step first) {
    if (marks_[id].seen == search_ || queue_.size() == kMostVisits)
        return;
    marks_.edit(id).seen = search_;
    queue_.push_back({id, depth, first});
    --budget_;
}

std::optional<CellId> Surroundings::findHome(const Ground& ground, const Agent& agent) {
    const Graph& graph = ground.graphOf(agent);
    const Layout& layout = graph.layout();
    const auto squaredDistance = [&](CellId a, CellId b) {
        return graph.lattice().squaredDistance(layout.cellOf(a) - layout.cellOf(b));
    };
    for (const bool amongGoals : {true, false}) {
        std::optional<CellId> best;
        std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
        int deepest = std::numeric_limits<int>::max();
        begin(agent.target);
        for (std::size_t i = 0; i < queue_.size() && queue_[i].depth <= deepest; ++i) {
            const Visit here = queue_[i];
            if (!ground.isHeld(agent, here.id, &Tenants::resident)) {
                // Rings of steps are squares or diamonds. Looking a little past the first makes a disc.
                deepest = std::min(deepest, here.depth + 1 + here.depth / 2);
                const std::uint64_t distance =
                    4 * squaredDistance(here.id, agent.target) + squaredDistance(here.id, agent.cell);
                if (distance < least) {
                    least = distance;
                    best = here.id;
                }
            }
            forEachDirection(graph.moves(here.id) & graph.moves(here.id, Way::Backward), [&](unsigned d) {
                const CellId next = layout.neighbour(here.id, d);
                // Past a pinned agent lie places that this one may have no way to.
                if ((!amongGoals || agent.isGoal(next)) &&
                    (!ground.isBarred(agent, next) || ground.isBarred(agent, here.id)))
                    visit(next, here.depth + 1, {});
            });
        }
        if (best)
            return best;
    }
    return std::nullopt;
}

void Surroundings::markWay(const Ground& ground, const Agent& agent) {
    constexpr std::size_t kStepsAhead = 64;
    const auto mark = [&](CellId position) {
        for (const CellId offset : ground.walkerOf(agent).body)
            marks_.edit(position + offset).onWay = search_;
        --budget_;
    };
    const Corridor& corridor = ground.corridorOf(agent);
    auto route = corridor.ahead();
    CellId at = agent.cell;
    mark(at);
    if (corridor.window().costAt(ground.map.layout().cellOf(at)) < kInfinity) {
        route = corridor.beyond();
        for (std::size_t i = 0; i < kStepsAhead && at != route[0].to; ++i)
            mark(at = ground.bestStep(agent, at).to);
    }
    for (const Step step : route.first(std::min(route.size(), kStepsAhead)))
        mark(step.to);
}

std::optional<Step> Surroundings::giveWay(const Ground& ground, const Agent& agent, const Agent& other,
                                          Step wish) {
    constexpr std::size_t kMostPlaces = 256;
    const Graph& graph = ground.graphOf(agent);
    begin(agent.cell);
    markWay(ground, other);
    const auto isOnWay = [&](CellId position) {
        return ground.coversAny(agent, position, [&](CellId id) { return marks_[id].onWay == search_; });
    };
    if (!isOnWay(agent.cell))
        return isOnWay(wish.to) ? std::optional(Step{agent.cell}) : std::nullopt;
    std::optional<Step> towardOther;
    std::optional<Step> towardTaken;
    for (std::size_t i = 0; i < std::min(queue_.size(), kMostPlaces); ++i) {
        const Visit here = queue_[i];
        if (!isOnWay(here.id)) {
            if (!ground.isHeld(agent, here.id, &Tenants::occupant))
                return here.first;
            towardTaken = towardTaken.value_or(here.first);
        }
        Ground::forEachStep(graph, here.id, [&](Step step, float) {
            const Step first = i == 0 ? step : here.first;
            if (ground.coversAny(agent, step.to,
                                 [&](CellId id) { return ground.tenants[id].occupant == other.index; }))
                towardOther = towardOther.value_or(first);
            else if (!ground.isBarred(agent, step.to) && Ground::canReturn(graph, here.id, step))
                visit(step.to, here.depth + 1, first);
        });
    }
    return towardOther ? towardOther : towardTaken;
}

} // namespace navlib::detail
