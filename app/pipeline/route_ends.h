#pragma once

#include "level/level.h"

// These throw a `UserError` for a marker, a tag or a zone that is gone.
namespace waypaint {

/// The cells that an end stands for.
std::vector<Cell> cellsOfEndpoint(const Level& level, const Endpoint& end);

/// The cells of one floor where the route may end.
Region goalAreaOf(const Level& level, const Route& route, int floor = 0);

/// Where the route's agent can stand with some of its body on those cells.
std::vector<Cell> positionsOverGoal(const Level& level, const Route& route);

} // namespace waypaint
