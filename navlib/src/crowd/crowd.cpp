#include "navlib/crowd.h"

#include "crowd/simulation.h"
#include "data/validate.h"
#include "search/zone_targets.h"

namespace navlib {

using namespace detail;

namespace {

constexpr unsigned kSlotBits = 16;

AgentId agentIdOf(const Agent& agent) { return AgentId{agent.serial << kSlotBits | agent.index}; }

Result<Agent*> findAgent(CrowdState& crowd, AgentId id) {
    const std::size_t index = static_cast<AgentIndex>(id);
    if (index < crowd.agents.size() && crowd.agents[index].exists() && agentIdOf(crowd.agents[index]) == id)
        return &crowd.agents[index];
    return invalid("the crowd has no such agent");
}

Result<> checkAgentOptions(const CrowdState& crowd, const AgentOptions& options) {
    if (options.speed >= kMinAgentSpeed && options.speed <= 1)
        return checkIndex(options.profile, crowd.map.world().profiles.size(), "profile");
    return invalid("an agent's speed must be from 0.001 to 1 moves a tick");
}

Point positionAt(const CrowdState& crowd, const Agent& agent, double time) {
    const bool isEarlier = time < agent.motion.start;
    const Motion& motion = isEarlier ? agent.earlier : agent.motion;
    const Point to = crowd.map.positionOf(isEarlier ? agent.motion.from : agent.cell, agent.options.profile);
    if (motion.from == kNoCell || time > motion.end - CrowdState::kInstant)
        return to;
    const Point from = crowd.map.positionOf(motion.from, agent.options.profile);
    const double share = std::max(0.0, (time - motion.start) / (motion.end - motion.start));
    if (motion.direction == Step::kLink) // What lies between its ends is no part of the way.
        return share < 0.5 ? from : to;
    return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

AgentState stateOf(const CrowdState& crowd, const Agent& agent, double share) {
    const double time = crowd.now() - 1 + (share > 0 ? std::min(share, 1.0) : 0);
    return {agentIdOf(agent),
            crowd.map.cellOf(agent.cell),
            positionAt(crowd, agent, time),
            agent.heading,
            agent.status,
            agent.optimal};
}

} // namespace

std::string_view nameOf(AgentStatus status) {
    constexpr std::array<std::string_view, 4> kNames{"moving", "waiting", "arrived", "stuck"};
    return kNames[static_cast<std::size_t>(status)];
}

Crowd::Crowd(const NavMap& map, const CrowdOptions& options)
    : simulation_(std::make_unique<Simulation>(map, options)) {}
Crowd::Crowd(const NavMap& map) : Crowd(map, {}) {}
Crowd::Crowd(const Crowd& other) : simulation_(std::make_unique<Simulation>(*other.simulation_)) {
    simulation_->noteCopied();
}
Crowd& Crowd::operator=(const Crowd& other) { return *this = Crowd(other); }
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

Result<Crowd> Crowd::create(const NavMap& map, const CrowdOptions& options) {
    if (options.patience < 1)
        return invalid("a crowd's patience must be 1 or more");
    if (options.effort >= 0.01 && options.effort <= 1000)
        return Crowd(map, options);
    return invalid("a crowd's effort must be from 0.01 to 1000");
}

bool Crowd::hasRoom(Cell cell, int profile) {
    CrowdState& crowd = simulation_->crowd;
    if (profile < 0 || profile >= std::ssize(crowd.map.world().profiles) ||
        !crowd.map.world().grid.contains(cell))
        return false;
    crowd.map.catchUp(profile);
    Agent newcomer;
    newcomer.options.profile = profile;
    const CellId id = crowd.map.idOf(cell);
    return crowd.graphOf(newcomer).fits(id) && !crowd.isHeld(newcomer, id, &CellHolders::occupant);
}

Result<AgentId> Crowd::add(Cell cell, const AgentOptions& options) {
    const CrowdState& crowd = simulation_->crowd;
    NAVLIB_TRY(checkAgentOptions(crowd, options));
    NAVLIB_TRY(checkCell(crowd.map.world().grid, cell, "the agent's cell"));
    if (size() == kMaxAgents)
        return Error{ErrorCode::LimitExceeded, "a crowd has at most 65535 agents"};
    if (hasRoom(cell, options.profile))
        return agentIdOf(simulation_->add(crowd.map.idOf(cell), options));
    const bool fits = crowd.map.kind(options.profile).graph().fits(crowd.map.idOf(cell));
    return invalid((fits ? "another agent is in the way at " : "the agent does not fit at ") + toText(cell));
}

Result<> Crowd::remove(AgentId agent) {
    const Result<Agent*> found = findAgent(simulation_->crowd, agent);
    NAVLIB_TRY(found);
    simulation_->remove(**found);
    return {};
}

Result<> Crowd::setOptions(AgentId agent, const AgentOptions& options) {
    const Result<Agent*> found = findAgent(simulation_->crowd, agent);
    NAVLIB_TRY(found);
    NAVLIB_TRY(checkAgentOptions(simulation_->crowd, options));
    if (options.profile != (*found)->options.profile)
        return invalid("an agent's profile cannot change; remove it and add another");
    simulation_->setOptions(**found, options);
    return {};
}

Result<> Crowd::setGoal(AgentId agent, const CrowdGoal& goal, Arrival arrival) {
    CrowdMap& map = simulation_->crowd.map;
    const Result<Agent*> found = findAgent(simulation_->crowd, agent);
    NAVLIB_TRY(found);
    if (arrival > Arrival::Exact)
        return invalid("the kind of arrival is unknown");
    if (const Cell* cell = std::get_if<Cell>(&goal)) {
        NAVLIB_TRY(checkCell(map.world().grid, *cell, "the goal"));
        simulation_->order(**found, map.idOf(*cell), nullptr, arrival);
        return {};
    }
    if (const auto* zone = std::get_if<InZone>(&goal)) {
        map.catchUp();
        NAVLIB_TRY(checkZone(map.world(), *zone));
        std::vector<Cell> cells;
        for (const Zone& each : map.world().zones) {
            if (isNamedBy(each, *zone))
                cells.insert(cells.end(), each.cells.begin(), each.cells.end());
        }
        return setGoal(agent, cells, arrival);
    }
    if (const auto* named = std::get_if<OnPatrol>(&goal)) {
        map.catchUp();
        const SharedList<Patrol> patrols = map.world().patrols;
        const int index = indexOfName(patrols.items(), named->name);
        if (index < 0)
            return Error{ErrorCode::UnknownName, "there is no patrol '" + std::string(named->name) + "'"};
        return setGoal(agent, Waypoints{patrols[index].waypoints, patrols[index].looped}, arrival);
    }
    std::shared_ptr<const GoalList> list;
    if (const Tag* tag = std::get_if<Tag>(&goal)) {
        map.catchUp();
        list = simulation_->share(GoalList::Kind::Tag, {}, tag->name);
        if (list->cells.empty())
            return Error{ErrorCode::UnknownName, "no marker has the tag '" + list->tag + "'"};
    } else {
        const Waypoints* tour = std::get_if<Waypoints>(&goal);
        const auto cells = tour != nullptr ? tour->cells : *std::get_if<std::span<const Cell>>(&goal);
        if (cells.empty())
            return invalid("the goal has no cells");
        NAVLIB_TRY(checkCells(map.world().grid, cells, "the goal"));
        using Kind = GoalList::Kind;
        const bool loops = tour != nullptr && tour->looped && cells.size() > 1;
        list = simulation_->share(tour == nullptr ? Kind::Cells
                                  : loops         ? Kind::Loop
                                                  : Kind::Waypoints,
                                  cells, {});
    }
    simulation_->order(**found, map.idOf(list->cells[0]), list, arrival);
    return {};
}

Result<> Crowd::clearGoal(AgentId agent) {
    const Result<Agent*> found = findAgent(simulation_->crowd, agent);
    NAVLIB_TRY(found);
    simulation_->order(**found, (*found)->cell, nullptr, Arrival::Near);
    return {};
}

void Crowd::step() { simulation_->step(); }

Result<AgentState> Crowd::state(AgentId agent, double share) const {
    const Result<Agent*> found = findAgent(simulation_->crowd, agent);
    NAVLIB_TRY(found);
    return stateOf(simulation_->crowd, **found, share);
}

void Crowd::states(std::vector<AgentState>& states, double share) const {
    states.clear();
    for (const Agent& agent : simulation_->crowd.agents) {
        if (agent.exists())
            states.push_back(stateOf(simulation_->crowd, agent, share));
    }
}

std::optional<AgentId> Crowd::agentAt(Cell cell) const {
    const CrowdState& crowd = simulation_->crowd;
    if (!crowd.map.world().grid.contains(cell))
        return std::nullopt;
    const AgentIndex index = crowd.holders[crowd.map.idOf(cell)].occupant;
    return index == kNobody ? std::nullopt : std::optional(agentIdOf(crowd.agents[index]));
}

int Crowd::size() const { return simulation_->crowd.agentCount; }
std::uint64_t Crowd::ticks() const { return simulation_->crowd.tick; }
std::size_t Crowd::byteCount() const { return simulation_->byteCount(); }

} // namespace navlib
