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
    } else if constexpr (std::is_same_v<Named, Zone>) {
        std::vector<Cell> cells = item.cells.cells(item.floor);
        std::ranges::for_each(cells, visit);
        item.cells = Region::ofCells(cells);
        item.floor = cells.empty() ? item.floor : cells.front().floor;
    } else if constexpr (std::is_same_v<Named, AcceptedProblem>) {
        if (item.cell)
            visit(*item.cell);
    } else if constexpr (std::is_same_v<Named, Route>) {
        forEachStopOf(item, [&](Endpoint& stop) {
            if (Cell* cell = std::get_if<Cell>(&stop))
                visit(*cell);
        });
    }
}

template <class Named> std::vector<Cell> cellsOf(Named item) {
    std::vector<Cell> cells;
    forEachCellOf(item, [&](Cell cell) { cells.push_back(cell); });
    return cells;
}

/// The box round its cells, and those on both sides of a door's edges.
template <class Named> Rect boundsOfObject(const Named& item, const navlib::Lattice& lattice) {
    Rect bounds;
    if constexpr (std::is_same_v<Named, Zone>) {
        bounds = item.cells.bounds();
    } else {
        for (const Cell cell : cellsOf(item))
            bounds = bounds.united(Rect::of(cell));
    }
    if constexpr (std::is_same_v<Named, Door>) {
        for (const Edge edge : item.edges)
            bounds = bounds.united(Rect::of(lattice.flipped(edge).cell));
    }
    return bounds;
}

/// Calls `visit` with each cell where a marker, a link's end, a door, a zone or a route's stop stands.
void forEachObjectCell(Level& level, const std::function<void(Cell&)>& visit);

/// Adds `by` to the floor of every object. It takes no longer for large zones.
void shiftObjectFloors(Level& level, int by);

/// Removes the markers, links, and cells of doors and zones for which `goes` holds, doors' edges beside such
/// cells, and the doors and zones left empty.
void removeObjects(Level& level, const std::function<bool(Cell)>& goes);

/// The doors and zones that have no cell or edge left.
void removeEmptyObjects(Level& level);

/// In reading order. The zone is not empty.
inline Cell firstCellOf(const Zone& zone) {
    return {zone.cells.spans().front().left, zone.cells.spans().front().y, zone.floor};
}

/// Puts a door's cells and edges in reading order, each once. Edges must have their `Lattice::stored` names.
void tidyDoor(Door& door);

/// The nearest cell inside `area`, on the same floor.
Cell clampedTo(Rect area, Cell cell);

/// Where a route's end is: nowhere for a tag or a zone, or for a marker that is gone.
std::optional<Cell> cellOfEndpoint(const Level& level, const Endpoint& end);

} // namespace waypaint
