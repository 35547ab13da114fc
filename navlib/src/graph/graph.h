#pragma once

#include "graph/even_runs.h"
#include "graph/layout.h"
#include "navlib/cost_table.h"
#include "navlib/heuristics.h"

#include <span>
#include <vector>

namespace navlib::detail {

/// Whether a search follows edges, or goes against them.
enum class Way : std::uint8_t { Forward, Backward };
inline constexpr std::array kWays{Way::Forward, Way::Backward};

/// A link that the profile can use, seen from one end.
struct LinkEdge {
    CellId here;
    CellId there;
    double cost;
    int link; ///< Its index in the world.

    auto operator<=>(const LinkEdge&) const = default;
};

/// What a refresh changed.
struct GraphDelta {
    std::vector<CellId> cells; ///< Whose cost, moves or links differ. May repeat.
    std::vector<Rect> rewired; ///< Holds every cell whose fit or moves differ.
    bool linksChanged = false;
};

/// A cell's cost whatever the agent's size, walls and doors aside.
double groundCost(const World& world, const CostTable& table, CellId id);

/// The positions of one profile's agent, and the edges between them.
class Graph {
public:
    Graph(const World& world, int profile);

    /// Catches up with a world that changed only inside `areas`, in its links, or in its costs and weights.
    GraphDelta refresh(const World& world, std::span<const Rect> areas);

    const Layout& layout() const { return layout_; }
    const CostTable& costTable() const { return table_; }
    Metric metric() const { return metric_; }
    Moves moveRule() const { return moveRule_; }
    double turnCost() const { return turnCost_; }
    /// The positions from which the agent covers a cell of `cells`. It may reach outside the grid.
    Rect positionsCovering(Rect cells) const {
        return {cells.x - size_ / 2, cells.y - size_ / 2, cells.width + size_ - 1, cells.height + size_ - 1};
    }

    bool fits(CellId id) const { return cost_[id] < kInfinity; }
    bool fits(Cell cell) const { return layout_.contains(cell) && fits(layout_.idOf(cell)); }
    /// Infinite where the agent does not fit.
    float cost(CellId id) const { return cost_[id]; }
    int clearance(CellId id) const { return clearance_[id]; }

    /// Forward: the moves that leave the cell. Backward: the directions from which one arrives.
    DirectionMask moves(CellId id, Way way = Way::Forward) const {
        return way == Way::Forward ? out_[id] : in_[id];
    }
    /// The neighbours that a move joins to the cell, in either direction.
    DirectionMask joins(CellId id) const { return out_[id] | in_[id]; }
    /// The moves that the profile's rules allow, given which neighbours fit.
    DirectionMask movesAmong(unsigned fitting) const { return ruleTable_[fitting]; }
    /// Whether the corner rule lets a diagonal pass side cells that fit so.
    bool passesCorner(bool oneFits, bool otherFits) const;

    /// Whether a run can be made both ways, over cells that all cost the same. True if it has no length.
    bool isEvenRun(Cell from, Cell to) const { return evenRuns_.holds(from, to); }

    double length(unsigned direction) const { return 2 * halfLengths_[direction & 1]; }
    /// The length of the shortest way over open ground.
    double openLength(Cell offset) const {
        return estimate(defaultHeuristic(moveRule_), metric_, offset.x, offset.y);
    }
    double moveCost(CellId from, CellId to, unsigned direction) const {
        return halfLengths_[direction & 1] * (static_cast<double>(cost_[from]) + cost_[to]);
    }

    /// Sorted by `here`: the start going forward, the end going backward.
    std::span<const LinkEdge> links(Way way = Way::Forward) const {
        return links_[static_cast<std::size_t>(way)];
    }
    bool hasLinks(CellId id) const { return !links_[0].empty() && linked_[id]; }
    std::span<const LinkEdge> linksAt(CellId id, Way way = Way::Forward) const {
        return hasLinks(id) ? findLinks(id, way) : std::span<const LinkEdge>();
    }
    /// Null if no link leads from one to the other.
    const LinkEdge* cheapestLink(CellId from, CellId to) const;

    /// The range of costs where the agent fits.
    double minCost() const { return range_.low; }
    bool isUniform() const { return range_.low >= range_.high; }

    std::size_t countPositions() const {
        return cost_.size() - static_cast<std::size_t>(std::ranges::count(cost_, kInfinity));
    }

    static std::size_t bytesFor(const Grid& grid);

private:
    struct CostRange {
        float low = kInfinity;
        float high = 0;
    };

    void refreshClearance(const World& world, std::span<const Rect> areas);
    void growSquares(Rect area);
    void refreshCosts(const World& world, Rect area, GraphDelta* delta);
    void refreshMoves(const World& world, Rect area, GraphDelta* delta);
    void refreshTileRanges(Rect area);
    void refreshRange();
    void refreshLinks(const World& world, GraphDelta* delta);
    std::span<const LinkEdge> findLinks(CellId id, Way way) const;

    Layout layout_;
    int profile_;
    int size_;
    Metric metric_;
    Moves moveRule_;
    Corners corners_;
    double turnCost_;
    CostTable table_;
    std::array<double, 2> halfLengths_;
    std::array<DirectionMask, 256> ruleTable_{};

    std::vector<float> cost_;
    std::vector<std::uint8_t> clearance_;
    std::vector<DirectionMask> out_;
    std::vector<DirectionMask> in_;
    std::array<std::vector<LinkEdge>, 2> links_;
    std::vector<bool> linked_;
    EvenRuns evenRuns_;
    std::vector<CostRange> tileRanges_; ///< So that an update need not scan the grid for its cheapest cell.
    CostRange range_;
};

} // namespace navlib::detail
