#pragma once

#include "graph/regions.h"
#include "search/targets.h"

namespace navlib::detail {

/// Where a scan looks. It passes over whole tiles that have no position of the region.
struct ScanArea {
    const Graph& graph;
    Rect bounds;
    std::optional<int> region = {}; ///< Without one, any.

    ScanArea onFloor(int floor) const {
        return {graph, bounds.intersected(graph.embedding().boundsOf(floor)), region};
    }

    /// What a radius measures, for two cells on one floor.
    std::uint64_t squaredDistance(Cell a, Cell b) const {
        return graph.lattice().isHex() ? graph.lattice().squaredDistance(b - a)
                                       : detail::squaredDistance(a, b);
    }
};

/// Calls `visit(cell)` for the cells of `bounds` that are `ring` steps from `centre`.
template <class Visit> void forEachInRing(Rect bounds, Cell centre, int ring, const Visit& visit) {
    const Rect square = Rect::of(centre).grown(ring);
    forEachCell(Rect{square.x, square.y, square.width, 1}.intersected(bounds), visit);
    if (ring == 0)
        return;
    for (const Rect side : {Rect{square.x, square.bottom() - 1, square.width, 1},
                            Rect{square.x, square.y + 1, 1, square.height - 2},
                            Rect{square.right() - 1, square.y + 1, 1, square.height - 2}})
        forEachCell(side.intersected(bounds), visit);
}

/// Calls `visit(cell, squaredDistance)` once for each position of the area that is within `limit`, a
/// squared distance, and for some other cells within it. Near ones come first, roughly. `visit` may
/// lower `limit` to end the scan sooner. The area lies on the centre's floor.
template <class Visit>
void scanOutward(const ScanArea& area, Cell centre, const std::uint64_t& limit, const Visit& visit) {
    constexpr int kCellRings = 32;
    constexpr int kTile = Regions::kSide;
    if (area.bounds.empty())
        return;
    const Cell inside = nearestIn(area.bounds, centre);
    const auto mayReach = [&](int steps) {
        const std::uint64_t toArea = area.squaredDistance(centre, inside);
        const std::uint64_t within = squaredDistance({steps, 0}, {});
        return (area.graph.lattice().isHex() ? std::max(toArea, within) : toArea + within) <= limit;
    };
    const auto offer = [&](Cell cell) {
        if (const std::uint64_t distance = area.squaredDistance(centre, cell); distance <= limit)
            visit(cell, distance);
    };
    for (int ring = 0; ring <= kCellRings; ++ring) {
        if (!mayReach(ring))
            return;
        forEachInRing(area.bounds, inside, ring, offer);
    }

    const Rect done = Rect::of(inside).grown(kCellRings);
    const auto isInReach = [&](Rect cells) {
        return area.squaredDistance(centre, nearestIn(cells, centre)) <= limit;
    };
    const auto scanTile = [&](Cell tile) {
        const Rect cells = area.graph.regions().cellsOf(tile).intersected(area.bounds);
        if (!isInReach(cells) || !area.graph.regions().tileHolds(tile, area.region))
            return;
        for (Rect row{cells.x, cells.y, cells.width, 1}; row.y < cells.bottom(); ++row.y) {
            forEachCell(isInReach(row) ? row : Rect(), [&](Cell cell) {
                if (!done.contains(cell))
                    offer(cell);
            });
        }
    };
    const Rect tiles = Regions::tilesOver(area.bounds);
    for (int ring = 0; ring < std::max(tiles.width, tiles.height) && mayReach(std::max(0, ring - 1) * kTile);
         ++ring)
        forEachInRing(tiles, Regions::tileOf(inside), ring, scanTile);
}

/// Whether `isWanted` holds for any position of the area within `radius` of `centre`.
template <class IsWanted>
bool anyWithin(const ScanArea& area, Cell centre, double radius, const IsWanted& isWanted) {
    std::uint64_t limit = squaredRadius(radius);
    bool found = false;
    scanOutward(area.onFloor(area.graph.embedding().floorOf(centre)), centre, limit,
                [&](Cell cell, std::uint64_t) {
                    if (isWanted(cell)) {
                        found = true;
                        limit = 0;
                    }
                });
    return found;
}

/// `Query::nearestOpen`, with the grid's own cells.
std::optional<Cell> nearestPosition(const Graph& graph, Cell cell, double maxDistance);

} // namespace navlib::detail
