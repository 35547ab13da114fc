#pragma once

#include "graph/regions.h"
#include "search/targets.h"

namespace navlib::detail {

/// Where a scan looks. It passes over whole tiles that have no position of the region.
struct ScanArea {
    const Regions& regions;
    Rect bounds;
    std::optional<int> region = {}; ///< Without one, any.
};

inline Cell nearestIn(Rect area, Cell cell) {
    return {std::clamp(cell.x, area.x, area.right() - 1), std::clamp(cell.y, area.y, area.bottom() - 1)};
}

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
/// lower `limit` to end the scan sooner.
template <class Visit>
void scanOutward(const ScanArea& area, Cell centre, const std::uint64_t& limit, const Visit& visit) {
    constexpr int kCellRings = 32;
    constexpr int kTile = Regions::kSide;
    const Cell inside = nearestIn(area.bounds, centre);
    const auto mayReach = [&](int steps) {
        return squaredDistance(centre, inside) + squaredDistance({steps, 0}, {}) <= limit;
    };
    const auto offer = [&](Cell cell) {
        if (const std::uint64_t distance = squaredDistance(centre, cell); distance <= limit)
            visit(cell, distance);
    };
    for (int ring = 0; ring <= kCellRings; ++ring) {
        if (!mayReach(ring))
            return;
        forEachInRing(area.bounds, inside, ring, offer);
    }

    const Rect done = Rect::of(inside).grown(kCellRings);
    const auto isInReach = [&](Rect cells) {
        return squaredDistance(centre, nearestIn(cells, centre)) <= limit;
    };
    const auto scanTile = [&](Cell tile) {
        const Rect cells = area.regions.cellsOf(tile).intersected(area.bounds);
        if (!isInReach(cells) || !area.regions.tileHolds(tile, area.region))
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
    scanOutward(area, centre, limit, [&](Cell cell, std::uint64_t) {
        if (isWanted(cell)) {
            found = true;
            limit = 0;
        }
    });
    return found;
}

} // namespace navlib::detail
