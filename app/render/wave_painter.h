#pragma once

#include "analysis/wave_run.h"
#include "render/legend.h"
#include "render/viewport.h"

namespace waypaint {

/// Draws the agents on the shown floor, `share` of the way from one tick to the next. `plans` are those that
/// the frames were made from.
void paintWaves(QPainter& painter, const Viewport& view, const Level& level, std::span<const WavePlan> plans,
                const WaveFrame& before, const WaveFrame& after, double share);

std::vector<LegendEntry> waveLegend();

} // namespace waypaint
