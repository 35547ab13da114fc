#include "navlib/c/crowd.h"

#include "capi/handles.h"
#include "navlib/crowd.h"

using namespace navlib;
using namespace navlib::capi;

struct NavlibCrowd {
    Crowd crowd;

    // Scratch, kept so that a warm call allocates nothing.
    std::vector<Cell> cells = {};
    std::vector<AgentState> states = {};
};

namespace {

static_assert(NAVLIB_ARRIVAL_EXACT == static_cast<int>(Arrival::Exact) &&
              NAVLIB_AGENT_STUCK == static_cast<int>(AgentStatus::Stuck));

CrowdOptions crowdOptionsFromC(Call& call, const NavlibCrowdOptions* given) {
    if (given == nullptr || !call.hasSettings(given, "the options struct"))
        return {};
    return {.effort = given->effort, .evenPace = given->even_pace, .patience = given->patience};
}

AgentOptions agentOptionsFromC(Call& call, const NavlibAgentOptions* given) {
    if (given == nullptr || !call.hasSettings(given, "the options struct"))
        return {};
    return {.profile = given->profile,
            .speed = given->speed,
            .priority = given->priority,
            .pinned = given->pinned};
}

NavlibAgentState stateToC(const AgentState& state) {
    return {.id = static_cast<std::uint64_t>(state.id),
            .cell = toC(state.cell),
            .heading = static_cast<NavlibDirection>(state.heading),
            .position = toC(state.position),
            .status = static_cast<NavlibAgentStatus>(state.status),
            .optimal = state.optimal};
}

template <class Action> NavlibStatus withCrowd(const NavlibCrowd* crowd, const Action& action) {
    return withHandle(crowd, "the crowd", action);
}

/// Gives the agent the goal that `make(call)` gives.
template <class Make>
NavlibStatus order(NavlibCrowd* crowd, uint64_t agent, NavlibArrival arrival, const Make& make) {
    return withCrowd(crowd, [&](Call& call) {
        const CrowdGoal goal = make(call);
        if (const Arrival manner = call.choice(arrival, Arrival::Exact, "the arrival"); call.ok())
            call.accepts(crowd->crowd.setGoal(AgentId{agent}, goal, manner));
    });
}

} // namespace

NavlibCrowdOptions navlib_default_crowd_options() {
    const CrowdOptions options;
    return {sizeof(NavlibCrowdOptions), options.patience, options.effort, options.evenPace};
}

NavlibAgentOptions navlib_default_agent_options() {
    const AgentOptions options;
    return {sizeof(NavlibAgentOptions), options.profile, options.speed, options.priority, options.pinned};
}

NavlibStatus navlib_crowd_create(const NavlibMap* map, const NavlibCrowdOptions* options,
                                 NavlibCrowd** crowd) {
    return withHandle(map, "the map", [&](Call& call) {
        if (Result<Crowd> made = Crowd::create(map->map, crowdOptionsFromC(call, options));
            call.accepts(made))
            call.create(crowd, *std::move(made));
    });
}

NavlibStatus navlib_crowd_copy(const NavlibCrowd* crowd, NavlibCrowd** copy) {
    return withCrowd(crowd, [&](Call& call) { call.create(copy, crowd->crowd); });
}

void navlib_crowd_destroy(NavlibCrowd* crowd) { delete crowd; }

NavlibStatus navlib_crowd_has_room(NavlibCrowd* crowd, NavlibCell cell, int32_t profile, bool* fits) {
    return withCrowd(crowd, [&](Call& call) { call.give(fits, crowd->crowd.hasRoom(fromC(cell), profile)); });
}

NavlibStatus navlib_crowd_add(NavlibCrowd* crowd, NavlibCell cell, const NavlibAgentOptions* options,
                              uint64_t* agent) {
    return withCrowd(crowd, [&](Call& call) {
        const AgentOptions converted = agentOptionsFromC(call, options);
        if (!call.has(agent, "the place for the id"))
            return;
        if (const Result<AgentId> added = crowd->crowd.add(fromC(cell), converted); call.accepts(added))
            *agent = static_cast<std::uint64_t>(*added);
    });
}

NavlibStatus navlib_crowd_remove(NavlibCrowd* crowd, uint64_t agent) {
    return withCrowd(crowd, [&](Call& call) { call.accepts(crowd->crowd.remove(AgentId{agent})); });
}

NavlibStatus navlib_crowd_set_options(NavlibCrowd* crowd, uint64_t agent, const NavlibAgentOptions* options) {
    return withCrowd(crowd, [&](Call& call) {
        if (const AgentOptions converted = agentOptionsFromC(call, options); call.ok())
            call.accepts(crowd->crowd.setOptions(AgentId{agent}, converted));
    });
}

NavlibStatus navlib_crowd_set_goal(NavlibCrowd* crowd, uint64_t agent, NavlibCell goal,
                                   NavlibArrival arrival) {
    return order(crowd, agent, arrival, [&](Call&) { return fromC(goal); });
}

NavlibStatus navlib_crowd_set_goals(NavlibCrowd* crowd, uint64_t agent, const NavlibCell* goals,
                                    int32_t count, NavlibArrival arrival) {
    return order(crowd, agent, arrival,
                 [&](Call& call) { return copyIn(call, crowd->cells, goals, count, "the goal list"); });
}

NavlibStatus navlib_crowd_set_goal_tag(NavlibCrowd* crowd, uint64_t agent, const char* tag,
                                       NavlibArrival arrival) {
    return order(crowd, agent, arrival, [&](Call& call) { return Tag{call.text(tag, "the tag")}; });
}

NavlibStatus navlib_crowd_set_goal_zone(NavlibCrowd* crowd, uint64_t agent, const char* zone,
                                        NavlibArrival arrival) {
    return order(crowd, agent, arrival, [&](Call& call) { return InZone{call.text(zone, "the zone")}; });
}

NavlibStatus navlib_crowd_set_patrol(NavlibCrowd* crowd, uint64_t agent, const char* patrol,
                                     NavlibArrival arrival) {
    return order(crowd, agent, arrival,
                 [&](Call& call) { return OnPatrol{call.text(patrol, "the patrol")}; });
}

NavlibStatus navlib_crowd_set_waypoints(NavlibCrowd* crowd, uint64_t agent, const NavlibCell* cells,
                                        int32_t count, bool looped, NavlibArrival arrival) {
    return order(crowd, agent, arrival, [&](Call& call) {
        return Waypoints{copyIn(call, crowd->cells, cells, count, "the waypoint list"), looped};
    });
}

NavlibStatus navlib_crowd_clear_goal(NavlibCrowd* crowd, uint64_t agent) {
    return withCrowd(crowd, [&](Call& call) { call.accepts(crowd->crowd.clearGoal(AgentId{agent})); });
}

NavlibStatus navlib_crowd_step(NavlibCrowd* crowd) {
    return withCrowd(crowd, [&](Call&) { crowd->crowd.step(); });
}

NavlibStatus navlib_crowd_state(const NavlibCrowd* crowd, uint64_t agent, double share,
                                NavlibAgentState* state) {
    return withCrowd(crowd, [&](Call& call) {
        if (const Result<AgentState> found = crowd->crowd.state(AgentId{agent}, share); call.accepts(found))
            call.give(state, stateToC(*found));
    });
}

NavlibStatus navlib_crowd_states(NavlibCrowd* crowd, double share, NavlibAgentState* states, int32_t capacity,
                                 int32_t* count) {
    return withCrowd(crowd, [&](Call& call) {
        crowd->crowd.states(crowd->states, share);
        copyOut(call, crowd->states, states, capacity, count, stateToC);
    });
}

NavlibStatus navlib_crowd_agent_at(const NavlibCrowd* crowd, NavlibCell cell, uint64_t* agent) {
    return withCrowd(crowd, [&](Call& call) {
        call.give(agent, static_cast<std::uint64_t>(crowd->crowd.agentAt(fromC(cell)).value_or(AgentId{})));
    });
}

NavlibStatus navlib_crowd_info(const NavlibCrowd* crowd, NavlibCrowdInfo* info) {
    return withCrowd(crowd, [&](Call& call) {
        call.give(info, {crowd->crowd.size(), crowd->crowd.ticks(), crowd->crowd.byteCount()});
    });
}
