#pragma once

#include "level/level.h"
#include "level/region.h"

#include <functional>

namespace waypaint {

/// Calls `visit` with each cell where the part stands. Terrains, layers and profiles have none.
template <class Named, class Visit> void forEachCellOf(Named& item, const Visit& visit) {
    if constexpr (std::is_same_v<Named, Marker>) {
        visit(item.cell);
    } else if constexpr (std::is_same_v<Named, Link>) {
        visit(item.from);
        visit(item.to);
    } else if constexpr (std::is_same_v<Named, Door>) {
        std::ranges::for_each(item.cells, visit);
        for (Edge& edge : item.edges)
            visit(edge.cell);
    } else if constexpr (std::is_same_v<Named, Route>) {
        for (Endpoint* end : {&item.from, &item.to}) {
            if (Cell* cell = std::get_if<Cell>(end))
                visit(*cell);
        }
    }
}

/// Calls `visit` with each cell where a marker, a link's end, a door or a route's end stands.
void forEachObjectCell(Level& level, const std::function<void(Cell&)>& visit);

/// Removes the markers, links and door cells on cells for which `goes` holds, doors' edges beside such
/// cells, and the doors left empty.
void removeObjects(Level& level, const std::function<bool(Cell)>& goes);

/// Puts a door's cells and edges in reading order, each once. Edges must have their `Lattice::stored` names.
void tidyDoor(Door& door);

/// The nearest cell inside `area`, on the same floor.
Cell clampedTo(Rect area, Cell cell);

/// Where a route's end is: nowhere for a tag, or for a marker that is gone.
std::optional<Cell> cellOfEndpoint(const Level& level, const Endpoint& end);

} // namespace waypaint
