#include "crowd.h"

#include "question.h"

namespace addon {
namespace {

using gd::Ref;
using navlib::AgentState;

struct Crowd : gd::Instance {
    static constexpr const char* kName = "WaypaintCrowd";
    static constexpr const char* kParent = "RefCounted";

    Crowd(Ref<Map> owner, const navlib::CrowdOptions& options)
        : resource(std::move(owner)),
          map(resource->shared()),
          crowd(*navlib::Crowd::create(map->ready(), options)) {}
    explicit Crowd(const Crowd* other) : resource(other->resource), map(other->map), crowd(other->crowd) {}

    /// With the map's changes applied.
    navlib::Crowd& current() {
        if (resource->shared() != map)
            throw gd::Error("the map has been replaced, so the crowd must be made again");
        map->ready();
        return crowd;
    }
    AgentState state(std::int64_t agent, double share = 1) const { return *crowd.state(idOf(agent), share); }
    template <class ValueOf> auto each(double share, const ValueOf& valueOf) {
        crowd.states(states, share);
        std::vector<std::invoke_result_t<ValueOf, const AgentState&>> values(states.size());
        std::ranges::transform(states, values.begin(), valueOf);
        return values;
    }
    static navlib::AgentId idOf(std::int64_t agent) { return static_cast<navlib::AgentId>(agent); }

    Ref<Map> resource;
    std::shared_ptr<SharedMap> map;
    navlib::Crowd crowd;
    std::vector<AgentState> states;
};

/// It points into both arguments.
navlib::CrowdGoal crowdGoalOf(const Goal::Parts& goal, std::span<const navlib::Cell> cells) {
    if (goal.kind == Goal::Kind::Matching || !goal.costs.empty())
        throw gd::Error("a crowd's goal can have no test and no costs");
    switch (goal.kind) {
    case Goal::Kind::Cell:
        return cells[0];
    case Goal::Kind::Tag:
        return navlib::Tag{goal.name};
    case Goal::Kind::Zone:
        return navlib::InZone{goal.name};
    case Goal::Kind::Waypoints:
        return navlib::Waypoints{cells, goal.looped};
    case Goal::Kind::Patrol:
        return navlib::OnPatrol{goal.name};
    default:
        return cells;
    }
}

void describeOrders(gd::Class<Crowd>& c) {
    c.method(
        "add(cell, profile = '', speed = 1, priority = 0, pinned = false)",
        "Adds an agent and returns its id, which is never 0. It is an error unless [method has_room]. [param "
        "speed] "
        "is in moves a tick, at most 1. The higher [param priority] goes first. Once a [param pinned] agent "
        "has "
        "arrived, it steps aside for nobody.",
        [](Crowd& self, Vector2i cell, const std::string& profile, double speed, int priority, bool pinned) {
            return static_cast<std::int64_t>(*self.current().add(
                self.map->frame().inside(cell), {self.map->profileNamed(profile), speed, priority, pinned}));
        });
    c.method(
        "has_room(cell, profile = '')", "Returns whether an agent fits at the cell, clear of all others.",
        [](Crowd& self, Vector2i cell, const std::string& profile) {
            return self.current().hasRoom(self.map->frame().toGrid(cell), self.map->profileNamed(profile));
        });
    c.method("configure(agent, profile = '', speed = 1, priority = 0, pinned = false)",
             "Changes what [method add] was given. The profile must stay the same.",
             [](Crowd& self, std::int64_t agent, const std::string& profile, double speed, int priority,
                bool pinned) {
                 self.crowd
                     .setOptions(Crowd::idOf(agent),
                                 {self.map->profileNamed(profile), speed, priority, pinned})
                     .orThrow();
             });
    c.method("remove(agent)", "Removes an agent.",
             [](Crowd& self, std::int64_t agent) { self.crowd.remove(Crowd::idOf(agent)).orThrow(); });
    c.method(
        "set_goal(agent, goal, exact = false)",
        "Sends an agent somewhere. If another has settled there, it takes the nearest free place or, with "
        "[param exact], makes the other step aside.",
        [](Crowd& self, std::int64_t agent, const Ref<Goal>& goal, bool exact) {
            const std::vector<navlib::Cell> cells = self.map->frame().toGrid(goal->parts.cells);
            self.current()
                .setGoal(Crowd::idOf(agent), crowdGoalOf(goal->parts, cells),
                         exact ? navlib::Arrival::Exact : navlib::Arrival::Near)
                .orThrow();
        });
    c.method("clear_goal(agent)", "Makes an agent settle where it is.",
             [](Crowd& self, std::int64_t agent) { self.crowd.clearGoal(Crowd::idOf(agent)).orThrow(); });
}

void describeStates(gd::Class<Crowd>& c) {
    using enum navlib::AgentStatus;
    c.enumeration<navlib::AgentStatus>(
        "Status",
        {{"STATUS_MOVING", Moving, "It moved in this tick."},
         {"STATUS_WAITING", Waiting, "It stood still, for other agents or for its route."},
         {"STATUS_ARRIVED", Arrived, "It stands where it settled, or where it was added."},
         {"STATUS_STUCK", Stuck, "It has no way, or has come no nearer for a long time. It keeps trying."}});
    c.property("size", "How many agents there are.", [](Crowd& self) { return self.crowd.size(); });
    c.property("ticks", "How often [method step] was called.",
               [](Crowd& self) { return static_cast<std::int64_t>(self.crowd.ticks()); });
    c.method(
        "get_cell(agent)", "Returns the cell that an agent holds: the one that it stands on or walks to.",
        [](Crowd& self, std::int64_t agent) { return self.map->frame().fromGrid(self.state(agent).cell); });
    c.method("get_position(agent, share = 1)",
             "Returns the middle of an agent's body, from the start of the last tick, at a [param share] of "
             "0, to its end.",
             [](Crowd& self, std::int64_t agent, double share) {
                 return toVector(self.state(agent, share).position);
             });
    c.method("get_status(agent)", "Returns what an agent is doing.",
             [](Crowd& self, std::int64_t agent) { return self.state(agent).status; });
    c.method(
        "get_heading(agent)", "Returns the direction of an agent's last move.",
        [](Crowd& self, std::int64_t agent) { return static_cast<Direction>(self.state(agent).heading); });
    c.method("get_agent_at(cell)", "Returns the agent whose body covers the cell, or 0.",
             [](Crowd& self, Vector2i cell) {
                 return static_cast<std::int64_t>(
                     self.crowd.agentAt(self.map->frame().toGrid(cell)).value_or(navlib::AgentId{}));
             });
    c.method(
        "get_agents()", "Returns every agent's id. Until one is removed, they are in the order of adding.",
        [](Crowd& self) {
            return self.each(1, [](const AgentState& state) { return static_cast<std::int64_t>(state.id); });
        });
    c.method("get_positions(share = 1)",
             "Returns [method get_position] for each of [method get_agents]. It suits a [MultiMesh].",
             [](Crowd& self, double share) {
                 return self.each(share, [](const AgentState& state) { return toVector(state.position); });
             });
    c.method("get_statuses()", "Returns the [enum Status] of each of [method get_agents].", [](Crowd& self) {
        return self.each(1, [](const AgentState& state) { return static_cast<std::uint8_t>(state.status); });
    });
}

} // namespace

void describeCrowd() {
    gd::Class<Crowd> c(
        "Thousands of agents whose bodies never overlap.",
        "Agents stand on cells, make way for one another, and follow changes of the map. The same calls "
        "give the same moves on every machine. Among others, an agent's way need not be the cheapest. Use "
        "a crowd from one thread at a time.\n[WaypaintCrowd2D] runs one for its child nodes.");
    c.staticMethod(
        "create(map, even_pace = false, effort = 1, patience = 100)",
        "Returns an empty crowd. With [param even_pace], a diagonal move takes as much longer as it is long. "
        "[param effort] scales the work that a tick may spend on routes. An agent is stuck when it has come "
        "no "
        "nearer in [param patience] moves.",
        [](const Ref<Map>& map, bool evenPace, double effort, int patience) {
            return Ref<Crowd>::make(map, navlib::CrowdOptions{effort, evenPace, patience});
        });
    c.method("step()", "Runs one tick.", [](Crowd& self) { self.current().step(); });
    c.method("duplicate()",
             "Returns a crowd on the same map that goes on exactly as this one would, as for rolling back.",
             [](Crowd& self) { return Ref<Crowd>::make(&self); });
    describeOrders(c);
    describeStates(c);
}

} // namespace addon
