#pragma once

#include "graph/layout.h"
#include "navlib/search/nodes.h"

namespace navlib::detail {

inline constexpr unsigned kHeadingBits = 3;

/// A search's nodes for states that are a cell and a heading. A cell gets its eight when it is first touched,
/// so that every search works in the same few pages, wherever on the map it goes.
class HeadingNodes {
public:
    using State = std::uint32_t;

    /// Makes room for states below `count`. Call it between searches.
    void reserve(std::size_t count) {
        const std::size_t cellCount = (count >> kHeadingBits) + 1;
        cheapest_.reserve(cellCount);
        nodes_.reserve(cellCount << kHeadingBits);
    }

    void reset() {
        cheapest_.reset();
        nodes_.reset();
        cells_.clear();
    }

    NodeId touch(State state) {
        return nodes_.touch(sibling(cheapestAt(state >> kHeadingBits).parent, state % 8));
    }
    /// Whether this search has touched any heading at the cell.
    bool hasCell(CellId id) const { return cheapest_.has(id); }

    /// False if turning from the cheapest heading that was offered at the cell costs no more than `g`.
    template <class TurnCost> bool offer(State state, double g, const TurnCost& turnCost) {
        Node& cheapest = cheapestAt(state >> kHeadingBits);
        if (cheapest.g + turnCost(cheapest.parent % 8, state % 8) <= g)
            return false;
        if (g < cheapest.g) {
            cheapest.g = g;
            cheapest.parent = sibling(cheapest.parent, state % 8);
        }
        return true;
    }

    /// The node of another heading at the same cell.
    Node& atHeading(NodeId id, unsigned heading) { return nodes_[nodes_.touch(sibling(id, heading))]; }

    Node& operator[](NodeId id) { return nodes_[id]; }
    const Node& operator[](NodeId id) const { return nodes_[id]; }
    State state(NodeId id) const { return cells_[id >> kHeadingBits] << kHeadingBits | id % 8; }

private:
    static NodeId sibling(NodeId id, unsigned heading) { return (id & ~7U) | heading; }

    Node& cheapestAt(CellId id) {
        Node& cheapest = cheapest_[cheapest_.touch(id)];
        if (cheapest.parent == kNoNode) {
            cells_.push_back(id);
            cheapest.parent = static_cast<NodeId>(cells_.size() - 1) << kHeadingBits;
        }
        return cheapest;
    }

    DenseNodes cheapest_; ///< By cell: the least g that was offered, and as `parent` that heading's node.
    DenseNodes nodes_;
    std::vector<CellId> cells_; ///< For each eight nodes.
};

} // namespace navlib::detail
