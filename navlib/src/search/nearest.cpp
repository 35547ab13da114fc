#include "search/nearest.h"

namespace navlib::detail {

std::optional<Cell> nearestPosition(const Graph& graph, Cell cell, double maxDistance) {
    const Grid& grid = graph.world().grid;
    const Embedding& embedding = graph.embedding();
    if (cell.floor < 0 || cell.floor >= grid.floors)
        return std::nullopt;
    Cell centre = cell;
    if (!embedding.isIdentity()) {
        constexpr int kFar = 1 << 29; // Leaves room to convert it.
        centre = embedding.extendedToPlane(
            {std::clamp(cell.x, -kFar, kFar), std::clamp(cell.y, -kFar, kFar), cell.floor});
    }
    std::optional<Cell> nearest;
    std::uint64_t limit = squaredRadius(maxDistance);
    const ScanArea area{graph, embedding.boundsOf(cell.floor)};
    scanOutward(area, centre, limit, [&](Cell position, std::uint64_t distance) {
        if (!graph.fits(position))
            return;
        const Cell found = embedding.toGrid(position);
        if (!nearest || distance < limit || grid.indexOf(found) < grid.indexOf(*nearest)) {
            nearest = found;
            limit = distance;
        }
    });
    return nearest;
}

} // namespace navlib::detail
