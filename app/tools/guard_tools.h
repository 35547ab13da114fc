#pragma once

#include "tools/tool.h"

namespace waypaint {

/// Each click adds a stop to a patrol, until a click on its first stop closes the loop, or one on its last or
/// with the right button ends it. It also drags stops, and the right button removes them. A click on a
/// route's last stop goes on from there, and Shift puts a waypoint into the route in focus.
std::unique_ptr<Tool> makePatrolTool();

/// A drag places a marker that watches, facing the drag's end and seeing as far. From a marker it aims that
/// one.
std::unique_ptr<Tool> makeWatcherTool();

} // namespace waypaint
