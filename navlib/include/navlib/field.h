#pragma once

#include "navlib/path.h"
#include "navlib/path_request.h"
#include "navlib/world.h"

#include <limits>
#include <memory>
#include <vector>

namespace navlib {

namespace detail {
class KeptField;
}

/// The cost of a place that cannot be reached.
inline constexpr double kUnreachable = std::numeric_limits<double>::infinity();

enum class Flow : std::uint8_t {
    ToSources,   ///< Each cell's cost to reach a source, and its first step there: a flow field.
    FromSources, ///< The cost to reach each cell from a source, and the step back.
    Flee, ///< The sources are threats. Steps lead to safety, even past a threat; lower costs are safer.
};

/// Fields have one value a cell, so they leave turn costs out.
struct FieldRequest {
    ListRef<Cell> sources = {}; ///< Those where the agent does not fit, or off the map, are skipped.
    Flow flow = Flow::ToSources;
    /// Cells that cost more count as unreachable. For `Flee`, cells that cost the threats more.
    double maxCost = kUnreachable;
    /// Walls for this field alone, such as all units. One that stands on a source does not count, unless it
    /// is a threat. Except for `FromSources`, each unit's own place still gets a cost and a first step.
    ListRef<Cell> blocked = {};
    bool cutsPastBlocked = false;  ///< As in `PathRequest`.
    ListRef<DoorState> doors = {}; ///< Likewise.
    /// None, or the cost that each source starts with, from -1e9 to 1e9. A lower one draws from further away.
    ListRef<double> sourceCosts = {};
    /// For `Flee`, from 1 to 100: how much walking one more unit of distance from the threats is worth.
    double fleeWeight = 1.2;
    /// Mends the field's last answer, where the map or `blocked` has changed since. Do not write to such a
    /// field, and pass it to the same query. If anything else differs, and for `Flee`, it is filled anew.
    bool repair = false;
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
    std::shared_ptr<detail::KeptField> kept = {}; ///< What `repair` needs: 8 more bytes a cell, or more.

    /// `kUnreachable` outside the grid too.
    double costAt(Cell cell) const { return grid.contains(cell) ? costs[grid.indexOf(cell)] : kUnreachable; }

    /// The next cell on the way to the cheapest source; none at a source or an unreachable cell.
    std::optional<Waypoint> next(Cell cell) const;
};

struct RangeRequest {
    Cell start;
    double budget = 0; ///< Inclusive. Turns count.
    std::optional<Direction> startHeading = {};
    ListRef<Cell> blocked = {};    ///< As in `PathRequest`.
    bool cutsPastBlocked = false;  ///< Likewise.
    ListRef<DoorState> doors = {}; ///< Likewise.
    /// Cells that may be passed but not stopped on, even if `blocked` has them. The agent's own do not count.
    ListRef<Cell> allies = {};
};

struct ReachedCell {
    Cell cell;
    double cost = 0;
};

} // namespace navlib
