#pragma once

#include "graph/graph_view.h"
#include "navlib/path.h"

namespace navlib::detail {

/// Splits a path's cost by step and by source. The path comes from the caller, so nothing in it is trusted.
/// The path and the breakdown have the grid's own cells, not the plane's.
Result<> explainPath(const GraphView& view, const Path& path, CostBreakdown& breakdown);

} // namespace navlib::detail
