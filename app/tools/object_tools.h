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
/// Stairs lead to the floor above, which they add to a level with no other. From the top floor, and with
/// Ctrl, they lead down. They arrive where the drag ends.
std::unique_ptr<Tool> makeStairsTool();

/// Paints a new door. From a door's cell, or with Shift for the door in focus, it adds to that door.
std::unique_ptr<Tool> makeDoorTool();
std::unique_ptr<Tool> makeOneWayTool();

} // namespace waypaint
