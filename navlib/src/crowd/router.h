#pragma once

#include "crowd/detour_search.h"

namespace navlib::detail {

/// Meets the agents' needs for routes, within a budget for each tick. An agent first gets the cheapest
/// route, from the index. If that meets traffic, a search that prices the traffic follows when there is time.
class Router {
public:
    explicit Router(std::size_t cellCount) : search_(cellCount) {}

    /// The budget is in the time of one expansion of a search in four directions.
    void run(CrowdState& crowd, int budget);
    /// Drops any search for the agent, whose goal has changed.
    void forget(const Agent& agent);
    /// A search in a `Query` cannot be copied, so a copy runs it again as far as it had got.
    void noteCopied() { cheapest_.isInQuery = false; }

    std::size_t byteCount() const { return search_.byteCount(); }

private:
    struct Price {
        float plain = 0;
        float tolled = 0; ///< Infinite if the route cannot be walked.
        float length = 0;
    };

    /// The search for a cheapest route. It spans ticks only if the index cannot answer.
    struct Cheapest {
        AgentIndex agent = kNobody;
        CellId start = kNoCell;
        std::optional<Direction> heading = {};
        std::uint64_t expansions = 0;
        bool isInQuery = false;
        bool isReview = false;
    };

    /// The next agent in turn with that need, which then counts as met.
    Agent* takeNext(CrowdState& crowd, Need need);
    void findCheapest(CrowdState& crowd);
    void takeCheapest(CrowdState& crowd, Agent& agent);
    void beginDetour(CrowdState& crowd, Agent& agent);
    void resumeDetour(CrowdState& crowd);
    Price priceOf(const CrowdState& crowd, const Agent& agent, std::span<const Step> steps);
    /// Makes `steps_` the agent's route, from where it has come to meanwhile.
    void adopt(CrowdState& crowd, Agent& agent);

    int budget_ = 0;
    std::array<std::size_t, 5> turns_{}; ///< By need: where to look for the next agent.
    Cheapest cheapest_;
    AgentIndex detouring_ = kNobody;
    DetourSearch search_;
    Path path_;
    Reserved<Waypoint> cells_{4096};
    Reserved<Step> steps_{4096};
};

} // namespace navlib::detail
