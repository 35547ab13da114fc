#include "search/sight.h"

#include <algorithm>

namespace navlib::detail {

const Sight& Sight::bind(const SharedWorld& world, const std::vector<bool>& open) {
    world_ = &world;
    if (doors_.sharesWith(world.doors) && open == open_)
        return *this;
    shutCells_.clear();
    shutParts_.clear();
    for (std::size_t i = 0; i < world.doors.size(); ++i) {
        const Door& door = world.doors[i];
        if (open.empty() ? door.open : open[i])
            continue;
        for (const Cell cell : door.cells)
            shutParts_.emplace_back(grid().indexOf(cell), kWholeCell);
        for (const Edge edge : door.edges) {
            if (const Edge stored = lattice_.stored(edge); grid().contains(stored.cell))
                shutParts_.emplace_back(grid().indexOf(stored.cell), maskOf(stored.side));
        }
    }
    std::ranges::sort(shutParts_);
    hasShutEdges_ = false;
    for (const auto& [index, part] : shutParts_) {
        shutCells_.add(static_cast<CellId>(index));
        hasShutEdges_ |= part != kWholeCell;
    }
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
           hasDoor(index, maskOf(stored.side));
}

void Sight::read(const Paged<std::uint8_t>& plane, std::uint8_t parts, Cell first,
                 std::span<std::uint8_t> values) const {
    const std::size_t index = grid().indexOf(first);
    if (plane.empty())
        std::ranges::fill(values, 0);
    else
        plane.read(index, values);
    for (auto door = std::ranges::lower_bound(shutParts_, DoorPart(index, 0));
         door != shutParts_.end() && door->first < index + values.size(); ++door)
        values[door->first - index] |= door->second & parts;
}

} // namespace navlib::detail
