#pragma once

#include "data/shared_world.h"
#include "graph/clearance.h"
#include "graph/embedding.h"
#include "graph/even_runs.h"
#include "graph/layout.h"
#include "graph/regions.h"
#include "navlib/cost_table.h"
#include "navlib/heuristics.h"

#include <hwy/base.h>

#include <span>
#include <vector>

namespace navlib::detail {

/// Whether a search follows edges, or goes against them.
enum class Way : std::uint8_t { Forward, Backward };
inline constexpr std::array kWays{Way::Forward, Way::Backward};

constexpr Way opposite(Way way) { return way == Way::Forward ? Way::Backward : Way::Forward; }

using TurnTable = std::array<std::array<double, kDirectionCount>, kDirectionCount>;

/// A link that the profile can use, seen from one end.
struct LinkEdge {
    CellId here;
    CellId there;
    double cost;
    int link; ///< Its index in the world.

    auto operator<=>(const LinkEdge&) const = default;
};

/// The positions of one profile's agent, and the edges between them, on the plane of an `Embedding`.
/// Copies are cheap, and share what they have in common.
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
    int profile() const { return profile_; }
    int agentSize() const { return size_; }
    const Regions& regions() const { return regions_; }
    /// False if no path can exist. Without links and one-way cells, true if one does.
    bool mayReach(Cell start, Cell goal) const {
        return fits(start) && fits(goal) && regions_.of(start) == regions_.of(goal);
    }

    const Layout& layout() const { return layout_; }
    const Embedding& embedding() const { return embedding_; }
    /// For the plane's cells and directions.
    const Lattice& lattice() const { return lattice_; }
    const CostTable& costTable() const { return table_; }
    Moves moveRule() const { return moveRule_; }
    Corners cornerRule() const { return corners_; }
    bool paysOnEntering() const { return paysOnEntering_; }
    /// Per 90 degrees.
    double turnCost() const { return turnCost_; }
    /// `turnCost` for each pair of headings, for inner loops.
    TurnTable turnTable() const {
        TurnTable table;
        for (unsigned from = 0; from < kDirectionCount; ++from) {
            for (unsigned to = 0; to < kDirectionCount; ++to)
                table[from][to] = turnCost(from, to);
        }
        return table;
    }
    double turnCost(unsigned from, unsigned to) const {
        return turnCost_ * lattice_.turn(static_cast<Direction>(from), static_cast<Direction>(to));
    }
    /// A block that holds the positions from which the agent covers one of `cells`. It may reach outside.
    Rect positionsCovering(Rect cells) const { return lattice_.positionsCovering(cells, size_); }
    /// A block of the plane that holds each position whose fit or moves depend on one of `cells`.
    Rect positionsNear(Rect cells) const {
        return positionsCovering(cells).grown(1).intersected(layout_.bounds());
    }
    bool covers(Cell position, Cell cell) const { return lattice_.covers(position, size_, cell); }

    bool fits(CellId id) const { return cost_[id] < kInfinity; }
    bool fits(Cell cell) const { return layout_.contains(cell) && fits(layout_.idOf(cell)); }
    /// Infinite where the agent does not fit.
    float cost(CellId id) const { return cost_[id]; }
    /// The cost before it is rounded to a float, and even where only a smaller agent fits.
    double exactCost(CellId id) const;
    /// The part of that which comes from the profile's wall cost.
    double nearWallCost(CellId id) const;
    int clearance(CellId id) const { return std::min(clearance_.at(id), kMaxAgentSize); }
    bool isOneWay(CellId id) const { return exitsAt(id) != 0; }

    /// Forward: the moves that leave the cell. Backward: the directions from which one arrives.
    DirectionMask moves(CellId id, Way way = Way::Forward) const {
        return way == Way::Forward ? out_[id] : in_[id];
    }
    /// The neighbours that a move joins to the cell, in either direction.
    DirectionMask joins(CellId id) const { return out_[id] | in_[id]; }
    /// Calls `visit(joins)` for each of some cells in a row.
    template <class Visit> void forEachJoins(CellId first, std::size_t count, const Visit& visit) const {
        while (count > 0) {
            const std::span out = out_.stretch(first, count);
            const std::span in = in_.stretch(first, count);
            for (std::size_t i = 0; i < out.size(); ++i)
                visit(static_cast<unsigned>(out[i] | in[i]));
            first += static_cast<CellId>(out.size());
            count -= out.size();
        }
    }
    /// The moves that the profile's rules and thin walls allow, given which neighbours fit.
    DirectionMask movesAmong(CellId id, unsigned fitting) const {
        return clearance_.hasThinWalls() ? movesPastThinWalls(id, fitting) : ruleTable_[fitting];
    }
    /// Whether a part of the body would cross a thin wall on a straight move, wherever it fits or not.
    bool isBarred(Edge move) const { return clearance_.hasThinWalls() && crossesThinWall(move); }
    /// Whether an edge at the cell differs from its reverse, or may.
    bool isDirectedAt(CellId id) const;

    /// Whether a run can be made both ways, over cells that all cost the same. True if it has no length.
    bool isEvenRun(Cell from, Cell to) const { return evenRuns_.holds(from, to); }

    double length(unsigned direction) const { return 2 * halfLengths_[direction & 1]; }
    /// The length of the shortest way over open ground, as if both cells were on one floor.
    double openLength(Cell from, Cell to) const {
        return lattice_.openLength(moveRule_, embedding_.onFloor(to, 0) - embedding_.onFloor(from, 0));
    }
    double moveCost(CellId from, CellId to, unsigned direction) const {
        return edgeCost(from, to, direction, Way::Forward);
    }
    /// Forward: of the move from `id` to its neighbour. Backward: of the move from there.
    double edgeCost(CellId id, CellId neighbour, unsigned direction, Way way) const {
        return costBetween(cost_[id], cost_[neighbour], direction, way);
    }

    /// The same for all eight directions at once, which takes no branch for each. A value means nothing where
    /// the cell has no such move.
    HWY_INLINE std::array<double, kDirectionCount> edgeCosts(CellId id, Way way) const {
        const auto width = static_cast<CellId>(layout_.width());
        if (!layout_.hasIdsAround(id)) [[unlikely]]
            return edgeCostsOneByOne(id, way);
        const std::array rows{cost_.around(id - width), cost_.around(id), cost_.around(id + width)};
        if (rows[0] == nullptr || rows[1] == nullptr || rows[2] == nullptr) [[unlikely]]
            return edgeCostsOneByOne(id, way);
        const std::array<double, kDirectionCount> there{rows[1][1],  rows[2][1],  rows[2][0], rows[2][-1],
                                                        rows[1][-1], rows[0][-1], rows[0][0], rows[0][1]};
        std::array<double, kDirectionCount> costs;
        for (unsigned d = 0; d < kDirectionCount; ++d)
            costs[d] = costBetween(*rows[1], there[d], d, way);
        return costs;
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

    double costBetween(double here, double there, unsigned direction, Way way) const {
        if (paysOnEntering_) [[unlikely]]
            return length(direction) * (way == Way::Forward ? there : here);
        return halfLengths_[direction & 1] * (here + there);
    }
    std::array<double, kDirectionCount> edgeCostsOneByOne(CellId id, Way way) const;
    /// 0 unless the cell is one-way.
    DirectionMask exitsAt(CellId id) const {
        return world_->exits.empty() ? 0 : embedding_.maskToPlane(world_->exits[embedding_.indexOf(id)]);
    }
    double costOfGap(int gap) const {
        return gap < wallRange_ ? wallCost_ * (wallRange_ - gap) / wallRange_ : 0;
    }
    void fillRuleTable();
    DirectionMask movesPastThinWalls(CellId id, unsigned fitting) const;
    bool crossesThinWall(Edge move) const;

    /// These two are true if any cell's fit or moves changed.
    bool refreshCosts(Rect area);
    bool refreshMoves(Rect area);
    void refreshTileRanges(Rect area);
    /// True if they changed.
    bool refreshLinks();
    std::span<const LinkEdge> findLinks(CellId id, Way way) const;

    std::shared_ptr<const SharedWorld> world_;
    Embedding embedding_;
    Layout layout_;
    int profile_;
    int size_;
    Lattice lattice_;
    bool paysOnEntering_;
    Moves moveRule_;
    Corners corners_;
    double turnCost_;
    double wallCost_;
    int wallRange_; ///< 0 without a wall cost.
    CostTable table_;
    std::array<double, 2> halfLengths_;
    std::array<DirectionMask, 256> ruleTable_{};

    Paged<float> cost_;
    Clearance clearance_;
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
