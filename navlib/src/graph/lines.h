#pragma once

#include "graph/graph_view.h"

// Quick forms of `traceLine` and `lineCost`, for those who try many lines. Both ends lie inside the grid.
namespace navlib::detail {

/// What `traceLine` returns. The agent fits at `from`.
bool canFollowLine(const GraphView& view, Cell from, Cell to);

/// `lineCost` but for rounding, or infinity if that is more than `limit`.
double lineCostUpTo(const GraphView& view, Cell from, Cell to, double limit);

} // namespace navlib::detail
