#include "crowd/crowd_state.h"

namespace navlib::detail {

bool CrowdState::openWindow(const Agent& agent) {
    Corridor& corridor = corridorOf(agent);
    if (corridor.empty() || agent.noWay)
        return false;
    const Cell here = map.layout().cellOf(agent.cell);
    if (corridor.serves(here))
        return true;
    if (windowsLeft == 0)
        return corridor.window().costAt(here) < kInfinity;
    --windowsLeft;
    if (corridor.open(*this, agent))
        return true;
    // The cheapest route knows nothing of pinned agents, and a detour does.
    ask(agent, pinnedCount > 0 && corridor.passes(agent.cell) ? Need::Detour : Need::Route);
    return false;
}

Step CrowdState::bestStep(const Agent& agent, CellId from) const {
    const Corridor& corridor = corridorOf(agent);
    if (const auto beyond = corridor.beyond(); beyond[0].to == from)
        return beyond.size() > 1 && canTake(graphOf(agent), from, beyond[1]) ? beyond[1] : Step{from};
    Step best{from};
    float least = kInfinity;
    const float here = corridor.window().costAt(map.layout().cellOf(from));
    forEachStep(graphOf(agent), from, [&](Step step, float cost) {
        const float onward = corridor.window().costAt(map.layout().cellOf(step.to));
        // Tolls have changed since the window was opened, so only going downhill is sure to end.
        if (const float total = onward + nearPriceOf(step, cost); onward <= here && total < least) {
            least = total;
            best = step;
        }
    });
    return best;
}

void CrowdState::uproot(Agent& agent) {
    if (std::exchange(agent.hasHome, false))
        mark(agent, agent.target, &CellHolders::resident, kNobody);
    corridorOf(agent).clear(traffic);
    needs[agent.index] = Need::Nothing;
    agent.noWay = false;
    agent.stalled = 0;
}

} // namespace navlib::detail
