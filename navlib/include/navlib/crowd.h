#pragma once

#include "navlib/nav_map.h"
#include "navlib/path_request.h"

#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace navlib {

namespace detail {
class Simulation;
}

inline constexpr int kMaxAgents = 65535;
inline constexpr double kMinAgentSpeed = 0.001;

/// Names an agent of one crowd, and of that crowd's copies. It is never 0, and is refused once the agent
/// has been removed.
enum class AgentId : std::uint64_t {};

struct AgentOptions {
    int profile = 0;     ///< Gives the agent its size, its moves and its costs.
    double speed = 1;    ///< Moves a tick, from `kMinAgentSpeed` to 1. A link counts as one move.
    int priority = 0;    ///< The higher goes first.
    bool pinned = false; ///< Once it has arrived, or while it has no goal, it steps aside for nobody.
};

/// Cells to visit in order. A looped list never ends.
struct Waypoints {
    std::span<const Cell> cells;
    bool looped = false;
};

/// The waypoints of the world's patrol with this name.
struct OnPatrol {
    std::string_view name;
};

/// One cell, the cheapest to reach of a list, a tag or a zone, or waypoints. The crowd copies it.
using CrowdGoal = std::variant<Cell, std::span<const Cell>, Tag, Waypoints, InZone, OnPatrol>;

/// What an agent does if another has settled on its goal.
enum class Arrival : std::uint8_t {
    Near,  ///< It settles on the nearest free place, and has then arrived.
    Exact, ///< The other steps aside until this one has stood there.
};

enum class AgentStatus : std::uint8_t {
    Moving,
    Waiting, ///< It stood still in this tick, for other agents or for its route.
    Arrived, ///< It stands where it settled, or where it was added.
    Stuck,   ///< It has no way to its goal, or has come no nearer for a long time. It keeps trying.
};

/// "moving", "waiting", "arrived" or "stuck".
std::string_view nameOf(AgentStatus status);

struct AgentState {
    AgentId id{};
    Cell cell; ///< The cell that it holds. A slow agent holds a cell from the tick when it sets off for it.
    Point position;                      ///< The middle of its body in the game's world, for drawing.
    Direction heading = Direction::East; ///< Of its last move.
    AgentStatus status = AgentStatus::Arrived;
    bool optimal = true; ///< False once it has left the cheapest path to its goal, for other agents' sake.

    bool operator==(const AgentState&) const = default;
};

struct CrowdOptions {
    /// Scales the work that one tick may spend on finding routes, from 0.01 to 1000. With more, orders are
    /// taken up sooner and traffic spreads better.
    double effort = 1;
    /// A diagonal move takes as much longer as it is long, so agents look equally fast in every direction.
    bool evenPace = false;
    /// An agent is stuck when it has come no nearer to its goal in the time of this many moves.
    int patience = 100;
};

/// Agents that walk on one map, whose bodies never overlap, swap places or cross on a diagonal. The same
/// calls give the same moves on any machine. Use it from one thread at a time; it starts none. A copy goes
/// on exactly as the original would. A call that returns an error changes nothing.
class Crowd {
public:
    explicit Crowd(const NavMap& map);
    static Result<Crowd> create(const NavMap& map, const CrowdOptions& options);

    Crowd(const Crowd& other);
    Crowd& operator=(const Crowd& other);
    Crowd(Crowd&&) noexcept;
    Crowd& operator=(Crowd&&) noexcept;
    ~Crowd();

    /// An error unless `hasRoom`.
    Result<AgentId> add(Cell cell, const AgentOptions& options = {});
    /// Whether an agent of the profile fits at the cell, clear of all others.
    bool hasRoom(Cell cell, int profile = 0);
    Result<> remove(AgentId agent);
    /// The profile cannot change.
    Result<> setOptions(AgentId agent, const AgentOptions& options);

    /// Quick: the route is found in `step`. A goal that cannot be reached makes the agent stuck.
    Result<> setGoal(AgentId agent, const CrowdGoal& goal, Arrival arrival = Arrival::Near);
    /// The agent settles where it is.
    Result<> clearGoal(AgentId agent);

    /// Runs one tick on the map as it is now. Once its buffers have grown, it allocates nothing.
    void step();

    /// `share` says when in the last tick the position is wanted, from 0 at its start to 1 at its end.
    Result<AgentState> state(AgentId agent, double share = 1) const;
    /// Replaces `states` by those of all agents. Until one is removed, they are in the order of adding.
    void states(std::vector<AgentState>& states, double share = 1) const;
    /// The agent whose body covers the cell.
    std::optional<AgentId> agentAt(Cell cell) const;

    int size() const;
    /// Counts the calls of `step`.
    std::uint64_t ticks() const;
    /// The memory in use beside the map, less that of one `Query` for each profile.
    std::size_t byteCount() const;

private:
    Crowd(const NavMap& map, const CrowdOptions& options);

    std::unique_ptr<detail::Simulation> simulation_;
};

} // namespace navlib
