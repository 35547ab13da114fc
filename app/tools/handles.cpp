#include "tools/handles.h"

#include "level/motion.h"
#include "level/objects.h"
#include "level/stops.h"
#include "level/thin_walls.h"
#include "tools/ink.h"
#include "tools/shapes.h"

namespace waypaint {
namespace {

std::vector<Handle> handlesOf(const Level& level, Part::Kind kind, Cell pointer) {
    std::vector<Handle> handles;
    const auto collect = [&](Part::Kind own, const auto& items, const auto& add) {
        for (int index = 0; own == kind && index < countOf(items); ++index)
            add(Part{kind, index}, itemAt(items, index));
    };
    collect(Part::Kind::Marker, level.markers,
            [&](Part part, const Marker& marker) { handles.push_back({part, marker.cell}); });
    collect(Part::Kind::Link, level.links, [&](Part part, const Link& link) {
        handles.push_back({part, link.from, 0});
        handles.push_back({part, link.to, 1});
    });
    collect(Part::Kind::Door, level.doors, [&](Part part, const Door& door) {
        for (const Cell cell : door.cells)
            handles.push_back({part, cell});
        for (const Edge edge : door.edges)
            handles.push_back({part, edge.cell, 0, edge.side});
    });
    collect(Part::Kind::Route, level.routes, [&](Part part, const Route& route) {
        for (int stop = 0; stop < route.stopCount(); ++stop) {
            if (const std::optional<Cell> cell = cellOfEndpoint(level, stopOf(route, stop)))
                handles.push_back({part, *cell, stop});
        }
    });
    collect(Part::Kind::Zone, level.zones, [&](Part part, const Zone& zone) {
        if (zone.contains(pointer) && !zone.isRoof())
            handles.push_back({part, pointer});
    });
    // A zone that lies within another comes first.
    if (kind == Part::Kind::Zone)
        std::ranges::sort(handles, {}, [&](const Handle& handle) {
            return std::pair(itemAt(level.zones, handle.part.index).cells.bounds().area(), handle.part.index);
        });
    if (kind == Part::Kind::OneWay && level.exits.at(pointer) != 0)
        handles.push_back({{kind, 0, pointer}, pointer});
    return handles;
}

/// It goes as far towards `to` as it can with all of it inside the level.
void moveDoor(Level& level, Door& door, Cell from, Cell to) {
    const navlib::Lattice lattice = level.lattice();
    std::vector<Cell> way = lineCells(lattice, from, to);
    for (; !way.empty(); way.pop_back()) {
        const Cell offset = lattice.offset(from, way.back()) + Cell{0, 0, to.floor - from.floor};
        Door moved = door;
        forEachCellOf(moved, [&](Cell& cell) { cell = lattice.moved(cell, offset); });
        if (offset == Cell{} ||
            !std::ranges::all_of(moved.cells, [&](Cell cell) { return level.grid.contains(cell); }) ||
            !std::ranges::all_of(moved.edges, [&](Edge edge) { return isInnerEdge(level.grid, edge); }))
            continue;
        door = moved;
        tidyDoor(door);
        for (const Cell cell : door.cells)
            openDoorway(level, cell);
        for (const Edge edge : door.edges)
            openDoorway(level, edge);
        return;
    }
}

/// Likewise.
void moveZone(const Level& level, Zone& zone, Cell from, Cell to) {
    const Motion motion{level.lattice(), level.lattice(), from, to};
    if (const std::optional<Motion> kept = keptInside(motion, zone.cells, level.grid.bounds())) {
        zone.cells = (*kept)(zone.cells);
        zone.floor = to.floor;
    }
}

void moveHandle(Level& level, const Handle& handle, Cell cell) {
    const int index = handle.part.index;
    switch (handle.part.kind) {
    case Part::Kind::Marker:
        itemAt(level.markers, index).cell = cell;
        break;
    case Part::Kind::Link:
        (handle.stop != 0 ? itemAt(level.links, index).to : itemAt(level.links, index).from) = cell;
        break;
    case Part::Kind::Door:
        moveDoor(level, itemAt(level.doors, index), handle.cell, cell);
        break;
    case Part::Kind::Zone:
        moveZone(level, itemAt(level.zones, index), handle.cell, cell);
        break;
    case Part::Kind::Route:
        stopOf(itemAt(level.routes, index), handle.stop) = endpointAt(level, cell);
        break;
    default:
        level.exits.set(cell, level.exits.at(handle.cell));
        level.exits.set(handle.cell, 0);
    }
}

} // namespace

std::optional<Handle> handleAt(const Document& document, const ToolInput& input,
                               std::initializer_list<Part::Kind> kinds) {
    const auto distance = [&](const Handle& handle) {
        if (handle.cell.floor != input.floor)
            return std::numeric_limits<double>::infinity();
        if (handle.side)
            return QLineF(input.point(), input.projection->lineOf({handle.cell, *handle.side}).center())
                .length();
        return handle.cell == input.cell() ? 0.0 : input.distanceTo(handle.cell);
    };
    for (const Part::Kind kind : kinds) {
        if (kind != Part::Kind::Route && !document.level().objectsView.visible)
            continue;
        const std::vector<Handle> handles = handlesOf(document.level(), kind, input.cell());
        const auto nearest = std::ranges::min_element(handles, {}, [&](const Handle& handle) {
            return std::pair(distance(handle), handle.part != document.focus());
        });
        if (nearest != handles.end() && distance(*nearest) <= input.reach)
            return *nearest;
    }
    return std::nullopt;
}

Ghost grabGhost(const Handle& handle) {
    if (handle.side)
        return {.kind = Ghost::Kind::Grab, .edges = {{handle.cell, *handle.side}}};
    return {Region(Rect::of(handle.cell)), Ghost::Kind::Grab};
}

Drag dragHandle(Document& document, const Handle& handle) {
    const bool isRoute = handle.part.kind == Part::Kind::Route;
    document.setFocus(handle.part);
    requireEditable(document.level(), handle.part);
    const auto move = [&document, handle, grabbed = std::optional<Cell>()](const ToolInput& now) mutable {
        grabbed = grabbed.value_or(now.cell());
        EditState state = document.committed();
        const navlib::Lattice lattice = state.level.lattice();
        Cell cell = clampedTo(state.level.grid.bounds(),
                              lattice.moved(handle.cell, lattice.offset(*grabbed, now.cell())));
        cell.floor = now.floor;
        if (cell != handle.cell)
            moveHandle(state.level, handle, cell);
        document.preview(std::move(state));
        if (handle.part.kind == Part::Kind::OneWay)
            document.setFocus({Part::Kind::OneWay, 0, cell});
        return Ghost{.kind = Ghost::Kind::Grab};
    };
    return {.name = isRoute ? QObject::tr("Move Route") : QObject::tr("Move Object"),
            .move = move,
            .crossesFloors = true};
}

Drag dragHandleOrMarker(Document& document, Handle handle) {
    if (handle.part.kind == Part::Kind::Route) {
        const Route& route = itemAt(document.level().routes, handle.part.index);
        if (const auto* marker = std::get_if<MarkerRef>(&stopOf(route, handle.stop)))
            handle.part = {Part::Kind::Marker, navlib::indexOfName(document.level().markers, marker->name)};
    }
    return dragHandle(document, handle);
}

std::optional<Drag> removeAt(Document& document, const std::optional<Handle>& handle) {
    if (!handle)
        return std::nullopt;
    const Part part = handle->part;
    requireEditable(document.level(), part);
    if (part.kind == Part::Kind::Route && !itemAt(document.level().routes, part.index).via.empty())
        document.edit(QObject::tr("Remove Waypoint"),
                      [&](Level& level) { removeStop(itemAt(level.routes, part.index), handle->stop); });
    else
        document.edit(QObject::tr("Delete"), [&](Level& level) { removePart(level, part); });
    return std::nullopt;
}

Endpoint endpointAt(const Level& level, Cell cell) {
    const auto marker = std::ranges::find(level.markers, cell, &Marker::cell);
    // Of markers that share a name, only the first can be referred to.
    if (marker != level.markers.end() && cellOfEndpoint(level, MarkerRef{marker->name}) == cell)
        return MarkerRef{marker->name};
    return cell;
}

} // namespace waypaint
