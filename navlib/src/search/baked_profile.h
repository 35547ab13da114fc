#pragma once

#include "index/shortcuts.h"

namespace navlib::detail {

class Portals;

/// All that is baked for one profile, in one revision of a map.
struct BakedProfile {
    std::shared_ptr<const Graph> graph;
    double leastCostPerLength = 0;           ///< Of the graph.
    std::shared_ptr<const Index> index = {}; ///< Null if there is none, or if it is too far behind to help.
    std::shared_ptr<const Shortcuts> shortcuts = {}; ///< Set if the index describes an earlier graph.
    bool isOpenGround = false; ///< Most paths are nearly straight lines over ground of one cost.
    ProfileMemory memory = {};
    Portals* portals = nullptr; ///< Of `shortcuts`. Only one query's own copy of a profile has them.

    /// Null unless it describes the graph as it is.
    const Index* currentIndex() const { return shortcuts ? nullptr : index.get(); }
};

} // namespace navlib::detail
