#pragma once

#include "search/flood.h"
#include "search/path_finder.h"

namespace navlib::detail {

/// Finds ranges, and keeps the ways to the cells of the last.
class RangeFinder {
public:
    RangeFinder(const GraphView& view, GridSearch& search)
        : view_(view), search_(search), stops_(view.graph()), allies_(view.layout()) {}

    /// The request's blocked cells, less its allies. It lasts until the next call.
    std::span<const Cell> obstacles(const Embedding& embedding, const RangeRequest& request);
    /// The view has those, and the request's doors. `allies` is on the plane.
    void find(const RangeRequest& request, std::span<const Cell> allies, std::vector<ReachedCell>& cells);
    /// The cell and the path are on the plane.
    PathStatus trace(Cell cell, Path& path);

private:
    struct Visit {
        Cell cell;
        GridSearch::Arrival arrival;
        double cost; ///< `kUnreachable` unless the range lists it.
    };

    const GraphView& view_;
    GridSearch& search_;
    GraphView stops_; ///< Blocks the allies.
    CellSet allies_;
    std::vector<Cell> obstacles_;
    std::optional<Direction> heading_;
    std::vector<Visit> visits_; ///< Each comes after its parent.
    std::vector<Waypoint> way_;
};

/// `Query::randomReachable`, on the plane. The agent fits at the start.
Cell pickReachable(const GraphView& view, GridSearch& search, PathFinder& finder, Cell start,
                   std::uint64_t seed, double maxCost);

} // namespace navlib::detail
