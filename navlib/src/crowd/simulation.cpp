#include "crowd/simulation.h"

#include "crowd/stepper.h"

#include <hwy/cache_control.h>

namespace navlib::detail {
namespace {

constexpr double kLeastBudget = 4500; // For routes in each tick, in the router's units.
constexpr double kBudgetEach = 4;     // More for each agent.
constexpr double kMostBudget = 30000;
constexpr int kRestingDelay = 800;     // The toll on an agent that stands for good.
constexpr int kStallDelay = 30;        // Added for each tick of being held up, while an eighth fades.
constexpr unsigned kRefreshEvery = 32; // Ticks.
constexpr unsigned kReopenEvery = 16;  // Stalled ticks.
constexpr unsigned kDetourEvery = 12;  // Likewise.
constexpr int kBlockedTicks = 3;       // After which the blocker has to give way.
constexpr int kWide = 4;               // Cells across.
constexpr unsigned kOverdue = 100;     // Stalled ticks.
constexpr int kOverdueMoves = 16;
constexpr unsigned kClaimStall = 2; // Stalled ticks. A claim that lasted would undo each push in a maze.
constexpr int kWindowShare = 8;     // One in so many agents may open a window in a tick.
constexpr int kLeastWindows = 32;
constexpr int kYieldMoves = 200;

/// The cells across the narrower way, up to `kWide`.
int widthAt(const Graph& graph, CellId id) {
    const auto across = [&](unsigned direction) {
        int width = 1;
        for (const unsigned d : {direction, opposite(direction)}) {
            for (CellId at = id; width < kWide && (graph.moves(at) >> d & 1) != 0; ++width)
                at = graph.layout().neighbour(at, d);
        }
        return width;
    };
    return std::min(across(0), across(2));
}

/// A doorway carries most if nobody in it is pushed back, so the narrower an agent's place, the better its
/// claim. So that this starves nobody, one who has waited very long has the best for a while.
void noteClaim(const Graph& graph, Agent& agent, bool advanced) {
    if (agent.stalled >= kOverdue)
        agent.overdueFor = kOverdueMoves;
    else if (agent.overdueFor > 0 && (advanced || agent.rests()))
        --agent.overdueFor;
    if (agent.turn == Agent::Turn::Moves)
        agent.claim =
            static_cast<std::uint8_t>(agent.next.isMove() ? kWide - widthAt(graph, agent.cell) : kWide - 1);
    if (agent.stalled > kClaimStall && agent.blockedFor == 0) // Else it is about to be given way.
        agent.claim = 0;
}

} // namespace

Simulation::Simulation(const NavMap& map, const CrowdOptions& options)
    : crowd(map, options),
      router_(crowd.map.layout().size()),
      lookahead_(crowd.map.layout().size()),
      nearby_(crowd.map.layout().size()) {}

void Simulation::step() {
    followMap();
    const auto budget = static_cast<int>(
        crowd.options.effort * std::min(kLeastBudget + kBudgetEach * crowd.agentCount, kMostBudget));
    // Nobody has moved yet, so a first tick is part of setting up, and may take longer.
    router_.run(crowd, crowd.tick == 0 ? 16 * budget : budget);
    nearby_.allow(budget);
    crowd.windowsLeft = kLeastWindows + crowd.agentCount / kWindowShare;
    // The start moves on, so that the same agents do not always find the budgets spent.
    const std::size_t slots = crowd.agents.size();
    for (std::size_t i = 0, first = crowd.tick * (slots / 8 + 1); i < slots; ++i) {
        if (const Agent* soon = prefetchAfter((first + i) % slots))
            lookahead_.prefetchFor(*soon);
        Agent& agent = crowd.agents[(first + i) % slots];
        if (!agent.exists())
            continue;
        const bool isStill = crowd.isBusy(agent) || agent.isFixture();
        agent.turn = isStill ? Agent::Turn::Stays : Agent::Turn::Open;
        agent.pushes = 0;
        agent.wish = {agent.cell};
        if (isStill)
            lookahead_.hold(crowd, agent);
        else
            agent.wish = chooseWish(agent);
    }
    sortByRank();
    crowd.windowsLeft += kLeastWindows + crowd.agentCount / kWindowShare / 4; // For those who are pushed.
    Stepper(crowd, lookahead_, moved_).run(std::span(order_).first(crowd.agentCount));
    ++crowd.tick;
    for (std::size_t slot = 0; slot < slots; ++slot) {
        prefetchAfter(slot);
        if (crowd.agents[slot].exists())
            noteProgress(crowd.agents[slot]);
    }
}

// A corridor's first line says which of its others are wanted, so that is fetched earlier still.
const Agent* Simulation::prefetchAfter(std::size_t slot) const {
    constexpr std::size_t kLead = 3;
    if (slot + 2 * kLead >= crowd.agents.size())
        return nullptr;
    hwy::Prefetch(&crowd.corridors[slot + 2 * kLead]);
    const Agent& agent = crowd.agents[slot + kLead];
    if (!agent.exists())
        return nullptr;
    crowd.corridorOf(agent).prefetchAround(crowd.map.layout().cellOf(agent.cell));
    hwy::Prefetch(&crowd.traffic.at(agent.cell));
    return &agent;
}

void Simulation::followMap() {
    crowd.map.catchUp();
    const ProfileMask changes = crowd.map.takeChanges();
    if (changes == 0)
        return;
    lastList_.reset();
    for (Agent& agent : crowd.agents) {
        if (!agent.exists() || (changes >> agent.options.profile & 1) == 0)
            continue;
        if (agent.list && agent.list->kind == GoalList::Kind::Tag) {
            std::shared_ptr<const GoalList> list = share(GoalList::Kind::Tag, {}, agent.list->tag);
            if (list->sorted != agent.list->sorted) {
                aimAt(agent, agent.target);
                agent.list = std::move(list);
            }
        }
        crowd.corridorOf(agent).close();
        if (!agent.rests())
            crowd.ask(agent, agent.noWay ? Need::Route : Need::Review);
    }
}

Step Simulation::chooseWish(Agent& agent) {
    const Graph& graph = crowd.graphOf(agent);
    if (!graph.fits(agent.cell)) {
        lookahead_.hold(crowd, agent);
        return escapeWall(agent);
    }
    if (agent.hasHome && !graph.fits(agent.target))
        order(agent, agent.cell, nullptr, Arrival::Near);
    // One that was pushed off its home lets the other pass before it turns back.
    const bool pauses =
        agent.hasHome && agent.motion.from == agent.target && crowd.now() < agent.motion.end + 1;
    if (agent.rests() || pauses) {
        lookahead_.hold(crowd, agent);
        agent.wish = {pauses ? agent.target : agent.cell};
    } else {
        agent.wish = lookahead_.wishOf(crowd, agent);
        makeRoom(agent);
    }
    const Step own = agent.wish.stays() ? Step{agent.cell} : agent.wish;
    if (agent.yieldsTo == kNobody)
        return own;
    Agent& other = crowd.agents[agent.yieldsTo];
    std::optional<Step> step;
    if (other.exists() && !other.rests() && --agent.yieldTicks > 0) {
        if (!nearby_.hasTime())
            return {agent.cell};
        crowd.openWindow(other);
        const bool isGuided = !agent.rests() && crowd.openWindow(agent);
        step = nearby_.giveWay(crowd, agent, other, isGuided ? crowd.bestStep(agent, agent.cell) : own);
    }
    if (!step)
        agent.yieldsTo = kNobody;
    else
        lookahead_.hold(crowd, agent);
    return step.value_or(own);
}

/// For an agent that was built over: a step to a neighbouring position where it fits.
Step Simulation::escapeWall(const Agent& agent) const {
    const Graph& graph = crowd.graphOf(agent);
    const Cell here = graph.layout().cellOf(agent.cell);
    unsigned fitting = 0;
    for (unsigned d = 0; d < kDirectionCount; ++d)
        fitting |= static_cast<unsigned>(graph.fits(here + kSteps[d])) << d;
    const unsigned moves = graph.movesAmong(agent.cell, fitting);
    Step best{agent.cell};
    for (const unsigned d : {1, 3, 5, 7, 0, 2, 4, 6}) {
        if ((moves >> d & 1) == 0)
            continue;
        const CellId to = graph.layout().neighbour(agent.cell, d);
        if (best.stays() || !crowd.isHeld(agent, to, &CellHolders::occupant))
            best = {to, static_cast<std::uint8_t>(d)};
    }
    return best;
}

Simulation::Rank Simulation::rankOf(const Agent& agent) const {
    constexpr std::int64_t kLast = std::numeric_limits<std::int64_t>::max();
    if (!agent.exists() || (agent.rests() && agent.yieldsTo == kNobody))
        return {agent.exists() ? kLast - 1 : kLast, 0, agent.index};
    // One that gives way comes just before the one for whom it does, and so can push that one back.
    constexpr unsigned kLongestChain = 7;
    const Agent* leader = &agent;
    unsigned depth = 0;
    for (; leader->yieldsTo != kNobody && depth < kLongestChain; ++depth)
        leader = &crowd.agents[leader->yieldsTo];
    // Among equal priorities those with a claim go first, then those much nearer to their goals, who will
    // soonest be out of the way, and then the older orders. Those who have settled come after all who travel.
    constexpr std::size_t kMuchNearer = 32; // Steps.
    const std::uint64_t distance = crowd.corridorOf(*leader).ahead().size() / kMuchNearer;
    const int claim = leader->overdueFor > 0 ? kWide : leader->claim;
    return {(leader->hasHome ? std::int64_t{1} << 40 : 0) -
                std::int64_t{kWide + 1} * leader->options.priority - claim,
            distance << 58 | leader->orderedAt << 19 | std::uint64_t{leader->index} << 3 |
                (kLongestChain - depth),
            agent.index};
}

// Few ranks change in a tick, so only those are sorted, and merged into the rest.
void Simulation::sortByRank() {
    auto kept = ranks_.begin();
    auto changed = changedRanks_.begin();
    for (const Rank before : ranks_) {
        const Rank rank = rankOf(crowd.agents[before.agent]);
        *(rank == before ? kept : changed)++ = rank;
    }
    std::sort(changedRanks_.begin(), changed);
    for (auto out = ranks_.end(); changed != changedRanks_.begin();)
        *--out = kept != ranks_.begin() && kept[-1] > changed[-1] ? *--kept : *--changed;
    std::ranges::transform(ranks_, order_.begin(), &Rank::agent);
}

void Simulation::noteProgress(Agent& agent) {
    Corridor& corridor = crowd.corridorOf(agent);
    const bool moved = agent.turn == Agent::Turn::Moves;
    const bool isWalking = agent.motion.end > crowd.now() - 1 + CrowdState::kInstant;
    const bool advanced = moved && corridor.advance(crowd.map.layout(), agent.cell, crowd.traffic);
    agent.optimal &= !moved || (advanced && corridor.passes(agent.cell) &&
                                corridor.ahead()[0].direction == agent.next.direction);
    if (advanced || agent.rests())
        agent.stalled = 0;
    else if (moved || !isWalking)
        ++agent.stalled;
    const bool isHeldUp = agent.stalled > 0 && !corridor.empty();
    crowd.setDelay(agent, agent.rests() || agent.noWay ? kRestingDelay
                                                       : agent.delay * 7 / 8 + (isHeldUp ? kStallDelay : 0));
    noteBlocker(agent);
    noteClaim(crowd.graphOf(agent), agent, advanced);
    if (agent.rests()) // So if it is pushed off, it comes after whoever did that.
        agent.orderedAt = crowd.tick;

    if (!agent.rests() && !corridor.empty()) {
        constexpr std::size_t kRunningOut = 48;
        if (agent.stalled % kReopenEvery == kReopenEvery - 1)
            corridor.outdate();
        if (corridor.ahead().size() < kRunningOut && corridor.ahead().back().to != agent.target)
            crowd.ask(agent, Need::Route);
        else if (agent.stalled % kDetourEvery == kDetourEvery - 1)
            crowd.ask(agent, Need::Detour);
        else if ((crowd.tick + agent.index) % kRefreshEvery == 0)
            crowd.ask(agent, Need::Refresh);
    }
    const bool isBuiltOver = !crowd.graphOf(agent).fits(agent.cell);
    if (moved && !crowd.graphOf(agent).fits(agent.motion.from) && !agent.rests())
        crowd.ask(agent, Need::Route);
    const bool isStuck =
        agent.noWay || isBuiltOver || agent.stalled * agent.options.speed >= crowd.options.patience;
    agent.status = isStuck ? AgentStatus::Stuck : isWalking ? AgentStatus::Moving : AgentStatus::Waiting;
    if (!isBuiltOver)
        noteArrival(agent);
}

/// Pushing is not enough in a dead end, or where a body needs several steps to get clear.
void Simulation::noteBlocker(Agent& agent) {
    const AgentIndex index = std::exchange(agent.blocker, kNobody);
    if (index != kNobody && crowd.isBusy(crowd.agents[index]))
        return;
    agent.blockedFor = index != kNobody && agent.stalled > 0 ? agent.blockedFor + 1 : 0;
    if (agent.blockedFor < kBlockedTicks)
        return;
    Agent& blocker = crowd.agents[index];
    if (blocker.index == agent.yieldsTo) { // It cannot be pushed back, so perhaps the other way round works.
        if (agent.blockedFor >= 4 * kBlockedTicks) {
            agent.yieldsTo = kNobody;
            agent.blockedFor = 0;
        }
        return;
    }
    if (blocker.isFixture() || rankOf(blocker) < rankOf(agent))
        return;
    blocker.yieldsTo = agent.index;
    blocker.yieldTicks = static_cast<std::uint16_t>(
        std::min(kYieldMoves / std::min(agent.options.speed, blocker.options.speed), 65535.0));
    agent.blockedFor = 0;
}

std::size_t Simulation::byteCount() const {
    constexpr std::size_t kEach =
        sizeof(Agent) + sizeof(Corridor) + 2 * sizeof(Rank) + 3 * sizeof(AgentIndex);
    return crowd.agents.size() * kEach + crowd.holders.byteCount() + crowd.traffic.byteCount() +
           router_.byteCount() + lookahead_.byteCount() + nearby_.byteCount();
}

} // namespace navlib::detail
