#pragma once

#include "support/reference_grid.h"

#include <navlib/path.h>
#include <navlib/world.h>

#include <cmath>
#include <numbers>
#include <optional>
#include <queue>
#include <vector>

namespace testing {

/// The cost rules and Dijkstra's algorithm, written plainly and sharing no logic with navlib.
class Reference {
public:
    using Cell = navlib::Cell;
    using Heading = std::optional<navlib::Direction>;
    static constexpr double kNever = navlib::kImpassable;

    Reference(const navlib::World& world, int profile, const std::vector<Cell>& blocked = {})
        : world_(world),
          grid_(world.grid),
          index_(profile),
          profile_(world.profiles[profile]),
          fits_(world.grid.cellCount()),
          costs_(world.grid.cellCount()),
          thinWalls_(world.grid.cellCount()) {
        for (const Cell cell : cells())
            costs_[at(cell)] = findCost(cell);
        findDoorsAndThinWalls();
        // Blocked cells are no walls to keep away from.
        std::vector<double> costs = costs_;
        for (const Cell cell : cells())
            costs[at(cell)] += costs[at(cell)] == kNever ? 0 : findWallCost(cell);
        costs_ = costs;
        for (const Cell cell : blocked)
            costs_[at(cell)] = kNever;
        for (const Cell cell : cells())
            fits_[at(cell)] = costs_[at(cell)] != kNever &&
                              (profile_.size == 1 || isClear(grid_.body(cell, profile_.size)));
    }

    /// In row order, floor after floor.
    std::vector<Cell> cells() const {
        std::vector<Cell> all;
        for (int floor = 0; floor < world_.grid.floors; ++floor) {
            for (int y = 0; y < world_.grid.height; ++y) {
                for (int x = 0; x < world_.grid.width; ++x)
                    all.push_back({x, y, floor});
            }
        }
        return all;
    }

    const ReferenceGrid& grid() const { return grid_; }
    navlib::Corners corners() const { return profile_.corners; }
    bool paysOnEntering() const { return world_.pay == navlib::Pay::Entering; }
    double straightLength() const { return world_.metric == navlib::Metric::Classic ? 10 : 1; }

    std::size_t at(Cell cell) const { return world_.grid.indexOf(cell); }
    bool fits(Cell cell) const { return world_.grid.contains(cell) && fits_[at(cell)]; }
    double cellCost(Cell cell) const { return costs_[at(cell)]; }

    /// Whether any part of the agent would cross a thin wall.
    bool isBarred(Cell from, int side) const {
        const auto isFenced = [&](Cell cell) { return hasThinWall(cell, side); };
        if (profile_.size == 1)
            return isFenced(from);
        return anyThinWalls_ && std::ranges::any_of(grid_.body(from, profile_.size), isFenced);
    }

    /// One of the two ways round a corner.
    bool isOpenWay(Cell from, int first, int second) const {
        const Cell side = grid_.neighbour(from, first);
        return (fits(side) || (profile_.corners == navlib::Corners::Always && !grid_.isHex())) &&
               !isBarred(from, first) && !isBarred(side, second);
    }

    /// Infinite for an illegal move.
    double moveCost(Cell from, int direction) const {
        const Cell to = grid_.neighbour(from, direction);
        if (!grid_.has(direction) || !fits(from) || !fits(to))
            return kNever;
        if (const int exits = byteAt(world_.exits, from); exits != 0 && (exits & 1 << direction) == 0)
            return kNever;
        const double cost = paysOnEntering() ? cellCost(to) : (cellCost(from) + cellCost(to)) / 2;
        if (grid_.isSide(direction))
            return isBarred(from, direction) ? kNever : straightLength() * cost;
        const int left = direction - 1;
        const int right = (direction + 1) % 8;
        const int ways =
            static_cast<int>(isOpenWay(from, left, right)) + static_cast<int>(isOpenWay(from, right, left));
        if (profile_.moves == navlib::Moves::Four ||
            ways < (profile_.corners == navlib::Corners::Never ? 2 : 1))
            return kNever;
        return cost * std::array{std::numbers::sqrt2, 14.0, world_.diagonal}[static_cast<int>(world_.metric)];
    }

    bool allows(const navlib::Link& link) const {
        return (link.profiles >> index_ & 1) != 0 && fits(link.from) && fits(link.to);
    }

    /// The cost from `start` to every cell, by ways that enter none of `avoided`.
    std::vector<double> costsFrom(Cell start, Heading heading = {}, Heading goalHeading = {},
                                  const std::vector<Cell>& avoided = {}) const {
        // A state is a cell and a heading, or 8 for none.
        std::vector<double> best(world_.grid.cellCount() * 9, kNever);
        std::vector<double> result(world_.grid.cellCount(), kNever);
        using Entry = std::tuple<double, int, int, int, int>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
        const auto reach = [&](Cell cell, int facing, double cost) {
            facing = profile_.turnCost == 0 ? 8 : facing;
            if (cost < best[at(cell) * 9 + facing] && std::ranges::count(avoided, cell) == 0) {
                best[at(cell) * 9 + facing] = cost;
                open.emplace(cost, cell.x, cell.y, cell.floor, facing);
            }
        };
        if (fits(start))
            reach(start, number(heading), 0);
        while (!open.empty()) {
            const auto [cost, x, y, floor, facing] = open.top();
            open.pop();
            const Cell cell{x, y, floor};
            if (cost > best[at(cell) * 9 + facing])
                continue;
            result[at(cell)] = std::min(result[at(cell)], cost + turn(facing, number(goalHeading)));
            for (int d = 0; d < 8; ++d) {
                if (const double move = moveCost(cell, d); move != kNever)
                    reach(grid_.neighbour(cell, d), d, cost + move + turn(facing, d));
            }
            for (const navlib::Link& link : world_.links) {
                if (link.from == cell && allows(link))
                    reach(link.to, facing, cost + link.cost);
            }
        }
        return result;
    }

    /// The cost of following a path of runs and links; infinite if a step is illegal.
    double walk(const std::vector<navlib::Waypoint>& points, Heading heading = {},
                Heading goalHeading = {}) const {
        double total = 0;
        int facing = number(heading);
        Cell here = points.at(0).cell;
        for (std::size_t i = 1; i < points.size(); ++i) {
            const Cell there = points[i].cell;
            if (points[i].link != navlib::kNoLink) {
                const navlib::Link& link = world_.links.at(points[i].link);
                total += link.from == here && link.to == there && allows(link) ? link.cost : kNever;
                here = there;
                continue;
            }
            int direction = 0;
            const Vector span = grid_.centre(there) - grid_.centre(here);
            while (direction < 8 &&
                   (!grid_.has(direction) || std::abs(std::arg(span / grid_.heading(direction))) > 1e-9))
                ++direction;
            if (here == there || here.floor != there.floor || direction == 8)
                return kNever;
            total += turn(std::exchange(facing, direction), direction);
            for (; here != there; here = grid_.neighbour(here, direction))
                total += moveCost(here, direction);
        }
        return total + turn(facing, number(goalHeading));
    }

private:
    using Vector = ReferenceGrid::Vector;

    static int number(Heading heading) { return heading ? static_cast<int>(*heading) : 8; }

    double turn(int from, int to) const {
        return from == 8 || to == 8 || profile_.turnCost == 0 ? 0 : profile_.turnCost * grid_.turn(from, to);
    }

    int byteAt(const navlib::BytePlane& plane, Cell cell) const {
        return plane.empty() ? 0 : plane[at(cell)];
    }

    double findCost(Cell cell) const {
        const int terrain = byteAt(world_.terrain, cell);
        double cost = profile_.terrainCosts.contains(terrain) ? profile_.terrainCosts.at(terrain)
                                                              : world_.terrains[terrain].cost;
        if (byteAt(world_.walls, cell) != 0 || cost == kNever)
            return kNever;
        if (!world_.baseCosts.empty() && world_.baseCosts[at(cell)] != 0)
            cost = world_.baseCosts[at(cell)];
        if (cost == kNever)
            return kNever;
        for (int i = 0; i < std::ssize(world_.layers); ++i) {
            const double weight =
                profile_.layerWeights.contains(i) ? profile_.layerWeights.at(i) : world_.layers[i].weight;
            cost += weight * byteAt(world_.layers[i].values, cell) / 255;
        }
        return std::max(0.01, !world_.fixedCosts.empty() && world_.fixedCosts[at(cell)] != 0
                                  ? world_.fixedCosts[at(cell)]
                                  : cost);
    }

    void findDoorsAndThinWalls() {
        const auto add = [&](Cell cell, int side) {
            anyThinWalls_ = true;
            thinWalls_[at(cell)] |= 1 << side;
            if (const Cell other = grid_.neighbour(cell, side); world_.grid.contains(other))
                thinWalls_[at(other)] |= 1 << (side + 4) % 8;
        };
        for (const Cell cell : cells()) {
            for (int side = 0, sides = byteAt(world_.thinWalls, cell); sides >> side != 0; ++side) {
                if ((sides & 1 << side) != 0)
                    add(cell, side);
            }
        }
        for (const navlib::Door& door : world_.doors) {
            const bool passes = door.open && (door.profiles >> index_ & 1) != 0;
            for (const Cell cell : passes ? std::vector<Cell>() : door.cells)
                costs_[at(cell)] = kNever;
            for (const navlib::Edge edge : passes ? std::vector<navlib::Edge>() : door.edges)
                add(edge.cell, static_cast<int>(edge.side));
        }
    }

    bool hasThinWall(Cell cell, int side) const {
        return world_.grid.contains(cell) && (thinWalls_[at(cell)] & 1 << side) != 0;
    }

    /// Whether a body holds no wall and no thin wall.
    bool isClear(const std::vector<Cell>& body) const {
        for (const Cell cell : body) {
            if (!world_.grid.contains(cell) || costs_[at(cell)] == kNever)
                return false;
            for (int side = 0; side < 8 && thinWalls_[at(cell)] != 0; ++side) {
                if (hasThinWall(cell, side) && std::ranges::count(body, grid_.neighbour(cell, side)) > 0)
                    return false;
            }
        }
        return true;
    }

    double findWallCost(Cell cell) const {
        for (int gap = 0; gap < profile_.wallRange && profile_.wallCost > 0; ++gap) {
            if (!isClear(grid_.body(cell, profile_.size, gap + 1)))
                return profile_.wallCost * (1 - static_cast<double>(gap) / profile_.wallRange);
        }
        return 0;
    }

    const navlib::World& world_;
    ReferenceGrid grid_;
    int index_;
    const navlib::Profile& profile_;
    std::vector<bool> fits_;
    std::vector<double> costs_;
    std::vector<int> thinWalls_; ///< A bit for each side, on both cells.
    bool anyThinWalls_ = false;
};

/// Equal to the 1e-5 that navlib promises. Infinite costs equal each other.
inline bool sameCost(double a, double b) { return a == b || std::abs(a - b) <= 1e-5 * std::min(a, b); }

} // namespace testing
