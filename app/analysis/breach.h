#pragma once

#include "analysis/analysis_context.h"
#include "analysis/sweep.h"

namespace waypaint {

/// The things that can stand in an agent's way, as bits.
using Obstacles = std::uint8_t;

namespace obstacle {
inline constexpr Obstacles kWall = 1; ///< A wall or a thin wall.
inline constexpr Obstacles kShutDoor = 2;
inline constexpr Obstacles kTerrain = 4;      ///< Impassable to this profile.
inline constexpr Obstacles kOneWay = 8;       ///< A one-way cell left, or a link taken, the wrong way.
inline constexpr Obstacles kForeignLink = 16; ///< A link for other profiles.
inline constexpr Obstacles kNarrow = 32;      ///< The agent stands on open ground, but its body does not fit.
inline constexpr Obstacles kAnyRemovable = kWall | kShutDoor | kTerrain | kOneWay | kForeignLink;
} // namespace obstacle

/// A way to a route's goal through things that stop the agent.
struct Breach {
    struct Hit {
        Cell cell;
        Obstacles kinds;
        int link = navlib::kNoLink;
        std::optional<navlib::Direction> side = {}; ///< For a thin wall or a thin door: its stored name.

        bool operator==(const Hit&) const = default;
    };

    std::vector<Cell> way;
    std::vector<Hit> hits; ///< In the order in which the way meets them, each once.
};

/// Searches a route's level as if obstacles could be removed.
class BreachFinder {
public:
    /// Throws a `UserError` if an end of the route is gone.
    BreachFinder(const AnalysisContext& context, const Route& route);

    /// The kinds that the level has at all, for this agent.
    Obstacles present() const { return present_; }

    /// The way that meets the fewest obstacles, all of them `allowed`. It is exactly the fewest for an agent
    /// of size 1. A larger one may cover a wall, leave it and cover it anew, which no one search can price.
    std::optional<Breach> find(Obstacles allowed) const;

private:
    class Problem;
    struct Jump {
        Cell to;
        int link;
        Obstacles kinds;
    };

    struct Move {
        navlib::Direction direction;
        std::vector<Sweep> ways;
        std::vector<Sweep> centreWays; ///< For an agent of size 1.
    };

    /// It counts each meeting with an obstacle, but none with `paidFor`.
    std::optional<Breach> search(Obstacles allowed, std::optional<Breach::Hit> paidFor) const;
    void markDoors(const Route& route);
    void markGoals(const Route& route);
    void collectJumps(int profile);

    const AnalysisContext& context_;
    const navlib::World& world_;
    const Profile& profile_;
    navlib::Lattice lattice_;
    Sweep body_;
    std::vector<Move> moves_;
    std::vector<Cell> starts_;
    std::vector<Obstacles> cells_; ///< By `Grid::indexOf`, with a bit of its own for a goal.
    navlib::BytePlane shutSides_;  ///< The edges of shut doors, as in `World::thinWalls`.
    std::multimap<std::size_t, Jump> jumps_;
    Obstacles present_ = 0;
};

} // namespace waypaint
