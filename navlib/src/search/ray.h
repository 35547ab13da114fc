#pragma once

#include "navlib/movement.h"
#include "search/sight.h"

#include <optional>

namespace navlib::detail {

/// `Query::castRay`. The ray starts inside the grid.
std::optional<RayHit> firstHit(const Sight& sight, Point from, Point to, int floor);

} // namespace navlib::detail
