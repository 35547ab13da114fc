#include "level/objects.h"

#include "level/references.h"

#include <tuple>
#include <utility>

namespace waypaint {

void forEachObjectCell(Level& level, const std::function<void(Cell&)>& visit) {
    const auto visitAll = [&](auto& items) {
        for (auto& item : items)
            forEachCellOf(item, visit);
    };
    visitAll(level.markers);
    visitAll(level.links);
    visitAll(level.doors);
    visitAll(level.zones);
    visitAll(level.routes);
    visitAll(level.accepted);
}

void shiftObjectFloors(Level& level, int by) {
    std::vector<Zone> zones = std::exchange(level.zones, {});
    forEachObjectCell(level, [&](Cell& cell) { cell.floor += by; });
    for (Zone& zone : zones)
        zone.floor += by;
    level.zones = std::move(zones);
}

void removeObjects(Level& level, const std::function<bool(Cell)>& goes) {
    std::map<std::string, Cell> named; // Of several with one name, a route means the first.
    for (const Marker& marker : level.markers)
        named.emplace(marker.name, marker.cell);
    for (Route& route : level.routes) {
        forEachStopOf(route, [&](Endpoint& stop) {
            const auto* marker = std::get_if<MarkerRef>(&stop);
            const auto found = marker != nullptr ? named.find(marker->name) : named.end();
            if (found != named.end() && goes(found->second))
                stop = found->second;
        });
    }
    mapReferences(level, Part::Kind::Marker, [&](const std::string& name) {
        const auto found = named.find(name);
        return found != named.end() && goes(found->second) ? deletedName(name) : name;
    });
    std::erase_if(level.markers, [&](const Marker& marker) { return goes(marker.cell); });
    std::erase_if(level.links, [&](const Link& link) { return goes(link.from) || goes(link.to); });
    std::erase_if(level.accepted,
                  [&](const AcceptedProblem& entry) { return entry.cell && goes(*entry.cell); });
    const navlib::Lattice lattice = level.lattice();
    for (Door& door : level.doors) {
        std::erase_if(door.cells, goes);
        std::erase_if(door.edges,
                      [&](Edge edge) { return goes(edge.cell) || goes(lattice.flipped(edge).cell); });
    }
    for (Zone& zone : level.zones) {
        std::vector<Cell> cells = zone.cells.cells(zone.floor);
        if (std::erase_if(cells, goes) > 0)
            zone.cells = Region::ofCells(cells);
    }
    removeEmptyObjects(level);
}

void removeEmptyObjects(Level& level) {
    const auto remove = [&](auto& objects, Part::Kind kind, const auto& isEmpty) {
        Renaming gone;
        for (const auto& object : objects) {
            if (isEmpty(object))
                gone.emplace(object.name, deletedName(object.name, object.id));
        }
        if (!gone.empty())
            renameReferences(level, kind, gone);
        std::erase_if(objects, isEmpty);
    };
    remove(level.doors, Part::Kind::Door,
           [](const Door& door) { return door.cells.empty() && door.edges.empty(); });
    remove(level.zones, Part::Kind::Zone, [](const Zone& zone) { return zone.cells.empty(); });
}

void tidyDoor(Door& door) {
    std::ranges::sort(door.cells, {}, [](Cell cell) { return std::tuple(cell.floor, cell.y, cell.x); });
    door.cells.erase(std::ranges::unique(door.cells).begin(), door.cells.end());
    std::ranges::sort(door.edges, {}, [](Edge edge) {
        return std::tuple(edge.cell.floor, edge.cell.y, edge.cell.x, edge.side);
    });
    door.edges.erase(std::ranges::unique(door.edges).begin(), door.edges.end());
}

Cell clampedTo(Rect area, Cell cell) {
    return {std::clamp(cell.x, area.x, area.right() - 1), std::clamp(cell.y, area.y, area.bottom() - 1),
            cell.floor};
}

std::optional<Cell> cellOfEndpoint(const Level& level, const Endpoint& end) {
    if (const Cell* cell = std::get_if<Cell>(&end))
        return *cell;
    const auto* marker = std::get_if<MarkerRef>(&end);
    const int index = marker != nullptr ? navlib::indexOfName(level.markers, marker->name) : -1;
    return index >= 0 ? std::optional(itemAt(level.markers, index).cell) : std::nullopt;
}

} // namespace waypaint
