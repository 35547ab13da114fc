#include "search/starts.h"

#include "search/nearest.h"

namespace navlib::detail {

PathStatus Starts::assign(const GraphView& view, const PathRequest& request, const Sight& sight) {
    cells_.clear();
    indices_.clear();
    regions_.clear();
    bool anyInside = false;
    int index = 0;
    for (const Cell start : startsOf(request)) {
        anyInside = anyInside || view.layout().contains(start);
        if (view.fits(start))
            cells_.push_back(start);
        else if (request.allowBlockedStart && view.layout().contains(start))
            addWaysOut(view, start, sight);
        indices_.resize(cells_.size(), index++);
    }
    for (const Cell cell : cells_)
        regions_.push_back(view.graph().regions().of(cell));
    if (regions_.size() > 1)
        std::ranges::sort(regions_);
    return !cells_.empty() ? PathStatus::Found
           : anyInside     ? PathStatus::StartBlocked
                           : PathStatus::OutOfBounds;
}

// Of the cells that are equally near, the search chooses.
void Starts::addWaysOut(const GraphView& view, Cell start, const Sight& sight) {
    const Embedding& embedding = view.graph().embedding();
    const std::size_t first = cells_.size();
    const auto isUnfenced = [&](Cell cell) {
        return sight.lattice().traceLine(
            embedding.toGrid(start), embedding.toGrid(cell), Corners::OneOpen, [](Cell) { return true; },
            [&](Edge edge) { return sight.isBarred(edge); }, [](Cell, double) {});
    };
    std::uint64_t nearest = std::numeric_limits<std::uint64_t>::max();
    scanOutward({view.graph(), embedding.boundsOf(embedding.floorOf(start))}, start, nearest,
                [&](Cell cell, std::uint64_t distance) {
                    if (!view.fits(cell) || !isUnfenced(cell))
                        return;
                    if (distance < std::exchange(nearest, distance))
                        cells_.resize(first);
                    cells_.push_back(cell);
                });
}

} // namespace navlib::detail
