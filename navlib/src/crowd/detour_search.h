#pragma once

#include "crowd/crowd_state.h"
#include "navlib/search/open_list.h"

namespace navlib::detail {

/// A* over costs with tolls and round pinned agents, in slices. It gives up exactness for speed.
class DetourSearch {
public:
    enum class Outcome : std::uint8_t { Running, Found, NoWay, GaveUp };

    explicit DetourSearch(std::size_t cellCount) : nodes_(cellCount) {}

    /// From the agent's cell to `end`, or to any goal of its list. `rate` is the expected cost for each
    /// unit of length.
    void begin(const Agent& agent, CellId end, float rate);
    /// Takes what it expands off `budget`.
    Outcome resume(const CrowdState& crowd, const Agent& agent, int& budget);
    /// Once found. The first step names the start.
    void trace(std::vector<Step>& steps) const;

    std::size_t byteCount() const { return nodes_.byteCount(); }

private:
    struct Node {
        std::uint32_t search = 0; ///< The other members count only if this is the current one.
        float cost = 0;
        CellId parent = kNoCell;
        std::uint8_t direction = Step::kStay;
        bool closed = false;
    };

    SparsePlane<Node> nodes_;
    OpenList open_;
    std::uint32_t search_ = 0;
    int expansions_ = 0;
    CellId end_ = kNoCell;
    float rate_ = 0;
};

} // namespace navlib::detail
