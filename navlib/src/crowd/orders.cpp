#include "crowd/simulation.h"

// The part of a simulation that adds agents, gives them goals and settles them there.
namespace navlib::detail {

Agent& Simulation::add(CellId cell, const AgentOptions& options) {
    if (freeSlots_.empty()) {
        const auto index = static_cast<AgentIndex>(crowd.agents.size());
        const std::size_t count = crowd.agents.size() + 1;
        crowd.agents.resize(count);
        crowd.corridors.resize(count);
        crowd.needs.resize(count);
        lookahead_.resize(count);
        changedRanks_.resize(count);
        order_.resize(count);
        moved_.resize(count);
        ranks_.push_back({std::numeric_limits<std::int64_t>::max(), 0, index});
        freeSlots_.push_back(index);
    }
    const AgentIndex index = freeSlots_.back();
    freeSlots_.pop_back();
    Agent& agent = crowd.agents[index] = {};
    agent.cell = cell;
    agent.index = index;
    agent.heading = *crowd.map.embedding().toGrid(Direction::East); // Flat hexagons have no east.
    agent.serial = ++serials_;
    ++crowd.agentCount;
    setOptions(agent, options);
    crowd.mark(agent, cell, &CellHolders::occupant, index);
    order(agent, cell, nullptr, Arrival::Near);
    return agent;
}

void Simulation::remove(Agent& agent) {
    freeSlots_.push_back(agent.index);
    crowd.uproot(agent);
    router_.forget(agent);
    lookahead_.cancel(agent);
    crowd.setDelay(agent, 0);
    crowd.mark(agent, agent.cell, &CellHolders::occupant, kNobody);
    setOptions(agent, {});
    --crowd.agentCount;
    agent.cell = kNoCell;
    agent.yieldsTo = kNobody;
    agent.list.reset();
}

void Simulation::setOptions(Agent& agent, const AgentOptions& options) {
    crowd.pinnedCount += static_cast<int>(options.pinned) - static_cast<int>(agent.options.pinned);
    agent.options = options;
}

std::shared_ptr<const GoalList> Simulation::share(GoalList::Kind kind, std::span<const Cell> cells,
                                                  std::string_view tag) {
    if (lastList_ && lastList_->kind == kind && lastList_->tag == tag &&
        (kind == GoalList::Kind::Tag || std::ranges::equal(lastList_->cells, cells)))
        return lastList_;
    GoalList list{kind, {cells.begin(), cells.end()}, std::string(tag)};
    for (const Marker& marker : crowd.map.world().markers) {
        if (kind == GoalList::Kind::Tag && marker.tag == tag)
            list.cells.push_back(marker.cell);
    }
    for (const Cell cell : list.cells)
        list.sorted.push_back(crowd.map.idOf(cell));
    std::ranges::sort(list.sorted);
    return lastList_ = std::make_shared<const GoalList>(std::move(list));
}

void Simulation::order(Agent& agent, CellId target, std::shared_ptr<const GoalList> list, Arrival arrival) {
    aimAt(agent, target);
    agent.list = std::move(list);
    agent.arrival = arrival;
    agent.group = agent.list && !agent.hasChoice() ? crowd.map.idOf(agent.list->cells.back()) : target;
    agent.waypoint = 0;
    agent.overdueFor = 0;
    agent.optimal = true;
    agent.status = crowd.hasEnded(agent.motion) ? AgentStatus::Waiting : AgentStatus::Moving;
    noteArrival(agent);
}

void Simulation::aimAt(Agent& agent, CellId target) {
    crowd.uproot(agent);
    router_.forget(agent);
    agent.target = target;
    agent.orderedAt = crowd.tick;
    crowd.ask(agent, Need::Route);
}

/// No other agent has its home there.
void Simulation::moveIn(Agent& agent, CellId home) {
    aimAt(agent, home);
    agent.hasHome = true;
    agent.list.reset();
    crowd.mark(agent, home, &CellHolders::resident, agent.index);
    // Home is mostly so near that a window shows the way, and no route is needed.
    crowd.corridorOf(agent).assign(std::array{Step{home}}, crowd.traffic);
    crowd.needs[agent.index] = Need::Nothing;
}

void Simulation::noteArrival(Agent& agent) {
    constexpr std::size_t kNearWaypoint = 4;
    if (agent.isOnTour()) {
        // A group cannot all stand on a waypoint. To be held up beside it is enough.
        const auto ahead = crowd.corridorOf(agent).ahead();
        const bool isHeldUp = agent.stalled > 0 && !ahead.empty() && ahead.size() <= kNearWaypoint &&
                              agent.arrival == Arrival::Near;
        if (agent.cell == agent.target || isHeldUp) {
            agent.waypoint = static_cast<std::uint32_t>((agent.waypoint + 1) % agent.list->cells.size());
            aimAt(agent, crowd.map.idOf(agent.list->cells[agent.waypoint]));
        }
        return;
    }
    if (!agent.isGoal(agent.cell) || !crowd.hasEnded(agent.motion))
        return;
    const bool isTaken = !agent.hasHome && crowd.isHeld(agent, agent.cell, &CellHolders::resident);
    if (!agent.hasHome && !isTaken)
        moveIn(agent, agent.cell);
    if (!isTaken || agent.arrival == Arrival::Exact)
        agent.status = AgentStatus::Arrived;
    agent.arrival = Arrival::Near;
}

/// Before the agent walks into those who have settled, it takes a free place beside them instead.
void Simulation::makeRoom(Agent& agent) {
    constexpr std::size_t kNearTarget = 3;
    const auto ahead = crowd.corridorOf(agent).ahead();
    if (ahead.empty() || agent.arrival == Arrival::Exact || agent.isOnTour() ||
        (!agent.hasHome && !crowd.isHeld(agent, agent.target, &CellHolders::resident)))
        return;
    Agent* member = nullptr; // Of its own group, at home, and just ahead.
    crowd.coversAny(agent, agent.wish.to, [&](CellId id) {
        const AgentIndex index = crowd.holders[id].resident;
        const bool isMember =
            index != kNobody && index != agent.index && crowd.agents[index].group == agent.group;
        member = isMember ? &crowd.agents[index] : nullptr;
        return isMember;
    });
    const Graph& graph = crowd.graphOf(agent);
    if (!agent.hasHome) {
        const bool isNear =
            member != nullptr || ahead.size() <= kNearTarget || crowd.isBarred(agent, agent.target) ||
            (agent.stalled > 0 && crowd.isHeld(agent, agent.wish.to, &CellHolders::occupant) &&
             ahead.size() <= 4 * kNearTarget);
        if (!isNear || !nearby_.hasTime() || !graph.fits(agent.target))
            return;
        if (const std::optional<CellId> home = nearby_.findHome(crowd, agent)) {
            moveIn(agent, *home);
            agent.optimal = false;
            agent.wish = {agent.cell};
        }
        return;
    }
    // Rather than push through, it takes the member's place and sends that one on to its own.
    const auto distanceHome = [&](CellId id) {
        return graph.openLength(graph.layout().cellOf(id), graph.layout().cellOf(agent.target));
    };
    if (member != nullptr && member->rests() && !member->options.pinned && agent.stalled > 0 &&
        member->options.profile == agent.options.profile &&
        distanceHome(member->cell) < distanceHome(agent.cell)) {
        const CellId farther = agent.target;
        crowd.uproot(agent);
        moveIn(*member, farther);
        moveIn(agent, member->cell);
    }
}

} // namespace navlib::detail
