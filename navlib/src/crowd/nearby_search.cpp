#include "crowd/nearby_search.h"

namespace navlib::detail {

void NearbySearch::begin(CellId start) {
    ++search_;
    queue_.clear();
    visit(start, 0, {start});
}

void NearbySearch::visit(CellId id, int depth, Step first) {
    if (marks_[id].seen == search_ || queue_.size() == kMostVisits)
        return;
    marks_.edit(id).seen = search_;
    queue_.push_back({id, depth, first});
    --budget_;
}

std::optional<CellId> NearbySearch::findHome(const CrowdState& crowd, const Agent& agent) {
    const Graph& graph = crowd.graphOf(agent);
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
            if (!crowd.isHeld(agent, here.id, &CellHolders::resident)) {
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
                    (!crowd.isBarred(agent, next) || crowd.isBarred(agent, here.id)))
                    visit(next, here.depth + 1, {});
            });
        }
        if (best)
            return best;
    }
    return std::nullopt;
}

void NearbySearch::markWay(const CrowdState& crowd, const Agent& agent) {
    constexpr std::size_t kStepsAhead = 64;
    const auto mark = [&](CellId position) {
        for (const CellId offset : crowd.kindOf(agent).body)
            marks_.edit(position + offset).onWay = search_;
        --budget_;
    };
    const Corridor& corridor = crowd.corridorOf(agent);
    auto route = corridor.ahead();
    CellId at = agent.cell;
    mark(at);
    if (corridor.window().costAt(crowd.map.layout().cellOf(at)) < kInfinity) {
        route = corridor.beyond();
        for (std::size_t i = 0; i < kStepsAhead && at != route[0].to; ++i)
            mark(at = crowd.bestStep(agent, at).to);
    }
    for (const Step step : route.first(std::min(route.size(), kStepsAhead)))
        mark(step.to);
}

std::optional<Step> NearbySearch::giveWay(const CrowdState& crowd, const Agent& agent, const Agent& other,
                                          Step wish) {
    constexpr std::size_t kMostPlaces = 256;
    const Graph& graph = crowd.graphOf(agent);
    begin(agent.cell);
    markWay(crowd, other);
    const auto isOnWay = [&](CellId position) {
        return crowd.coversAny(agent, position, [&](CellId id) { return marks_[id].onWay == search_; });
    };
    if (!isOnWay(agent.cell))
        return isOnWay(wish.to) ? std::optional(Step{agent.cell}) : std::nullopt;
    std::optional<Step> towardOther;
    std::optional<Step> towardTaken;
    for (std::size_t i = 0; i < std::min(queue_.size(), kMostPlaces); ++i) {
        const Visit here = queue_[i];
        if (!isOnWay(here.id)) {
            if (!crowd.isHeld(agent, here.id, &CellHolders::occupant))
                return here.first;
            towardTaken = towardTaken.value_or(here.first);
        }
        CrowdState::forEachStep(graph, here.id, [&](Step step, float) {
            const Step first = i == 0 ? step : here.first;
            if (crowd.coversAny(agent, step.to,
                                [&](CellId id) { return crowd.holders[id].occupant == other.index; }))
                towardOther = towardOther.value_or(first);
            else if (!crowd.isBarred(agent, step.to) && CrowdState::canReturn(graph, here.id, step))
                visit(step.to, here.depth + 1, first);
        });
    }
    return towardOther ? towardOther : towardTaken;
}

} // namespace navlib::detail
