#pragma once

#include "crowd/lookahead.h"
#include "crowd/nearby_search.h"
#include "crowd/router.h"

namespace navlib::detail {

/// A crowd behind its checks of arguments. A tick finds routes (`Router`), gives each agent a wish
/// (`Lookahead`, `NearbySearch`), moves them all (`Stepper`), and notes who has come how far.
class Simulation {
public:
    Simulation(const NavMap& map, const CrowdOptions& options);

    Agent& add(CellId cell, const AgentOptions& options);
    void remove(Agent& agent);
    void setOptions(Agent& agent, const AgentOptions& options);
    /// With a list, `target` is its first cell, if it has any.
    void order(Agent& agent, CellId target, std::shared_ptr<const GoalList> list, Arrival arrival);
    /// The list for a goal, which is the last one again if that is equal.
    std::shared_ptr<const GoalList> share(GoalList::Kind kind, std::span<const Cell> cells,
                                          std::string_view tag);

    void step();
    void noteCopied() { router_.noteCopied(); }
    std::size_t byteCount() const;

    CrowdState crowd;

private:
    // In simulation.cpp.
    void followMap();
    /// A large crowd does not fit in the cache. This starts fetching what an agent a few slots on will read,
    /// and gives that agent, if there is one.
    const Agent* prefetchAfter(std::size_t slot) const;
    void sortByRank();
    Step chooseWish(Agent& agent);
    Step escapeWall(const Agent& agent) const;
    void noteProgress(Agent& agent);
    void noteBlocker(Agent& agent);

    // In orders.cpp.
    void aimAt(Agent& agent, CellId target);
    void moveIn(Agent& agent, CellId home);
    void makeRoom(Agent& agent);
    void noteArrival(Agent& agent);

    struct Rank {
        std::int64_t standing;
        std::uint64_t seniority;
        AgentIndex agent;

        auto operator<=>(const Rank&) const = default;
    };
    Rank rankOf(const Agent& agent) const;

    Router router_;
    Lookahead lookahead_;
    NearbySearch nearby_;
    std::shared_ptr<const GoalList> lastList_;
    std::uint64_t serials_ = 0;
    std::vector<AgentIndex> freeSlots_;
    /// These have a place for each slot, so that a tick need not grow them.
    std::vector<Rank> ranks_; ///< Sorted, as of the last tick: the first has the right of way.
    std::vector<Rank> changedRanks_;
    std::vector<AgentIndex> order_;
    std::vector<AgentIndex> moved_;
};

} // namespace navlib::detail
