#pragma once

#include "crowd/crowd_state.h"

namespace navlib::detail {

/// Short breadth-first searches for a place to stand, within a budget for each tick.
class NearbySearch {
public:
    explicit NearbySearch(std::size_t cellCount) : marks_(cellCount) {}

    /// A search may overdraw the budget, and none starts after that.
    void allow(int budget) { budget_ = std::min(budget_, 0) + budget; }
    bool hasTime() const { return budget_ > 0; }

    /// The free position nearest to the agent's target: one of its goals if those adjoin, and on the agent's
    /// side if there is a choice.
    std::optional<CellId> findHome(const CrowdState& crowd, const Agent& agent);
    /// The agent's step to get out of another's way, or to keep out of it; none if `wish` keeps it out too.
    /// If no place to stand aside lies on its own side, it pushes the other back until one does.
    std::optional<Step> giveWay(const CrowdState& crowd, const Agent& agent, const Agent& other, Step wish);

    std::size_t byteCount() const { return marks_.byteCount(); }

private:
    /// Each holds the number of the last search for which it was true.
    struct Marks {
        std::uint32_t seen = 0;
        std::uint32_t onWay = 0;
    };

    struct Visit {
        CellId id;
        int depth;
        Step first; ///< From the start toward here.
    };

    static constexpr std::size_t kMostVisits = 1 << 15;

    void begin(CellId start);
    void visit(CellId id, int depth, Step first);
    void markWay(const CrowdState& crowd, const Agent& agent);

    SparsePlane<Marks> marks_;
    Reserved<Visit> queue_{kMostVisits};
    std::uint32_t search_ = 0;
    int budget_ = 0;
};

} // namespace navlib::detail
