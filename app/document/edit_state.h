#pragma once

#include "level/level.h"
#include "level/region.h"

namespace waypaint {

/// All that an undo step restores.
struct EditState {
    Level level;
    Region selection = {};

    bool operator==(const EditState&) const = default;
};

} // namespace waypaint
