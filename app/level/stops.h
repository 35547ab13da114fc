#pragma once

#include "level/level.h"

// Edits of a route's stops.
namespace waypaint {

/// Makes `stop` the one at `index`, from 1 up to the route's `stopCount`. Throws a `UserError` past the
/// limit.
void insertStop(Route& route, int index, Endpoint stop);

/// The route has a waypoint, so that two stops remain.
void removeStop(Route& route, int index);

/// Where `insertStop` puts the cell for the least detour, as the crow flies.
int nearestLegEnd(const Level& level, const Route& route, Cell cell);

} // namespace waypaint
