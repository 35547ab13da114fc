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
    Waiting
};

struct OverlayRequest {
    OverlayKind kind = OverlayKind::Cost;
    int profile = 0;
    Endpoint from = {}; ///< Of the distance, the range (not a tag) and the traffic.
    Endpoint to = {};   ///< Of the flow and the traffic.
    double budget = 0;  ///< Of the range.

    bool operator==(const OverlayRequest&) const = default;
};

/// A narrow passage that much of the traffic takes.
struct Chokepoint {
    Cell cell;
    int width;    ///< In positions that the agent can take across it.
    double share; ///< Of all the paths, 0 to 1.
};

/// A number for each cell, and what goes with it.
struct OverlayData {
    static constexpr float kNone = -1;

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
};

/// Throws a `UserError` for ends that are gone or outside the level.
OverlayData computeOverlay(const AnalysisContext& context, const OverlayRequest& request);

} // namespace waypaint
