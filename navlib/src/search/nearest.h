#pragma once

#include "search/targets.h"

namespace navlib::detail {

/// Walks outward from `centre` in square rings, and calls `visit(cell, squaredDistance)` for cells of
/// `bounds` that are within `limit`, a squared distance. `visit` may lower `limit` to end the walk sooner.
template <class Visit>
void scanOutward(Rect bounds, Cell centre, const std::uint64_t& limit, const Visit& visit) {
    const Cell inside{std::clamp(centre.x, bounds.x, bounds.right() - 1),
                      std::clamp(centre.y, bounds.y, bounds.bottom() - 1)};
    const std::uint64_t toBounds = squaredDistance(centre, inside);
    const auto scan = [&](Rect side) {
        forEachCell(side.intersected(bounds), [&](Cell cell) {
            if (const std::uint64_t distance = squaredDistance(centre, cell); distance <= limit)
                visit(cell, distance);
        });
    };
    scan(Rect::of(inside));
    const int rings = std::max(bounds.width, bounds.height);
    for (int ring = 1; ring < rings && toBounds + squaredDistance({ring, 0}, {}) <= limit; ++ring) {
        const Rect square = Rect::of(inside).grown(ring);
        scan({square.x, square.y, square.width, 1});
        scan({square.x, square.bottom() - 1, square.width, 1});
        scan({square.x, square.y + 1, 1, square.height - 2});
        scan({square.right() - 1, square.y + 1, 1, square.height - 2});
    }
}

/// Whether `isWanted` holds for any cell within `radius` of `centre`.
template <class IsWanted> bool anyWithin(Rect bounds, Cell centre, double radius, const IsWanted& isWanted) {
    std::uint64_t limit = squaredRadius(radius);
    bool found = false;
    scanOutward(bounds, centre, limit, [&](Cell cell, std::uint64_t) {
        if (isWanted(cell)) {
            found = true;
            limit = 0;
        }
    });
    return found;
}

} // namespace navlib::detail
