#pragma once

#include "formats/reimport/world_plan.h"

namespace waypaint {

/// Moves a level's own work with the maps of its world, and discards what is stranded. What the last import
/// had under that work moves too, so that a merge by place can follow. Gives sentences that say what moved.
QStringList moveWork(Level& ours, Level& base, const WorldPlan& plan);

/// Before that merge: the cells that no map covers, then or now, are to stay as they are.
void keepMargins(Level& base, const WorldPlan& plan, const FloorAlignment& floors);

/// After it: walls up what the world has left, but for the work there.
void wallUpOutside(Level& merged, const WorldPlan& plan, const FloorAlignment& floors);

} // namespace waypaint
