#pragma once

#include "graph/graph.h"
#include "graph/regions.h"
#include "index/index.h"

namespace navlib::detail {

/// All that is baked for one profile.
struct BakedProfile {
    BakedProfile(const World& world, int profile) : graph(world, profile), regions(graph) {}

    /// False if no path can exist. Without links and one-way cells, true if one does.
    bool mayReach(Cell start, Cell goal) const {
        return graph.fits(start) && graph.fits(goal) && regions.of(start) == regions.of(goal);
    }

    Graph graph;
    Regions regions;
    std::unique_ptr<Index> index; ///< May be null.
    std::size_t indexBudget = 0;
    std::uint64_t indexSerial = 0; ///< Counts the indexes baked anew.
    std::uint64_t revision = 0;    ///< Counts the changes that a running search could notice.
};

} // namespace navlib::detail
