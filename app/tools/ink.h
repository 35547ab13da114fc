#pragma once

#include "tools/tool.h"

namespace waypaint {

/// What a painting tool puts into cells.
struct Ink {
    Part target;
    bool erase = false; ///< On a layer that follows the walls, it corrects the cells to 0.
    Blend blend = Blend::Set;
    double strength = 1;
    int floor = 0;
};

/// Throws a `UserError` if the part is locked or hidden. A route never is.
void requireEditable(const Level& level, Part part);

/// Takes away a wall that would keep a door on this cell shut for good, unless the walls are locked.
void openDoorway(Level& level, Cell cell);
/// Likewise a thin wall.
void openDoorway(Level& level, Edge edge);

/// The ink for the document's target. Throws as `requireEditable` does.
Ink inkFor(ToolContext context, bool erase);

/// The name of the undo step.
QString nameOfPainting(const Ink& ink);

/// The part of `region` that may be painted: inside the level, and inside the selection if there is one.
Region paintable(const EditState& state, const Region& region);

/// Paints `area`, which lies inside the level, where `coverage` is not 0. A cost layer gets the ink to
/// that degree, over what `base` holds, so that painting a cell twice in one stroke adds nothing.
void applyInk(Level& level, const Level& base, const Ink& ink, Rect area,
              std::span<const std::uint8_t> coverage);

/// Paints what is paintable of the region and of its mirror images.
void fillRegion(EditState& state, const Ink& ink, const Region& region, Mirror mirror);

} // namespace waypaint
