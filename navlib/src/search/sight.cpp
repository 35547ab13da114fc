#include "search/sight.h"

#include <algorithm>

namespace navlib::detail {

const Sight& Sight::bind(const SharedWorld& world, const std::vector<bool>& open) {
    world_ = &world;
    if (doors_.sharesWith(world.doors) && open == open_)
        return *this;
    shutCells_.clear();
    shutEdges_.clear();
    for (std::size_t i = 0; i < world.doors.size(); ++i) {
        const Door& door = world.doors[i];
        if (open.empty() ? door.open : open[i])
            continue;
        for (const Cell cell : door.cells)
            shutCells_.add(static_cast<CellId>(grid().indexOf(cell)));
        for (const Edge edge : door.edges) {
            if (const Edge stored = lattice_.stored(edge); grid().contains(stored.cell))
                shutEdges_.emplace_back(grid().indexOf(stored.cell), stored.side);
        }
    }
    std::ranges::sort(shutEdges_);
    open_ = open;
    doors_ = world.doors;
    return *this;
}

bool Sight::sees(Cell from, Cell to) const {
    return grid().contains(from) && grid().contains(to) &&
           lattice_.traceLine(
               from, to, Corners::OneOpen,
               [&](Cell cell) { return !isOpaque(cell) || cell == from || cell == to; },
               [&](Edge edge) { return isBarred(edge); }, [](Cell, double) {});
}

bool Sight::hasThinWall(Edge stored) const {
    if (!grid().contains(stored.cell))
        return false;
    const std::size_t index = grid().indexOf(stored.cell);
    return (valueAt(world_->thinWalls, index) & maskOf(stored.side)) != 0 ||
           std::ranges::binary_search(shutEdges_, std::pair(index, stored.side));
}

} // namespace navlib::detail
