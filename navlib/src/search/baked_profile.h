#pragma once

#include "graph/graph.h"
#include "graph/regions.h"
#include "index/index.h"

namespace navlib::detail {

/// All that is baked for one profile.
struct BakedProfile {
    BakedProfile(std::shared_ptr<const SharedWorld> world, int profile) : graph(std::move(world), profile) {}

    Graph graph;
    std::unique_ptr<Index> index; ///< May be null.
    std::size_t indexBudget = 0;
    std::uint64_t indexSerial = 0; ///< Counts the indexes baked anew.
    std::uint64_t revision = 0;    ///< Counts the changes that a running search could notice.
};

} // namespace navlib::detail
