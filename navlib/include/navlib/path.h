#pragma once

#include "navlib/geometry.h"
#include "navlib/lattice.h"

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace navlib {

enum class PathStatus : std::uint8_t {
    Found,
    Partial, ///< No goal can be reached. The path ends at the reachable cell nearest to one.
    Unreachable,
    StartBlocked,
    GoalBlocked,
    OutOfBounds,
    InProgress,   ///< A sliced search used its budget. Resume it.
    WorldChanged, ///< Never given: a sliced search finishes on the revision where it began.
    TooFar, ///< No path costs `maxCost` or less. A search that gave up cannot tell if there is a dearer one.
};

/// "found", "start-blocked" and so on.
std::string_view nameOf(PathStatus status);

inline constexpr int kNoLink = -1;

struct Waypoint {
    Cell cell;
    int link = kNoLink; ///< The index in `World::links` of the link that leads here, if one does.

    friend bool operator==(Waypoint, Waypoint) = default;
};

/// A query's answer. Pass the same object again and its memory is reused.
struct Path {
    PathStatus status = PathStatus::Unreachable;
    double cost = 0;
    /// The start, each turning point and the end; empty unless the status is `Found` or `Partial`.
    /// Neighbours are a run of equal moves apart, unless a link or smoothing joins them.
    std::vector<Waypoint> points = {};
    /// The goal that was reached or approached: its index in the request's list or, for a tag, in
    /// `World::markers` or, for a zone, in `World::zones`. -1 for a predicate.
    int goal = -1;
    bool optimal = true; ///< False when the request chose a strategy or heuristic that may miss the optimum.
    bool smoothed = false;
    /// False if the map has changed since a sliced search began. The path is then the cheapest of that time.
    bool current = true;
    bool usedIndex = false;       ///< The index gave the answer, or guided A* to it.
    std::uint64_t expansions = 0; ///< Nodes that A* took from its open set.
    /// The headings that the cost accounts for.
    std::optional<Direction> startHeading = {};
    std::optional<Direction> goalHeading = {};
    Shape shape = Shape::Square; ///< Of the grid, for `expand`.
    int start = 0;               ///< Its index in the request's `starts`, if that has any.

    bool hasPoints() const { return !points.empty(); }

    /// Replaces `cells` by every cell of the path. A segment at any other angle adds only its end.
    void expand(std::vector<Waypoint>& cells) const;
};

/// One step of a path: a move, a link or a smoothed segment.
struct StepCost {
    Waypoint to;
    double cost = 0; ///< With the turn before the step and, for the last one, the turn after it.
};

/// A cost split by what causes it. The parts add up to the whole.
struct CostSources {
    double distance = 0;               ///< What the way would cost if every cell cost 1.
    std::vector<double> terrains = {}; ///< By terrain: its cost above 1. Negative for a road.
    std::vector<double> layers = {};   ///< By layer.
    double adjustments = 0;            ///< From the 0.01 floor and from fixed cell costs.
    double turns = 0;
    double links = 0;
    double nearWalls = 0; ///< From the profile's `wallCost`.
};

struct CostBreakdown {
    double total = 0;
    CostSources sources = {};
    std::vector<StepCost> steps = {};
    /// By layer: the path's length weighted by value / 255, whatever the layer's weight.
    std::vector<double> exposure = {};
};

} // namespace navlib
