#pragma once

#include "map/gate.h"
#include "navlib/nav_map.h"
#include "search/baked_profile.h"

namespace navlib::detail {

/// What a map and its queries share. Queries read it through `gate`.
struct MapData {
    World world;
    std::shared_ptr<const SharedWorld> shared;
    std::vector<std::unique_ptr<BakedProfile>> profiles;
    std::atomic<std::uint64_t> revision = 0;
    int threads = 0;
    Gate gate;
    std::mutex editing; ///< Held throughout any change, and so is enough for reading too.
};

} // namespace navlib::detail
