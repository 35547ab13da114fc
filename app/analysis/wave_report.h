#pragma once

#include "analysis/analysis_context.h"
#include "analysis/findings.h"
#include "analysis/overlay_data.h"
#include "analysis/wave_run.h"

namespace waypaint {

/// How one wave fares from start to finish, with the level's other waves about.
struct WaveOutcome {
    WavePlan plan;
    WaveFrame::Count count = {};
    int lastTick = 0;             ///< When the last of them got through, or else when the run ended.
    std::int64_t waited = 0;      ///< Ticks, summed over its agents.
    std::optional<Cell> jam = {}; ///< Where the first that has not got through stands.
    bool stuck = false;

    bool isThrough() const { return plan.problem.isEmpty() && count.through == plan.wave.agents; }
    /// "gets through in 52 ticks"
    QString text() const;
};

/// Runs the waves with the index that a game has, until all are through or stuck, or `mostTicks` have passed.
/// `watch` sees each frame.
std::vector<WaveOutcome> runWaves(const AnalysisContext& context, int mostTicks = kMaxWaveTicks,
                                  const std::function<void(const WaveFrame&)>& watch = {});

bool hasWaveChecks(const Level& level);
/// A finding for each wave that must get through in time, passes too.
std::vector<Finding> checkWaves(const AnalysisContext& context);

/// Counts in `data.values` the ticks that agents waited on each cell. Throws a `UserError` if there is no
/// wave.
void countWaiting(const AnalysisContext& context, OverlayData& data);

} // namespace waypaint
