#pragma once

#include "graph/layout.h"
#include "navlib/crowd.h"

#include <string>

namespace navlib::detail {

using AgentIndex = std::uint16_t;
inline constexpr AgentIndex kNobody = kMaxAgents;
inline constexpr CellId kNoCell = ~CellId{0};

/// A way out of a cell.
struct Step {
    /// Values of `direction` besides the eight.
    static constexpr std::uint8_t kLink = 8;
    static constexpr std::uint8_t kStay = 9;

    CellId to = kNoCell;
    std::uint8_t direction = kStay;

    bool isMove() const { return direction < kLink; }
    bool stays() const { return direction == kStay; }
};

/// A step in time, which is counted in ticks.
struct Motion {
    CellId from = kNoCell;
    std::uint8_t direction = Step::kStay;
    double start = 0;
    double end = 0;
};

/// A goal of more than one cell. Agents that get the same order share it.
struct GoalList {
    enum class Kind : std::uint8_t { Cells, Tag, Waypoints, Loop };

    Kind kind = Kind::Cells;
    std::vector<Cell> cells = {}; ///< As the game gave them.
    std::string tag = {};
    std::vector<CellId> sorted = {}; ///< The cells of a list or a tag.

    bool isTour() const { return kind == Kind::Waypoints || kind == Kind::Loop; }
};

/// What an agent lacks, most urgent last.
enum class Need : std::uint8_t {
    Nothing,
    Refresh, ///< Its route is old, and traffic may have shifted.
    Detour,  ///< Its route meets traffic.
    Review,  ///< The map has changed.
    Route,
};

struct Agent {
    /// How far the current tick has got with it.
    enum class Turn : std::uint8_t { Open, Moves, Stays };

    CellId cell = kNoCell; ///< `kNoCell` in a free slot.
    Step wish;             ///< What it would do in this tick if nobody were in its way.
    Step next;             ///< What it does, once its turn is `Moves`.
    Turn turn = Turn::Open;
    std::uint8_t pushes = 0; ///< In this tick.
    AgentIndex index = kNobody;
    AgentIndex blocker = kNobody;  ///< Who could not be pushed out of its way in the last tick.
    AgentIndex yieldsTo = kNobody; ///< Whose way it is clearing.
    std::uint16_t blockedFor = 0;  ///< Ticks on end with that blocker.
    std::uint16_t yieldTicks = 0;  ///< Left until it gives that up.
    std::uint32_t stalled = 0;     ///< Ticks in which it could have moved since it last came nearer.
    std::uint16_t delay = 0;       ///< What its presence adds to the price of its cells.
    std::uint8_t claim = 0;        ///< To the right of way, for standing in a narrow place.
    std::uint8_t overdueFor = 0;   ///< Moves for which it has the right of way after a long wait.
    AgentOptions options;

    Motion motion;  ///< The latest, which ends on `cell`.
    Motion earlier; ///< The one before.
    Direction heading = Direction::East;
    AgentStatus status = AgentStatus::Arrived;

    /// The cell that it is going to: its home, its goal, or the best of its list so far.
    CellId target = kNoCell;
    bool hasHome = false; ///< It has the target to itself, and returns there when pushed off.
    bool noWay = false;
    bool optimal = true;
    Arrival arrival = Arrival::Near;
    CellId group = kNoCell; ///< Equal for agents that were sent to the same place.
    std::uint32_t waypoint = 0;
    std::uint64_t orderedAt = 0; ///< The tick.
    std::shared_ptr<const GoalList> list;
    std::uint64_t serial = 0; ///< Tells it from others that had its slot.

    bool exists() const { return cell != kNoCell; }
    bool rests() const { return hasHome && cell == target; }
    bool isFixture() const { return options.pinned && rests(); }
    /// Whether its target is only a place to pass.
    bool isOnTour() const {
        return list && (list->kind == GoalList::Kind::Loop ||
                        (list->kind == GoalList::Kind::Waypoints && waypoint + 1 < list->cells.size()));
    }
    /// Whether it has a choice of goals.
    bool hasChoice() const { return list && !list->isTour(); }
    bool isGoal(CellId id) const {
        return hasChoice() ? std::ranges::binary_search(list->sorted, id) : id == target;
    }
};

} // namespace navlib::detail
