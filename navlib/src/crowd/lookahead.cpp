#include "crowd/lookahead.h"

#include <hwy/cache_control.h>

namespace navlib::detail {
namespace {

// The search counts what a plan loses against the window's best, in eighths of a move.
constexpr int kLossPerMove = 8;
constexpr int kMostLoss = 127;
constexpr int kClashLoss = 20;
constexpr int kWaitLoss = 8;
constexpr int kSearchLimit = 48;  // Expansions.
constexpr int kLeastPlan = 5;     // A plan with fewer steps left is made anew.
constexpr unsigned kCourtesy = 4; // An agent that has been stalled for longer stops planning, and pushes.
constexpr int kCalm = 80;         // So does one with this much delay: in a jam no plan lasts.

} // namespace

HWY_INLINE bool Lookahead::clashes(const CrowdState& crowd, const Agent& agent, CellId from, CellId to,
                                   int ticks) const {
    const AgentIndex there = bookedBy(crowd, to, ticks);
    const AgentIndex oncoming = bookedBy(crowd, to, ticks - 1);
    const auto counts = [&](AgentIndex other) { // One of lower priority has to plan anew itself.
        return other != kNobody && other != agent.index &&
               (crowd.agents[other].options.priority >= agent.options.priority ||
                plans_[other].target == kNoCell);
    };
    return counts(there) || (oncoming == bookedBy(crowd, from, ticks) && counts(oncoming));
}

void Lookahead::prefetchFor(const Agent& agent) const {
    const Plan& plan = plans_[agent.index];
    for (const Step step : std::span(plan.steps).first(plan.size))
        hwy::Prefetch(&bookings_[step.to]);
}

Step Lookahead::wishOf(CrowdState& crowd, const Agent& agent) {
    Corridor& corridor = crowd.corridorOf(agent);
    const Plan& plan = plans_[agent.index];
    const bool plans = agent.options.speed == 1 && crowd.kindOf(agent).body.size() == 1 &&
                       agent.stalled <= kCourtesy && agent.delay < kCalm;
    if (const auto done = crowd.tick - plan.tick; plans && done + 1 < static_cast<unsigned>(plan.size)) {
        const auto left = std::span(plan.steps).first(plan.size).subspan(done);
        if (left[0].to == agent.cell && plan.target == agent.target &&
            (std::ssize(left) > kLeastPlan || left.back().to == agent.target) &&
            isClear(crowd, agent, left)) {
            for (int i = 0; i < static_cast<int>(done); ++i) { // Or the ring would bring them round again.
                AgentIndex& slot = bookings_.edit(plan.steps[i].to)[(plan.tick + i) % kSlots];
                slot = slot == agent.index ? kNobody : slot;
            }
            return left[1];
        }
    }
    const auto route = corridor.ahead().first(std::min<std::size_t>(corridor.ahead().size(), kSlots));
    if (corridor.passes(agent.cell) && route.size() > 1 &&
        !corridor.serves(crowd.map.layout().cellOf(agent.cell)) && isClear(crowd, agent, route)) {
        corridor.close();
        if (plans)
            book(crowd, agent, route);
        else
            hold(crowd, agent);
        return route[1];
    }
    if (!crowd.openWindow(agent)) {
        hold(crowd, agent);
        const bool goesOn = corridor.passes(agent.cell) && route.size() > 1 && !agent.noWay &&
                            CrowdState::canTake(crowd.graphOf(agent), agent.cell, route[1]);
        return goesOn ? route[1] : Step{agent.cell};
    }
    if (plans && corridor.beyond()[0].to != agent.cell) {
        search(crowd, agent);
        return plan.size > 1 ? plan.steps[1] : Step{agent.cell};
    }
    hold(crowd, agent);
    return crowd.bestStep(agent, agent.cell);
}

bool Lookahead::isClear(const CrowdState& crowd, const Agent& agent, std::span<const Step> steps) const {
    const Graph& graph = crowd.graphOf(agent);
    for (int i = 1; i < std::ssize(steps); ++i) {
        if ((!steps[i].stays() && !CrowdState::canTake(graph, steps[i - 1].to, steps[i])) ||
            clashes(crowd, agent, steps[i - 1].to, steps[i].to, i) || crowd.isBarred(agent, steps[i].to))
            return false;
    }
    return true;
}

// Dijkstra over cells and ticks. The window's costs are exact, so without clashes it goes straight down.
void Lookahead::search(const CrowdState& crowd, const Agent& agent) {
    const AgentKind& kind = crowd.kindOf(agent);
    const Graph& graph = kind.graph();
    const Window& window = crowd.corridorOf(agent).window();
    const CellId exit = crowd.corridorOf(agent).beyond()[0].to;
    const float perCost = kLossPerMove / kind.unitAt(agent.cell);
    std::array<Node, 1 + 128 * (kDirectionCount + 1)> nodes;
    std::array<std::int16_t, kMostLoss + 1> buckets;
    buckets.fill(-1);
    std::array<std::uint8_t, Window::kCapacity> closed{}; // A bit for each tick.
    const auto start = static_cast<std::int16_t>(window.placeOf(graph.layout().cellOf(agent.cell)));
    nodes[0] = {{agent.cell}, start, -1, -1, 0};
    buckets[0] = 0;
    std::int16_t count = 1;
    std::int16_t last = 0;
    for (int loss = 0, expansions = 0; loss <= kMostLoss && expansions < kSearchLimit;) {
        const std::int16_t at = buckets[loss];
        if (at < 0) {
            ++loss;
            continue;
        }
        const Node node = nodes[at];
        buckets[loss] = node.next;
        if ((closed[node.place] >> node.ticks & 1) != 0)
            continue;
        closed[node.place] |= static_cast<std::uint8_t>(1U << node.ticks);
        last = node.ticks > nodes[last].ticks || node.step.to == exit ? at : last;
        if (node.ticks == kHorizon || node.step.to == exit)
            break;
        ++expansions;
        const auto ticks = static_cast<std::uint8_t>(node.ticks + 1);
        const auto reach = [&](Step step, int place, int more) {
            const int total =
                loss + more + (clashes(crowd, agent, node.step.to, step.to, ticks) ? kClashLoss : 0);
            if (total <= kMostLoss) {
                nodes[count] = {step, static_cast<std::int16_t>(place), at, buckets[total], ticks};
                buckets[total] = count++;
            }
        };
        reach({node.step.to}, node.place, kWaitLoss);
        std::array<float, kDirectionCount> totals = kind.moveCosts(node.step.to, Way::Forward);
        float least = kInfinity;
        const unsigned moves = graph.moves(node.step.to);
        forEachDirection(moves, [&](unsigned d) {
            const Step step{graph.layout().neighbour(node.step.to, d), static_cast<std::uint8_t>(d)};
            hwy::Prefetch(&bookings_[step.to]);
            totals[d] = window.costs[node.place + window.strideOf(d)] + crowd.nearPriceOf(step, totals[d]);
            least = std::min(least, totals[d]);
        });
        forEachDirection(moves, [&](unsigned d) {
            if (const float more = (totals[d] - least) * perCost; more < kMostLoss)
                reach({graph.layout().neighbour(node.step.to, d), static_cast<std::uint8_t>(d)},
                      node.place + window.strideOf(d), static_cast<int>(more + 0.9F));
        });
    }
    std::array<Step, kSlots> steps;
    for (int at = last; at >= 0; at = nodes[at].parent)
        steps[nodes[at].ticks] = nodes[at].step;
    book(crowd, agent, std::span(steps).first(nodes[last].ticks + 1U));
}

void Lookahead::hold(const CrowdState& crowd, const Agent& agent) {
    std::array<Step, kSlots> steps;
    steps.fill({agent.cell});
    const bool lingers = agent.rests() || agent.noWay;
    const double busyFor = std::clamp(agent.motion.end - crowd.now(), 0.0, double{kSlots});
    book(crowd, agent,
         std::span(steps).first(lingers ? kSlots : std::min(kSlots, 2 + static_cast<int>(busyFor))));
    plans_[agent.index].target = kNoCell;
}

void Lookahead::cancel(const Agent& agent) {
    Plan& plan = plans_[agent.index];
    for (int i = 0; i < plan.size; ++i) {
        AgentIndex& slot = bookings_.edit(plan.steps[i].to)[(plan.tick + static_cast<unsigned>(i)) % kSlots];
        slot = slot == agent.index ? kNobody : slot;
    }
    plan.size = 0;
}

void Lookahead::book(const CrowdState& crowd, const Agent& agent, std::span<const Step> steps) {
    cancel(agent);
    Plan& plan = plans_[agent.index];
    plan.tick = crowd.tick;
    plan.size = static_cast<int>(steps.size());
    plan.target = agent.target;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        plan.steps[i] = steps[i];
        bookings_.edit(steps[i].to)[(crowd.tick + i) % kSlots] = agent.index;
    }
}

} // namespace navlib::detail
