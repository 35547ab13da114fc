#pragma once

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
          index_(profile),
          profile_(world.profiles[profile]),
          fits_(world.grid.cellCount()),
          costs_(world.grid.cellCount()) {
        for (const Cell cell : cells())
            costs_[at(cell)] = findCost(cell);
        for (const Cell cell : blocked)
            costs_[at(cell)] = kNever;
        for (const navlib::Door& door : world.doors) {
            for (const Cell cell : door.open ? std::vector<Cell>() : door.cells)
                costs_[at(cell)] = kNever;
        }
        for (const Cell cell : cells())
            fits_[at(cell)] = findFit(cell);
    }

    std::vector<Cell> cells() const {
        std::vector<Cell> all;
        for (int y = 0; y < world_.grid.height; ++y) {
            for (int x = 0; x < world_.grid.width; ++x)
                all.push_back({x, y});
        }
        return all;
    }

    std::size_t at(Cell cell) const { return world_.grid.indexOf(cell); }
    bool fits(Cell cell) const { return world_.grid.contains(cell) && fits_[at(cell)]; }
    double cellCost(Cell cell) const { return costs_[at(cell)]; }

    /// Infinite for an illegal move.
    double moveCost(Cell from, int direction) const {
        const Cell step = navlib::kSteps[direction];
        const Cell to{from.x + step.x, from.y + step.y};
        const int exits = byteAt(world_.exits, from);
        if (!fits(from) || !fits(to) || (exits != 0 && (exits & 1 << direction) == 0))
            return kNever;
        const bool classic = world_.metric == navlib::Metric::Classic;
        double length = classic ? 10 : 1;
        if (step.x != 0 && step.y != 0) {
            const int sides = static_cast<int>(fits({to.x, from.y})) + static_cast<int>(fits({from.x, to.y}));
            if (profile_.moves == navlib::Moves::Four || sides < 2 - static_cast<int>(profile_.corners))
                return kNever;
            length = classic ? 14 : std::numbers::sqrt2;
        }
        return length * (cellCost(from) + cellCost(to)) / 2;
    }

    bool allows(const navlib::Link& link) const {
        return (link.profiles >> index_ & 1) != 0 && fits(link.from) && fits(link.to);
    }

    /// The cost from `start` to every cell.
    std::vector<double> costsFrom(Cell start, Heading heading = {}, Heading goalHeading = {}) const {
        // A state is a cell and a heading, or 8 for none.
        std::vector<double> best(world_.grid.cellCount() * 9, kNever);
        std::vector<double> result(world_.grid.cellCount(), kNever);
        using Entry = std::tuple<double, int, int, int>;
        std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
        const auto reach = [&](Cell cell, int facing, double cost) {
            facing = profile_.turnCost == 0 ? 8 : facing;
            if (cost < best[at(cell) * 9 + facing]) {
                best[at(cell) * 9 + facing] = cost;
                open.emplace(cost, cell.x, cell.y, facing);
            }
        };
        if (fits(start))
            reach(start, number(heading), 0);
        while (!open.empty()) {
            const auto [cost, x, y, facing] = open.top();
            open.pop();
            const Cell cell{x, y};
            if (cost > best[at(cell) * 9 + facing])
                continue;
            result[at(cell)] = std::min(result[at(cell)], cost + turn(facing, number(goalHeading)));
            for (int d = 0; d < 8; ++d) {
                if (const double move = moveCost(cell, d); move != kNever)
                    reach(cell + navlib::kSteps[d], d, cost + move + turn(facing, d));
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
            const int steps = std::max(std::abs(there.x - here.x), std::abs(there.y - here.y));
            const auto leadsThere = [&](Cell s) {
                return Cell{here.x + s.x * steps, here.y + s.y * steps} == there;
            };
            const auto direction =
                static_cast<int>(std::ranges::find_if(navlib::kSteps, leadsThere) - navlib::kSteps.begin());
            if (steps == 0 || direction == 8)
                return kNever;
            total += turn(std::exchange(facing, direction), direction);
            for (; here != there; here = here + navlib::kSteps[direction])
                total += moveCost(here, direction);
        }
        return total + turn(facing, number(goalHeading));
    }

private:
    static int number(Heading heading) { return heading ? static_cast<int>(*heading) : 8; }

    double turn(int from, int to) const {
        const int apart = std::abs(from - to);
        return from == 8 || to == 8 ? 0 : profile_.turnCost * std::min(apart, 8 - apart) / 2;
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
        for (int i = 0; i < std::ssize(world_.layers); ++i) {
            const double weight =
                profile_.layerWeights.contains(i) ? profile_.layerWeights.at(i) : world_.layers[i].weight;
            cost += weight * byteAt(world_.layers[i].values, cell) / 255;
        }
        return std::max(0.01, !world_.fixedCosts.empty() && world_.fixedCosts[at(cell)] != 0
                                  ? world_.fixedCosts[at(cell)]
                                  : cost);
    }

    bool findFit(Cell cell) const {
        const int size = profile_.size;
        for (int i = 0; i < size * size; ++i) {
            const Cell covered{cell.x - (size - 1) / 2 + i % size, cell.y - (size - 1) / 2 + i / size};
            if (!world_.grid.contains(covered) || costs_[at(covered)] == kNever)
                return false;
        }
        return true;
    }

    const navlib::World& world_;
    int index_;
    const navlib::Profile& profile_;
    std::vector<bool> fits_;
    std::vector<double> costs_;
};

/// Equal to the 1e-5 that navlib promises. Infinite costs equal each other.
inline bool sameCost(double a, double b) { return a == b || std::abs(a - b) <= 1e-5 * std::min(a, b); }

} // namespace testing
