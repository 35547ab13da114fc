#pragma once

#include "tools/tool.h"

namespace waypaint {

/// A place where an object can be grabbed.
struct Handle {
    Part part;
    Cell cell;
    int stop = 0; ///< Of a route, the index of this stop. Of a link, 1 where it ends.
    std::optional<navlib::Direction> side = {}; ///< Of a door that lies on this side of the cell.
};

/// The nearest handle on the shown floor within the pointer's reach, of the first of these kinds that has
/// one. The part in focus wins a tie.
std::optional<Handle> handleAt(const Document& document, const ToolInput& input,
                               std::initializer_list<Part::Kind> kinds);

Ghost grabGhost(const Handle& handle);

/// Gives the part the focus and moves it, also to another floor. A route's end that is dropped on a marker
/// follows that marker.
Drag dragHandle(Document& document, const Handle& handle);

/// As `dragHandle`, but for a route's end at a marker it moves the marker, with every route that ends there.
Drag dragHandleOrMarker(Document& document, Handle handle);

/// Removes the part, or only the stop of a route that has more than two. It does nothing without a handle.
std::optional<Drag> removeAt(Document& document, const std::optional<Handle>& handle);

/// The marker on this cell, or else the cell.
Endpoint endpointAt(const Level& level, Cell cell);

} // namespace waypaint
