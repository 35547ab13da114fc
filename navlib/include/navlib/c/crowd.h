#pragma once

#include "navlib/c/base.h"

// NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C.
#ifdef __cplusplus
extern "C" {
#endif

/// Agents that walk on one map, and never overlap, swap places or cross. One thread uses it at a time.
typedef struct NavlibCrowd NavlibCrowd;

typedef struct NavlibCrowdOptions {
    uint32_t struct_size;
    int32_t patience; ///< An agent is stuck when it has come no nearer in the time of this many moves.
    double effort;    ///< Scales the work that a tick may spend on routes, from 0.01 to 1000.
    bool even_pace;   ///< A diagonal move takes as much longer as it is long.
} NavlibCrowdOptions;

typedef struct NavlibAgentOptions {
    uint32_t struct_size;
    int32_t profile;  ///< Gives the agent its size, its moves and its costs.
    double speed;     ///< Moves a tick, from 0.001 to 1.
    int32_t priority; ///< The higher goes first.
    bool pinned;      ///< Once it has arrived, or while it has no goal, it steps aside for nobody.
} NavlibAgentOptions;

/// What an agent does if another has settled on its goal.
typedef int32_t NavlibArrival;
enum {
    NAVLIB_ARRIVAL_NEAR,  ///< It settles on the nearest free place, and has then arrived.
    NAVLIB_ARRIVAL_EXACT, ///< The other steps aside until this one has stood there.
};

typedef int32_t NavlibAgentStatus;
enum {
    NAVLIB_AGENT_MOVING,
    NAVLIB_AGENT_WAITING, ///< It stood still in this tick, for other agents or for its route.
    NAVLIB_AGENT_ARRIVED, ///< It stands where it settled, or where it was added.
    NAVLIB_AGENT_STUCK,   ///< It has no way to its goal, or has long come no nearer. It keeps trying.
};

typedef struct NavlibAgentState {
    uint64_t id;
    NavlibCell cell;         ///< The cell that it holds, from the tick when it sets off for it.
    NavlibDirection heading; ///< Of its last move.
    NavlibPoint position;    ///< The middle of its body in the game's world, for drawing.
    NavlibAgentStatus status;
    bool optimal; ///< False once it has left its cheapest path, for other agents' sake.
} NavlibAgentState;

typedef struct NavlibCrowdInfo {
    int32_t agent_count;
    uint64_t ticks;
    uint64_t bytes; ///< In use beside the map, less one query for each profile.
} NavlibCrowdInfo;

NAVLIB_API NavlibCrowdOptions navlib_default_crowd_options(void);
NAVLIB_API NavlibAgentOptions navlib_default_agent_options(void);

/// It keeps the map's data alive. `options` may be NULL, here and below, for the defaults.
NAVLIB_API NavlibStatus navlib_crowd_create(const NavlibMap* map, const NavlibCrowdOptions* options,
                                            NavlibCrowd** crowd);
/// The copy has the same agents and ids, and goes on exactly as the original would.
NAVLIB_API NavlibStatus navlib_crowd_copy(const NavlibCrowd* crowd, NavlibCrowd** copy);
/// Takes NULL too.
NAVLIB_API void navlib_crowd_destroy(NavlibCrowd* crowd);

/// Whether an agent of the profile fits at the cell, clear of all others.
NAVLIB_API NavlibStatus navlib_crowd_has_room(NavlibCrowd* crowd, NavlibCell cell, int32_t profile,
                                              bool* fits);
/// An error unless it has room. The id is never 0, and is refused once the agent has been removed.
NAVLIB_API NavlibStatus navlib_crowd_add(NavlibCrowd* crowd, NavlibCell cell,
                                         const NavlibAgentOptions* options, uint64_t* agent);
NAVLIB_API NavlibStatus navlib_crowd_remove(NavlibCrowd* crowd, uint64_t agent);
/// The profile cannot change.
NAVLIB_API NavlibStatus navlib_crowd_set_options(NavlibCrowd* crowd, uint64_t agent,
                                                 const NavlibAgentOptions* options);

// Orders are quick, since routes are found in ticks. A goal that cannot be reached makes the agent stuck.

NAVLIB_API NavlibStatus navlib_crowd_set_goal(NavlibCrowd* crowd, uint64_t agent, NavlibCell goal,
                                              NavlibArrival arrival);
/// The cheapest of them to reach.
NAVLIB_API NavlibStatus navlib_crowd_set_goals(NavlibCrowd* crowd, uint64_t agent, const NavlibCell* goals,
                                               int32_t count, NavlibArrival arrival);
/// The cheapest to reach of the markers with this tag.
NAVLIB_API NavlibStatus navlib_crowd_set_goal_tag(NavlibCrowd* crowd, uint64_t agent, const char* tag,
                                                  NavlibArrival arrival);
/// The cheapest cell to reach of the zone with this name, and of the zones with this tag.
NAVLIB_API NavlibStatus navlib_crowd_set_goal_zone(NavlibCrowd* crowd, uint64_t agent, const char* zone,
                                                   NavlibArrival arrival);
/// The waypoints of the map's patrol with this name.
NAVLIB_API NavlibStatus navlib_crowd_set_patrol(NavlibCrowd* crowd, uint64_t agent, const char* patrol,
                                                NavlibArrival arrival);
/// Cells to visit in order. A looped list never ends.
NAVLIB_API NavlibStatus navlib_crowd_set_waypoints(NavlibCrowd* crowd, uint64_t agent,
                                                   const NavlibCell* cells, int32_t count, bool looped,
                                                   NavlibArrival arrival);
/// The agent settles where it is.
NAVLIB_API NavlibStatus navlib_crowd_clear_goal(NavlibCrowd* crowd, uint64_t agent);

/// Runs one tick, on the map as it is now.
NAVLIB_API NavlibStatus navlib_crowd_step(NavlibCrowd* crowd);

/// `share` says when in the last tick the position is wanted, from 0 at its start to 1 at its end.
NAVLIB_API NavlibStatus navlib_crowd_state(const NavlibCrowd* crowd, uint64_t agent, double share,
                                           NavlibAgentState* state);
/// Of all agents. Until one is removed, they are in the order of adding.
NAVLIB_API NavlibStatus navlib_crowd_states(NavlibCrowd* crowd, double share, NavlibAgentState* states,
                                            int32_t capacity, int32_t* count);
/// The agent whose body covers the cell, or 0.
NAVLIB_API NavlibStatus navlib_crowd_agent_at(const NavlibCrowd* crowd, NavlibCell cell, uint64_t* agent);
NAVLIB_API NavlibStatus navlib_crowd_info(const NavlibCrowd* crowd, NavlibCrowdInfo* info);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, performance-enum-size)
