#pragma once

#include "tools/tool.h"

// With these a click takes the room under the pointer, and a drag a rectangle or the brush's trail. The right
// button takes cells away.
namespace waypaint {

/// Makes a new zone. From inside the zone in focus, or with Shift, it adds to that one.
std::unique_ptr<Tool> makeZoneTool();

/// Adds to the floor's own zone of what is indoors, which it makes if need be.
std::unique_ptr<Tool> makeRoofTool();

/// Appends a zone, and returns its index. Throws a `UserError` past the limits.
int addZone(Level& level, const Region& cells, int floor);

} // namespace waypaint
