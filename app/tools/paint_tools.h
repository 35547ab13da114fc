#pragma once

#include "tools/tool.h"

// With each of these, the right button erases.
namespace waypaint {

/// Shift-click goes on in a straight line from where the last stroke ended.
std::unique_ptr<Tool> makeBrushTool();
std::unique_ptr<Tool> makeEraserTool();

/// Shift keeps a line to one direction, a rectangle square and an ellipse round. On hexagons it makes either
/// of those two a hexagon round the first cell.
std::unique_ptr<Tool> makeLineTool();
std::unique_ptr<Tool> makeRectangleTool();
std::unique_ptr<Tool> makeEllipseTool();

std::unique_ptr<Tool> makeFillTool();

/// Takes what a cell holds as the target and its strength.
std::unique_ptr<Tool> makePickerTool();

/// The flood from a cell for a ghost. On a large level, it is only the part near the cell.
Region floodPreview(const Document& document, Cell seed);

} // namespace waypaint
