#pragma once

#include "level/level.h"

#include <navlib/crowd.h>

#include <QString>

namespace waypaint {

/// A route's wave, with its ends as cells.
struct WavePlan {
    int route = 0; ///< An index into `Level::routes`.
    Wave wave = {};
    int profile = 0;
    std::vector<Cell> starts = {};
    std::vector<std::vector<Cell>> stops = {}; ///< Any cell of each will do. The last is the goal.
    QString problem = {};                      ///< Why it sends nobody; else empty.

    bool operator==(const WavePlan&) const = default;
};

/// One for each route that has a wave.
std::vector<WavePlan> planWaves(const Level& level);

struct WaveAgent {
    int wave = 0;   ///< An index into the plans.
    int number = 0; ///< Counts the agents of all waves as they are sent.
    int stop = 0;   ///< The one that it is going to.
    Cell cell = {}; ///< As in `navlib::AgentState`, like the rest.
    navlib::Point position = {};
    navlib::Direction heading = navlib::Direction::East;
    navlib::AgentStatus status = navlib::AgentStatus::Moving;
    bool through = false;

    bool isHeldUp() const {
        return !through && (status == navlib::AgentStatus::Waiting || status == navlib::AgentStatus::Stuck);
    }
};

/// All waves at the end of a tick.
struct WaveFrame {
    struct Count {
        int sent = 0;
        int through = 0;
    };

    int tick = 0;
    std::vector<WaveAgent> agents = {}; ///< In the order of their numbers.
    std::vector<Count> counts = {};     ///< By wave.
    int nextNumber = 0;
};

/// Sends a level's waves through one `navlib::Crowd`, so that they meet as they would in the game. The agents
/// follow changes of the map. One thread at a time may use it.
class WaveRun {
public:
    /// Goes on from a frame of an earlier run with the same plans, or begins.
    WaveRun(const navlib::NavMap& map, const navlib::Lattice& lattice, std::vector<WavePlan> plans,
            WaveFrame from = {});

    void step();

    const std::vector<WavePlan>& plans() const { return plans_; }
    const WaveFrame& frame() const { return frame_; }
    /// Whether every agent has got through.
    bool isDone() const;
    /// Whether no more will, unless the map changes.
    bool isStuck() const;

private:
    const WavePlan& planOf(const WaveAgent& agent) const;
    /// How many of the wave's agents should have set off by now.
    int dueOf(const Wave& wave) const;
    bool admit(WaveAgent agent);
    void sendDue();
    void follow(WaveAgent& agent, navlib::AgentId id);
    void order(const WaveAgent& agent, navlib::AgentId id);
    bool hasLeft(const WaveAgent& agent) const { return agent.through && !planOf(agent).wave.stays; }

    navlib::Crowd crowd_;
    navlib::Lattice lattice_;
    std::vector<WavePlan> plans_;
    WaveFrame frame_;
    std::vector<navlib::AgentId> ids_; ///< Of the frame's agents.
};

} // namespace waypaint
