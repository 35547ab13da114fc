#pragma once

#include "tools/tool.h"

// With each of these, the right button removes what it is over.
namespace waypaint {

/// Selects and drags any object.
std::unique_ptr<Tool> makeObjectTool();

// These drag an object of their own kind. Anywhere else, and with Shift, they make a new one.
std::unique_ptr<Tool> makeMarkerTool();
std::unique_ptr<Tool> makeLinkTool();
std::unique_ptr<Tool> makeRouteTool();

/// Paints a new door. From a door's cell, or with Shift for the door in focus, it adds to that door.
std::unique_ptr<Tool> makeDoorTool();
std::unique_ptr<Tool> makeOneWayTool();

} // namespace waypaint
