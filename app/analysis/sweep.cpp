#include "analysis/sweep.h"

#include "level/directions.h"

#include <algorithm>
#include <set>
#include <unordered_set>
#include <utility>
#include <variant>

namespace waypaint {
namespace {

/// What `Lattice::canMove` may ask: that the agent fits at a cell, or that no thin wall stops a step.
using Demand = std::variant<Cell, Edge>;
using Demands = std::vector<Demand>;

/// Adds the sets of demands that suffice for a move from 0,0 when those in `denied` are not met. It learns
/// them from the lattice's questions, so that the rule is written only there.
void collectDemands(const navlib::Lattice& lattice, navlib::Corners corners, navlib::Direction direction,
                    const Demands& denied, std::vector<Demands>& found) {
    Demands granted;
    const auto grants = [&](Demand demand) {
        if (std::ranges::count(denied, demand) > 0)
            return false;
        granted.push_back(demand);
        return true;
    };
    if (!lattice.canMove({}, direction, corners, grants, [&](Edge step) { return !grants(step); }))
        return;
    const auto isPartOfGranted = [&](const Demands& other) {
        return std::ranges::all_of(other,
                                   [&](Demand demand) { return std::ranges::count(granted, demand) > 0; });
    };
    if (std::ranges::none_of(found, isPartOfGranted))
        found.push_back(granted);
    for (const Demand& demand : granted) {
        Demands more = denied;
        more.push_back(demand);
        collectDemands(lattice, corners, direction, more, found);
    }
}

/// Gathers each cell and edge once.
class SweepBuilder {
public:
    SweepBuilder(const navlib::Lattice& lattice, int size) : lattice_(lattice), size_(size) {}

    void add(Cell position) {
        const Directions sides = directionsIn(lattice_.storedSides());
        lattice_.anyCovered(position, size_, [&](Cell cell) {
            if (seen_.emplace(cell.x, cell.y, -1).second)
                sweep_.cells.push_back(lattice_.offset({}, cell));
            for (const navlib::Direction side : sides) {
                if (lattice_.covers(position, size_, lattice_.neighbour(cell, side)))
                    addEdge({cell, side});
            }
            return false;
        });
    }

    /// Each cell of the body takes the step.
    void add(Edge step) {
        lattice_.anyCovered(step.cell, size_, [&](Cell cell) {
            addEdge(lattice_.stored({cell, step.side}));
            return false;
        });
    }

    /// What came since the last call.
    Sweep take() { return std::exchange(sweep_, {}); }

private:
    void addEdge(Edge edge) {
        if (seen_.emplace(edge.cell.x, edge.cell.y, static_cast<int>(edge.side)).second)
            sweep_.edges.push_back({lattice_.offset({}, edge.cell), edge.side});
    }

    navlib::Lattice lattice_;
    int size_;
    std::set<std::tuple<int, int, int>> seen_;
    Sweep sweep_;
};

} // namespace

Sweep bodySweep(const navlib::Lattice& lattice, int size) {
    SweepBuilder builder(lattice, size);
    builder.add(Cell{});
    return builder.take();
}

std::vector<Sweep> moveSweeps(const navlib::Lattice& lattice, int size, navlib::Corners corners,
                              navlib::Direction direction) {
    std::vector<Demands> ways;
    collectDemands(lattice, corners, direction, {}, ways);
    std::vector<Sweep> sweeps;
    for (const Demands& way : ways) {
        SweepBuilder builder(lattice, size);
        builder.add(Cell{});
        builder.take();
        for (const Demand& demand : way)
            std::visit([&](auto part) { builder.add(part); }, demand);
        sweeps.push_back(builder.take());
    }
    return sweeps;
}

NeededCells::NeededCells(const navlib::Lattice& lattice, const Profile& profile)
    : lattice_(lattice), body_(bodySweep(lattice, profile.size).cells) {
    for (const navlib::Direction direction : directionsIn(lattice.directions(profile.moves))) {
        for (const Sweep& way : moveSweeps(lattice, profile.size, profile.corners, direction))
            std::ranges::copy(way.cells,
                              std::back_inserter(byDirection_[static_cast<std::size_t>(direction)]));
    }
}

std::vector<Cell> NeededCells::along(std::span<const navlib::Waypoint> steps) const {
    std::vector<Cell> cells;
    std::unordered_set<Cell> seen;
    forEach({}, steps.front().cell, std::nullopt, [&](Cell cell) { seen.insert(cell); });
    for (std::size_t index = 1; index < steps.size(); ++index) {
        const Cell from = steps[index - 1].cell;
        forEach(from, steps[index].cell, directionOf(from, steps[index]), [&](Cell cell) {
            if (seen.insert(cell).second)
                cells.push_back(cell);
        });
    }
    return cells;
}

} // namespace waypaint
