#pragma once

#include "crowd/corridor.h"
#include "crowd/crowd_map.h"

namespace navlib::detail {

/// Who has to do with one cell.
struct CellHolders {
    AgentIndex occupant = kNobody;
    AgentIndex claimant = kNobody; ///< Moves onto it in the current tick.
    AgentIndex resident = kNobody; ///< Has its home on it.
    double clearAt = 0;            ///< When the last agent to leave it is off it altogether.
};

/// The agents and where they are: what every part of a tick reads and writes.
struct CrowdState {
    CrowdState(const NavMap& navMap, const CrowdOptions& given)
        : map(navMap), options(given), holders(map.layout().size()), traffic(map.layout().size()) {}

    const AgentKind& kindOf(const Agent& agent) const { return map.kind(agent.options.profile); }
    const Graph& graphOf(const Agent& agent) const { return kindOf(agent).graph(); }
    Corridor& corridorOf(const Agent& agent) { return corridors[agent.index]; }
    const Corridor& corridorOf(const Agent& agent) const { return corridors[agent.index]; }

    /// The start of the current tick or, between ticks, of the next.
    double now() const { return static_cast<double>(tick); }
    /// Whether its last move takes up all of the current tick too.
    bool isBusy(const Agent& agent) const { return agent.motion.end > now() + 1 - kInstant; }
    bool hasEnded(const Motion& motion) const { return motion.end < now() + kInstant; }

    /// Whether `test(cell)` holds for any cell that the agent would cover at a position where it fits.
    template <class Test> bool coversAny(const Agent& agent, CellId position, const Test& test) const {
        return std::ranges::any_of(kindOf(agent).body,
                                   [&](CellId offset) { return test(position + offset); });
    }
    /// Whether a pinned agent keeps this one from a position.
    bool isBarred(const Agent& agent, CellId position) const {
        return pinnedCount > 0 && coversAny(agent, position, [&](CellId id) {
                   const AgentIndex other = holders[id].occupant;
                   return other != kNobody && other != agent.index && agents[other].isFixture();
               });
    }
    /// Whether another agent has that role on any cell that this one would cover.
    bool isHeld(const Agent& agent, CellId position, AgentIndex CellHolders::* role) const {
        return coversAny(agent, position, [&](CellId id) {
            return holders[id].*role != kNobody && holders[id].*role != agent.index;
        });
    }
    /// Gives `holder` a role on the cells that the agent covers at a position.
    void mark(const Agent& agent, CellId position, AgentIndex CellHolders::* role, AgentIndex holder) {
        for (const CellId offset : kindOf(agent).body)
            holders.edit(position + offset).*role = holder;
    }

    /// Calls `visit(step, cost)` for each move and link out of a position.
    template <class Visit> static void forEachStep(const Graph& graph, CellId from, const Visit& visit) {
        forEachDirection(graph.moves(from), [&](unsigned d) {
            const CellId to = graph.layout().neighbour(from, d);
            visit(Step{to, static_cast<std::uint8_t>(d)}, static_cast<float>(graph.moveCost(from, to, d)));
        });
        for (const LinkEdge& link : graph.linksAt(from))
            visit(Step{link.there, Step::kLink}, static_cast<float>(link.cost));
    }
    static bool canTake(const Graph& graph, CellId from, Step step) {
        return step.isMove() ? (graph.moves(from) >> step.direction & 1) != 0
                             : graph.cheapestLink(from, step.to) != nullptr;
    }
    static bool canReturn(const Graph& graph, CellId from, Step step) {
        const auto back = step.isMove() ? static_cast<std::uint8_t>(opposite(step.direction)) : Step::kLink;
        return canTake(graph, step.to, {from, back});
    }
    /// A step's cost with its toll.
    float priceOf(const Graph& graph, Step step, float cost) const {
        if (!step.isMove())
            return cost;
        const unsigned moves = graph.moves(step.to);
        const bool isNarrow = (moves & 0x11) == 0 || (moves & 0x44) == 0; // Walls on two opposite sides.
        return cost * Traffic::factor(traffic.at(step.to)[opposite(step.direction)], isNarrow);
    }
    /// Likewise, as windows count it.
    float nearPriceOf(Step step, float cost) const {
        return step.isMove() ? cost * Traffic::nearFactor(traffic.at(step.to)[opposite(step.direction)])
                             : cost;
    }

    void setDelay(Agent& agent, int delay) {
        if (delay == agent.delay)
            return;
        for (const CellId offset : kindOf(agent).body)
            traffic.addDelay(agent.cell + offset, delay - agent.delay);
        agent.delay = static_cast<std::uint16_t>(delay);
    }
    void ask(const Agent& agent, Need need) { needs[agent.index] = std::max(needs[agent.index], need); }
    /// Opens the agent's window if it must. If that shows no way, it asks for one and gives false.
    bool openWindow(const Agent& agent);
    /// The cheapest step from a position by the open window, and past that by the route.
    Step bestStep(const Agent& agent, CellId from) const;
    /// Takes away the agent's home and route.
    void uproot(Agent& agent);

    static constexpr double kInstant = 1e-6; ///< Forgives the rounding of times.

    CrowdMap map;
    CrowdOptions options;
    std::uint64_t tick = 0;
    int agentCount = 0;
    int pinnedCount = 0;
    int windowsLeft = 0; ///< That may be opened in this tick.
    std::vector<Agent> agents;
    std::vector<Corridor> corridors; ///< By agent.
    std::vector<Need> needs;         ///< By agent.
    SparsePlane<CellHolders> holders;
    Traffic traffic;
};

} // namespace navlib::detail
