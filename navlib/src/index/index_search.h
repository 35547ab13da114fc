#pragma once

#include "index/climb.h"

namespace navlib::detail {

/// Answers one thread's queries from an index. The agent fits at every cell given to it.
class IndexSearch {
public:
    /// The cost of the cheapest path, or infinity if none costs less than `bound`.
    double find(const Index& index, Cell start, Cell goal, double bound = kImpassable);

    /// Replaces `points` by the turning points of the path that `find` has just found. It has no needless
    /// turn. The cost that this gives is summed in doubles.
    double trace(const Index& index, std::vector<Waypoint>& points);

private:
    /// A path that is cheaper only by rounding is not worth the search.
    float toBeat() const { return best_ * (1 - 4e-7F); }
    void meet();

    Climb forward_;
    Climb backward_;
    SubdomainSearch localSearch_;
    Unpacker unpacker_;

    float best_ = kInfinity;
    const Subdomain* within_ = nullptr; ///< Set if the best path stays in one subdomain without rows.
    std::array<std::size_t, 2> meetingLevels_{};
    std::size_t meetingSlot_ = 0;
};

} // namespace navlib::detail
