#pragma once

#include "level/level.h"

namespace waypaint {

inline constexpr double kMaxShadowLength = 64; ///< In cells.

/// What the layer holds in `area`, row by row: its paint, or its sunlight or sight with corrections.
/// `area` lies inside the level.
std::vector<std::uint8_t> layerValues(const Level& level, const CostLayer& layer, Rect area, int floor = 0);

/// The cells whose light may change when the walls in `walls` do. It may reach outside the level.
Rect shadowReach(const navlib::Lattice& lattice, const Sun& sun, Rect walls);

/// Gives the layer a sun, with its paint so far as the corrections, or takes the sun away and keeps the
/// paint.
void setSunlit(CostLayer& layer, bool lit);

} // namespace waypaint
