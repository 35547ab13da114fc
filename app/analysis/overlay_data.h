#pragma once

#include "analysis/analysis_context.h"

#include <QString>

namespace waypaint {

enum class OverlayKind : std::uint8_t {
    Cost,
    Graph,
    Index,
    Islands,
    Clearance,
    Distance,
    Range,
    Flow,
    Traffic,
    Towers,
    Waiting
};

struct OverlayRequest {
    OverlayKind kind = OverlayKind::Cost;
    int profile = 0;
    Endpoint from = {}; ///< For a range, one cell or marker.
    Endpoint to = {};
    double budget = 0;            ///< Of the range.
    bool findsChokepoints = true; ///< Of traffic. They take most of its time on a large level.

    bool hasBothEnds() const { return kind == OverlayKind::Traffic || kind == OverlayKind::Towers; }
    bool hasStart() const {
        return hasBothEnds() || kind == OverlayKind::Distance || kind == OverlayKind::Range;
    }
    bool hasGoal() const { return hasBothEnds() || kind == OverlayKind::Flow; }
    bool operator==(const OverlayRequest&) const = default;
};

/// A neck that much of the traffic has to take.
struct Chokepoint {
    std::vector<Cell> cells; ///< The positions that the agent can take across it, from side to side.
    double share;            ///< Of all the paths, 0 to 1.
};

/// A number for each cell, and what goes with it.
struct OverlayData {
    static constexpr float kNone = -1;
    /// A tower here would cut the path. `high` leaves it out.
    static constexpr float kCuts = std::numeric_limits<float>::infinity();

    OverlayKind kind;
    navlib::Grid grid;
    /// By `Grid::indexOf`: a cost, a count, a size, a depth or an island's rank by size; or `kNone`.
    std::vector<float> values;
    float low = 0; ///< The least and the greatest of the values.
    float high = 0;
    std::vector<navlib::DirectionMask> moves = {}; ///< By cell: the graph's edges, or the flow's step.
    std::vector<Cell> sources = {};                ///< What it is measured from or to.
    std::vector<Chokepoint> chokepoints = {};      ///< Busiest first.
    QString title = {};
    QString summary = {};

    std::optional<float> at(Cell cell) const {
        const float value = grid.contains(cell) ? values[grid.indexOf(cell)] : kNone;
        return value == kNone ? std::nullopt : std::optional(value);
    }
    /// The cell's value in words, or nothing.
    QString textAt(Cell cell) const;
};

/// Throws a `UserError` for ends that are gone or outside the level.
OverlayData computeOverlay(const AnalysisContext& context, const OverlayRequest& request);

} // namespace waypaint
