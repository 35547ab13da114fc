#pragma once

#include "analysis/breach.h"

#include <QString>

namespace waypaint {

/// One thing that, put right, gives a route its path.
struct Blocker {
    Obstacles kinds;
    QString text;
    std::vector<Cell> cells; ///< Where to look. Not empty.
    std::vector<Cell> way;   ///< Where the agent could then go.
    /// The thin walls and thin doors in the way. Each has its cell in `cells`, after those that are in the
    /// way.
    std::vector<Edge> edges = {};

    std::span<const Cell> wholeCells() const { return std::span(cells).first(cells.size() - edges.size()); }
};

/// Why the route has no path: each kind of obstacle that is enough to explain it, with walls last. If no kind
/// is enough, the fewest obstacles of any kinds. Empty if nothing is in the way, or nothing would help.
std::vector<Blocker> findBlockers(AnalysisContext& context, const Route& route, std::size_t most = SIZE_MAX);

} // namespace waypaint
