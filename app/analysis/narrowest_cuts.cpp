#include "analysis/narrowest_cuts.h"

#include "level/directions.h"
#include "level/user_error.h"

namespace waypaint {
namespace {

/// The places before and after one, among so many in a ring.
std::pair<std::size_t, std::size_t> besideInRing(std::size_t place, std::size_t count) {
    return {(place == 0 ? count : place) - 1, place + 1 == count ? 0 : place + 1};
}

constexpr std::uint8_t kCrossable = 0x80;
/// Cells of one opening are at most this many steps apart, so a pillar is up to two cells thick.
constexpr int kPillarSteps = 3;

std::vector<navlib::Direction> sidesOf(const navlib::Lattice& lattice) {
    const Directions sides = directionsIn(lattice.sides());
    return {sides.begin(), sides.end()};
}

} // namespace

NarrowestCuts::NarrowestCuts(const AnalysisContext& context, navlib::Query& query, int floor)
    : context_(context),
      lattice_(context.level().lattice()),
      floor_(floor),
      sides_(sidesOf(lattice_)),
      owned_(countOf(sides_) / 2 - 1) {
    const navlib::Grid& grid = context.level().grid;
    for (const int x : {0, grid.width - 1}) {
        for (const int y : {0, grid.height - 1})
            box_ = box_.united(Rect::of(lattice_.toAxial(Cell{x, y})));
    }
    box_ = box_.grown(3);
    listCorners();
    readFloor(query);
}

NarrowestCuts::Index NarrowestCuts::indexOf(Cell cell) const {
    const Cell axial = lattice_.toAxial(cell);
    return (axial.y - box_.y) * box_.width + axial.x - box_.x;
}

Cell NarrowestCuts::cellOf(Index index) const {
    return lattice_.fromAxial(Cell{index % box_.width + box_.x, index / box_.width + box_.y, floor_});
}

void NarrowestCuts::listCorners() {
    const auto owned = static_cast<std::size_t>(owned_);
    corners_.resize(sides_.size());
    touches_.resize(owned);
    // Going round a corner, the cell across side k knows corner k as its corner k + `owned`.
    for (std::size_t first = 0; first < owned; ++first) {
        Cell cell;
        for (std::size_t corner = first; corner < sides_.size(); corner += owned) {
            const Index offset = indexOf(cell) - indexOf({});
            touches_[first].push_back({offset, corner});
            corners_[corner] = static_cast<Index>(first) - offset * owned_;
            cell = lattice_.neighbour(cell, sides_[corner]);
        }
    }
}

void NarrowestCuts::readFloor(navlib::Query& query) {
    const Level& level = context_.level();
    std::vector<navlib::DirectionMask> moves(box_.area());
    cells_.resize(box_.area());
    std::vector<navlib::CellInfo> row(static_cast<std::size_t>(level.grid.width));
    const auto forEachRow = [&](const auto& visit) {
        for (int y = 0; y < level.grid.height; ++y) {
            context_.poll();
            visit(y);
        }
    };
    forEachRow([&](int y) {
        orThrow(query.inspect({0, y, level.grid.width, 1}, row, floor_));
        for (int x = 0; x < level.grid.width; ++x) {
            itemAt(moves, indexOf({x, y})) = itemAt(row, x).moves;
            itemAt(cells_, indexOf({x, y})) = itemAt(row, x).fits ? kCrossable : 0;
        }
    });
    // A move either way joins two cells. So do lanes of one-way cells side by side.
    const auto isJoined = [&](Cell cell, navlib::Direction side) {
        if ((itemAt(moves, indexOf(cell)) & navlib::maskOf(side)) != 0)
            return true;
        const Cell next = lattice_.neighbour(cell, side);
        return (itemAt(moves, indexOf(next)) & navlib::maskOf(navlib::opposite(side))) != 0 ||
               ((itemAt(cells_, indexOf(cell)) & itemAt(cells_, indexOf(next)) & kCrossable) != 0 &&
                level.exits.at(cell) != 0 && level.exits.at(next) != 0);
    };
    forEachRow([&](int y) {
        for (Cell cell{0, y, floor_}; cell.x < level.grid.width; ++cell.x) {
            if ((itemAt(moves, indexOf(cell)) & lattice_.sides()) == lattice_.sides())
                continue;
            for (std::size_t side = 0; side < sides_.size(); ++side)
                itemAt(cells_, indexOf(cell)) |=
                    static_cast<std::uint8_t>(isJoined(cell, sides_[side]) ? 0 : 1 << side);
        }
    });
}

std::size_t NarrowestCuts::bearing(Cell from, Cell to) const {
    const navlib::Direction direction = *lattice_.runDirection(from, to);
    return lattice_.isHex()
               ? 2 * static_cast<std::size_t>(std::ranges::find(sides_, direction) - sides_.begin())
               : static_cast<std::size_t>(direction);
}

// The rim is all one wall, and the first cell has a side on it.
NarrowestCuts::Index NarrowestCuts::cornerOnRim() const {
    const auto rim = std::ranges::find_if(sides_, [this](navlib::Direction side) {
        return !context_.level().grid.contains(lattice_.neighbour({}, side));
    });
    return cornerOf(indexOf({}), static_cast<std::size_t>(rim - sides_.begin()));
}

void NarrowestCuts::flood() {
    std::vector<Index> layer;
    std::vector<Index> next;
    const auto reach = [&](Index corner, int distance, Index from, Index cell, std::vector<Index>& queue) {
        if (distance < itemAt(distances_, corner)) {
            itemAt(distances_, corner) = distance;
            itemAt(lastCrossed_, corner) = from;
            itemAt(crossed_, corner) = cell;
            queue.push_back(corner);
        }
    };
    // The first way into a cell is the shortest, so each is crossed once.
    std::vector<std::uint8_t> cells = cells_;
    for (const Cell cell : path_)
        itemAt(cells, indexOf(cell)) &= static_cast<std::uint8_t>(~kCrossable);
    const auto follow = [&](Index corner, int distance, Index cell, std::size_t own) {
        const auto [before, after] = besideInRing(own, sides_.size());
        for (const auto& [side, end] : {std::pair(own, before), std::pair(after, after)}) {
            if ((itemAt(cells, cell) >> side & 1) != 0)
                reach(cell * owned_ + corners_[end], distance, itemAt(lastCrossed_, corner),
                      itemAt(crossed_, corner), layer);
        }
    };
    const auto cross = [&](Index corner, int distance, Index cell) {
        itemAt(cells, cell) &= static_cast<std::uint8_t>(~kCrossable);
        for (const Index offset : corners_) {
            if (const Index other = cell * owned_ + offset; itemAt(isOnPath_, other) == 0)
                reach(other, distance + 1, corner, cell, next);
        }
    };
    const auto spread = [&](Index corner, int distance) {
        const Index owner = corner / owned_;
        for (const Touch& touch : itemAt(touches_, corner - owner * owned_)) {
            const std::uint8_t bits = itemAt(cells, owner + touch.cell);
            if ((bits & ~kCrossable) != 0)
                follow(corner, distance, owner + touch.cell, touch.corner);
            if ((bits & kCrossable) != 0)
                cross(corner, distance, owner + touch.cell);
        }
    };
    reach(cornerOnRim(), 0, -1, -1, layer);
    for (int distance = 0; !layer.empty(); ++distance, std::swap(layer, next)) {
        context_.poll();
        while (!layer.empty()) {
            const Index corner = layer.back();
            layer.pop_back();
            if (itemAt(distances_, corner) == distance && itemAt(isOnPath_, corner) == 0)
                spread(corner, distance);
        }
    }
}

NarrowestCuts::Flank NarrowestCuts::nearestFlank(std::size_t step, std::size_t from, std::size_t to) const {
    const Index cell = indexOf(path_[step]);
    Flank best;
    const auto offer = [&](std::size_t at) {
        if (const Index corner = cornerOf(cell, at / 2); itemAt(distances_, corner) < best.width)
            best = {itemAt(distances_, corner), corner, step};
    };
    const auto isClosed = [this](Index owner, std::size_t at) {
        return (itemAt(cells_, owner) >> (at / 2 % sides_.size()) & 1) != 0;
    };
    // A corner that the path runs over counts if a wall leads to it on this side: along a side of this cell,
    // or of the one across the corner.
    for (std::size_t at = from + 1; at % (2 * sides_.size()) != to; ++at) {
        if (at % 2 == 1 ? itemAt(isOnPath_, cornerOf(cell, at / 2)) == 0 : isClosed(cell, at))
            offer(at);
    }
    for (const auto& [move, side] : {std::pair(from, from + 3), std::pair(to, to + 5)}) {
        if (move % 2 == 1 &&
            isClosed(indexOf(lattice_.neighbour(path_[step], static_cast<navlib::Direction>(move))), side))
            offer(move);
    }
    return best;
}

void NarrowestCuts::measure(std::span<const Cell> path) {
    path_.assign(path.begin(), path.end());
    distances_.assign(cells_.size() * static_cast<std::size_t>(owned_), kNoCut);
    isOnPath_.assign(distances_.size(), 0);
    lastCrossed_.resize(distances_.size());
    crossed_.resize(distances_.size());
    for (std::size_t step = 0; step < path.size(); ++step) {
        if (const std::size_t back = step > 0 ? bearing(path[step], path[step - 1]) : 0; back % 2 == 1)
            itemAt(isOnPath_, cornerOf(indexOf(path[step]), back / 2)) = 1;
    }
    flood();
    std::vector<Flank>& left = flanks_[0];
    std::vector<Flank>& right = flanks_[1];
    left.assign(path.size(), {});
    right.assign(path.size(), {});
    for (std::size_t step = 1; step + 1 < path.size(); ++step) {
        const std::size_t back = bearing(path[step], path[step - 1]);
        const std::size_t on = bearing(path[step], path[step + 1]);
        left[step] = nearestFlank(step, back, on);
        right[step] = nearestFlank(step, on, back);
    }
    // A cut may run along the path for a while before it leaves to the right.
    const auto borrow = [&](std::size_t step, std::size_t from) {
        if (right[from].width + 1 < right[step].width)
            right[step] = {right[from].width + 1, right[from].corner, right[from].step};
    };
    for (std::size_t step = 1; step < path.size(); ++step)
        borrow(step, step - 1);
    for (std::size_t step = path.size() - 1; step > 0; --step)
        borrow(step - 1, step);
    widths_.resize(path.size());
    for (std::size_t step = 0; step < path.size(); ++step)
        widths_[step] = std::min(left[step].width + 1 + right[step].width, kNoCut);
}

NarrowestCuts::Opening NarrowestCuts::openingAt(std::size_t step) const {
    Opening opening{{path_[step]}};
    std::vector<Cell>& cells = opening.cells;
    for (const std::vector<Flank>& side : flanks_) {
        const Flank& flank = side[step];
        for (std::size_t along = step; along != flank.step;)
            cells.push_back(path_[along < flank.step ? ++along : --along]);
        for (Index corner = flank.corner; itemAt(lastCrossed_, corner) >= 0;
             corner = itemAt(lastCrossed_, corner)) {
            const Cell cell = cellOf(itemAt(crossed_, corner));
            const std::int64_t steps = lattice_.steps(lattice_.offset(cells.back(), cell));
            if (steps > kPillarSteps)
                break;
            opening.hasPillars = opening.hasPillars || steps > 1;
            cells.push_back(cell);
        }
        std::ranges::reverse(cells);
    }
    opening.isStraight = straighten(cells, step);
    for (const Cell end : {cells.front(), cells.back()})
        opening.jambs += itemAt(cells_, indexOf(end)) != kCrossable ? 1 : 0;
    return opening;
}

bool NarrowestCuts::straighten(std::vector<Cell>& cut, std::size_t step) const {
    const auto isClosed = [this](Cell cell, std::size_t side) {
        return (itemAt(cells_, indexOf(cell)) >> side & 1) != 0;
    };
    const auto endsAtSameWall = [&](Cell lineEnd, std::size_t side, Cell cutEnd) {
        return lattice_.steps(lattice_.offset(lineEnd, cutEnd)) <= 1 || isClosed(cutEnd, side);
    };
    for (std::size_t front = 0; front < sides_.size(); ++front) {
        const std::size_t back = (front + sides_.size() / 2) % sides_.size();
        std::vector<Cell> line{path_[step]};
        for (const std::size_t side : {back, front}) {
            while (line.size() <= cut.size() && !isClosed(line.back(), side))
                line.push_back(lattice_.neighbour(line.back(), sides_[side]));
            std::ranges::reverse(line);
        }
        if (line.size() == cut.size() && endsAtSameWall(line.front(), front, cut.front()) &&
            endsAtSameWall(line.back(), back, cut.back())) {
            cut = std::move(line);
            return true;
        }
    }
    return false;
}

} // namespace waypaint
