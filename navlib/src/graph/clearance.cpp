#include "graph/clearance.h"

#include <algorithm>

namespace navlib::detail {
namespace {

std::size_t placeIn(Rect area, Cell cell) {
    return Grid{area.width, area.height}.indexOf(cell - Cell{area.x, area.y});
}

} // namespace

Obstacles::Obstacles(const SharedWorld& world, const CostTable& table, const Embedding& embedding,
                     int profile)
    : world_(world), table_(table), embedding_(embedding) {
    const Lattice lattice = world.lattice();
    for (const Door& door : world.doors) {
        if (door.open && door.admits(profile))
            continue;
        for (const Cell cell : door.cells)
            shutCells_.push_back(embedding.layout().idOf(embedding.toPlane(cell)));
        for (const Edge edge : door.edges)
            shutEdges_.push_back(
                lattice.axial().stored({embedding.toPlane(edge.cell), lattice.toAxial(edge.side)}));
    }
    std::ranges::sort(shutCells_);
}

void Obstacles::readOpen(Rect area, int y, std::uint8_t* values) const {
    std::fill_n(values, area.width, 0);
    embedding_.forEachInRow(area, y, [&](int x, std::size_t index) {
        values[x - area.x] =
            static_cast<std::uint8_t>(valueAt(world_.walls, index) == 0 &&
                                      table_.terrainCosts[valueAt(world_.terrain, index)] != kImpassable &&
                                      valueAt(world_.fixedCosts, index) != kImpassable &&
                                      valueAt(world_.baseCosts, index) != kImpassable);
    });
    const CellId first = embedding_.layout().idOf({area.x, y});
    for (auto door = std::ranges::lower_bound(shutCells_, first);
         door != shutCells_.end() && *door < first + static_cast<CellId>(area.width); ++door)
        values[*door - first] = 0;
}

std::vector<DirectionMask> Obstacles::storedSides(Rect area) const {
    std::vector<DirectionMask> sides(area.area());
    const Rect inside = area.intersected(embedding_.layout().bounds());
    for (int y = inside.y; y < inside.bottom() && !world_.thinWalls.empty(); ++y) {
        embedding_.forEachInRow(inside, y, [&](int x, std::size_t index) {
            sides[placeIn(area, {x, y})] = embedding_.maskToPlane(world_.thinWalls[index]);
        });
    }
    for (const Edge edge : shutEdges_) {
        if (area.contains(edge.cell))
            sides[placeIn(area, edge.cell)] |= maskOf(edge.side);
    }
    return sides;
}

Clearance::Clearance(const Lattice& lattice, const Layout& layout, int size, int range)
    : lattice_(lattice),
      layout_(layout),
      size_(size),
      range_(range),
      most_(std::max(kMaxAgentSize, size + 2 * range)),
      sizes_(layout.size()),
      thinWalls_(layout.size()) {}

Rect Clearance::refresh(const Obstacles& obstacles, Rect area) {
    hasThinWalls_ = hasThinWalls_ || obstacles.hasThinWalls();
    if (hasThinWalls_) {
        area = area.grown(1).intersected(layout_.bounds());
        refreshThinWalls(obstacles, area);
    }
    if (lattice_.isHex())
        refreshHexagons(obstacles, area);
    else
        refreshSquares(obstacles, area);
    return lattice_.positionsCovering(area, size_).grown(range_).intersected(layout_.bounds());
}

void Clearance::refreshThinWalls(const Obstacles& obstacles, Rect area) {
    const Rect around = area.grown(1);
    const std::vector<DirectionMask> stored = obstacles.storedSides(around);
    std::vector<DirectionMask> row(static_cast<std::size_t>(area.width));
    for (int y = area.y; y < area.bottom(); ++y) {
        std::copy_n(&stored[placeIn(around, {area.x, y})], area.width, row.begin());
        forEachDirection(lattice_.storedSides(), [&](unsigned d) {
            const DirectionMask* beyond = &stored[placeIn(around, Cell{area.x, y} - kSteps[d])];
            for (std::size_t i = 0; i < row.size(); ++i)
                row[i] |= static_cast<DirectionMask>((beyond[i] >> d & 1U) << opposite(d));
        });
        thinWalls_.write(layout_.idOf({area.x, y}), row);
    }
}

bool Clearance::splitsSizeTwo(Cell cell) const {
    const auto has = [&](Cell each, unsigned sides) {
        return layout_.contains(each) && (thinWalls_[layout_.idOf(each)] & sides) != 0;
    };
    if (!lattice_.isHex())
        return has(cell, maskOf(Direction::East) | maskOf(Direction::South)) ||
               has(cell + Cell{1, 1}, maskOf(Direction::West) | maskOf(Direction::North));
    // Each edge of the ring touches one of these three neighbours.
    return has(cell, 0xFF) ||
           has(cell + Cell{1, 0}, maskOf(Direction::North) | maskOf(Direction::SouthWest)) ||
           has(cell + Cell{-1, 1}, maskOf(Direction::East) | maskOf(Direction::North)) ||
           has(cell + Cell{0, -1}, maskOf(Direction::East) | maskOf(Direction::SouthWest));
}

// A cell's clearance follows from those to its right and below it, so a change reaches up and left.
void Clearance::refreshSquares(const Obstacles& obstacles, Rect area) {
    const int left = std::max(0, area.x - most_ + 1);
    const auto width = static_cast<std::size_t>(area.right() - left);
    const auto load = [&](int y, std::vector<std::uint8_t>& row) {
        row.assign(width + 1, 0);
        if (y < layout_.height())
            sizes_.read(layout_.idOf({left, y}),
                        {row.data(), width + (area.right() < layout_.width() ? 1 : 0)});
    };
    std::vector<std::uint8_t> row;
    std::vector<std::uint8_t> below;
    load(area.bottom(), below);
    for (int y = area.bottom() - 1; y >= 0; --y, row.swap(below)) {
        load(y, row);
        if (y >= area.y)
            obstacles.readOpen(area, y, &row[area.x - left]);
        int side = row[width];
        for (std::size_t x = width; x-- > 0;) {
            int bound = row[x] == 0 ? 0 : std::min(1 + std::min(below[x], below[x + 1]), most_);
            if (hasThinWalls_ && bound > 1 && splitsSizeTwo({left + static_cast<int>(x), y}))
                bound = 1;
            side = std::min(side + 1, bound);
            row[x] = static_cast<std::uint8_t>(side);
        }
        if (!sizes_.write(layout_.idOf({left, y}), {row.data(), width}) && y <= area.y)
            return;
    }
}

// A distance transform in two passes, over all that the change can reach. The frame round that stays.
void Clearance::refreshHexagons(const Obstacles& obstacles, Rect area) {
    const Rect reach = area.grown(most_).intersected(layout_.bounds());
    const Rect frame = reach.grown(1);
    const Rect known = frame.intersected(layout_.bounds());
    std::vector<std::uint8_t> sizes(frame.area());
    const auto rowOf = [&](Rect block, int y) {
        return std::span(sizes).subspan(placeIn(frame, {block.x, y}), static_cast<std::size_t>(block.width));
    };
    for (int y = known.y; y < known.bottom(); ++y) {
        sizes_.read(layout_.idOf({known.x, y}), rowOf(known, y));
        if (y >= area.y && y < area.bottom())
            obstacles.readOpen(area, y, rowOf(area, y).data());
    }
    const std::ptrdiff_t down = frame.width;
    for (int y = reach.y; y < reach.bottom(); ++y) {
        std::uint8_t* size = rowOf(reach, y).data();
        for (int x = reach.x; x < reach.right(); ++x, ++size) {
            if (*size == 0)
                continue;
            const int bound = hasThinWalls_ && splitsSizeTwo({x, y}) ? 1 : most_;
            *size = static_cast<std::uint8_t>(
                std::min(bound, 1 + std::min({size[-1], size[-down], size[1 - down]})));
        }
    }
    for (int y = reach.bottom() - 1; y >= reach.y; --y) {
        std::uint8_t* size = &rowOf(reach, y).back();
        for (int left = reach.width; left > 0; --left, --size)
            *size = static_cast<std::uint8_t>(
                std::min<int>(*size, 1 + std::min({size[1], size[down], size[down - 1]})));
        sizes_.write(layout_.idOf({reach.x, y}), rowOf(reach, y));
    }
}

} // namespace navlib::detail
