#pragma once

#include "navlib/path.h"
#include "navlib/world.h"

#include <limits>
#include <span>
#include <vector>

namespace navlib {

/// The cost of a place that cannot be reached.
inline constexpr double kUnreachable = std::numeric_limits<double>::infinity();

enum class Flow : std::uint8_t {
    ToSources,   ///< Each cell's cost to reach a source, and its first step there: a flow field.
    FromSources, ///< The cost to reach each cell from a source, and the step back.
};

/// Fields have one value a cell, so they leave turn costs out.
struct FieldRequest {
    std::span<const Cell> sources; ///< Blocked ones are skipped.
    Flow flow = Flow::ToSources;
    double maxCost = kUnreachable; ///< Cells that cost more count as unreachable.
    std::span<const Cell> blocked = {};
};

/// Costs and steps for a whole map. Pass the same object again and its memory is reused.
struct Field {
    /// Values of `steps` besides the eight directions.
    static constexpr std::uint8_t kNoStep = 8; ///< A source, or unreachable.
    static constexpr std::uint8_t kByLink = 9;

    struct LinkStep {
        std::size_t index; ///< Of the cell where the step starts.
        Waypoint next;
    };

    Grid grid = {};
    std::vector<float> costs = {};        ///< By `Grid::indexOf`.
    std::vector<std::uint8_t> steps = {}; ///< By `Grid::indexOf`: a `Direction`, `kNoStep` or `kByLink`.
    std::vector<LinkStep> linkSteps = {}; ///< Sorted by index.
    /// Whole rows that hold every cell with a cost, counted on from floor to floor. A refill clears only
    /// these, so write to no others.
    Rect reached = {};

    /// `kUnreachable` outside the grid too.
    double costAt(Cell cell) const { return grid.contains(cell) ? costs[grid.indexOf(cell)] : kUnreachable; }

    /// The next cell on the way to the cheapest source; none at a source or an unreachable cell.
    std::optional<Waypoint> next(Cell cell) const;
};

struct RangeRequest {
    Cell start;
    double budget = 0; ///< Inclusive. Turns count.
    std::optional<Direction> startHeading = {};
    std::span<const Cell> blocked = {}; ///< As in `PathRequest`.
};

struct ReachedCell {
    Cell cell;
    double cost = 0;
};

} // namespace navlib
