#pragma once

#include "level/level.h"

namespace waypaint {

struct ObjectCounts {
    std::size_t changed = 0;
    std::size_t orphans = 0; ///< The source no longer has them, and they stay for their edits.
};

/// The part of `mergeLevels` that deals with markers, links, doors, zones and routes.
ObjectCounts mergeObjects(Level& ours, Level base, const Level& theirs);

} // namespace waypaint
