#pragma once

#include "data/shared_world.h"
#include "graph/even_runs.h"
#include "graph/layout.h"
#include "graph/regions.h"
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

/// A cell's cost whatever the agent's size, walls and doors aside.
double groundCost(const SharedWorld& world, const CostTable& table, CellId id);

/// The positions of one profile's agent, and the edges between them. Copies are cheap, and share
/// what they have in common.
class Graph {
public:
    Graph(std::shared_ptr<const SharedWorld> world, int profile);

    /// Takes another revision of its world. The graph is wrong until each of the areas that this gives has
    /// been refreshed, in any order and any number at a time, and `finish` has been called.
    std::vector<Rect> moveTo(std::shared_ptr<const SharedWorld> world);
    void refresh(std::span<const Rect> areas);
    void finish();

    /// The cells whose cost, moves or links differ in another revision of this graph; sorted.
    std::vector<CellId> differences(const Graph& other) const;

    const SharedWorld& world() const { return *world_; }
    const Regions& regions() const { return regions_; }
    /// False if no path can exist. Without links and one-way cells, true if one does.
    bool mayReach(Cell start, Cell goal) const {
        return fits(start) && fits(goal) && regions_.of(start) == regions_.of(goal);
    }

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
    bool hasLinks(CellId id) const { return !links_[0].empty() && (linked_[id / 64] >> id % 64 & 1) != 0; }
    std::span<const LinkEdge> linksAt(CellId id, Way way = Way::Forward) const {
        return hasLinks(id) ? findLinks(id, way) : std::span<const LinkEdge>();
    }
    /// Null if no link leads from one to the other.
    const LinkEdge* cheapestLink(CellId from, CellId to) const;

    /// The range of costs where the agent fits.
    double minCost() const { return range_.low; }
    bool isUniform() const { return range_.low >= range_.high; }

    std::size_t positionCount() const { return range_.count; }
    std::size_t byteCount() const;

private:
    struct CostRange {
        float low = kInfinity;
        float high = 0;
        std::size_t count = 0; ///< Of positions.
    };

    void refreshClearance(Rect area, std::span<const CellId> shut);
    /// These two are true if any cell's fit or moves changed.
    bool refreshCosts(Rect area);
    bool refreshMoves(Rect area);
    void refreshTileRanges(Rect area);
    /// True if they changed.
    bool refreshLinks();
    std::span<const LinkEdge> findLinks(CellId id, Way way) const;

    std::shared_ptr<const SharedWorld> world_;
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

    Paged<float> cost_;
    Paged<std::uint8_t> clearance_;
    Paged<DirectionMask> out_;
    Paged<DirectionMask> in_;
    std::array<std::vector<LinkEdge>, 2> links_;
    Paged<std::uint64_t> linked_; ///< A bit for each cell.
    EvenRuns evenRuns_;
    std::vector<CostRange> tileRanges_; ///< So that an update need not scan the grid for its cheapest cell.
    CostRange range_;
    Regions regions_;
    std::vector<Rect> rewired_; ///< Until `finish`: holds every cell whose fit or moves changed.
};

} // namespace navlib::detail
