#include "level/world_objects.h"

#include "level/objects.h"
#include "level/user_error.h"

#include <QObject>

namespace waypaint {
namespace {

navlib::Link wayBack(const Link& link, const std::string& name) {
    return {name, link.to, link.from, link.cost, link.profiles, link.properties};
}

} // namespace

std::vector<navlib::Marker> worldMarkers(const Level& level) {
    std::vector<navlib::Marker> markers;
    markers.reserve(level.markers.size());
    for (const Marker& marker : level.markers)
        markers.push_back({marker.name, marker.tag, marker.cell, marker.properties});
    return markers;
}

std::vector<navlib::Door> worldDoors(const Level& level) {
    std::vector<navlib::Door> doors;
    doors.reserve(level.doors.size());
    for (const Door& door : level.doors)
        doors.push_back({door.name, door.cells, door.open, door.edges, door.profiles, door.properties});
    return doors;
}

std::vector<navlib::Zone> worldZones(const Level& level) {
    requireRoomForZones(level);
    std::vector<navlib::Zone> zones;
    zones.reserve(level.zones.size());
    for (const Zone& zone : level.zones)
        zones.push_back({zone.name, zone.tag, zone.cells.cells(zone.floor), zone.properties});
    return zones;
}

void requireRoomForZones(const Level& level) {
    std::size_t count = 0;
    for (const Zone& zone : level.zones)
        count += zone.cells.cellCount();
    if (count > kMaxZoneCells)
        throw UserError(QObject::tr("A level's zones can have at most %1 cells in all.")
                            .arg(QString::number(kMaxZoneCells))
                            .toStdString());
}

std::optional<navlib::Patrol> patrolOf(const Level& level, const Route& route) {
    navlib::Patrol patrol{route.name, {}, route.looped};
    for (int index = 0; index < route.stopCount(); ++index) {
        const std::optional<Cell> cell = cellOfEndpoint(level, stopOf(route, index));
        if (!cell || !level.grid.contains(*cell))
            return std::nullopt;
        patrol.waypoints.push_back(*cell);
    }
    return patrol;
}

std::vector<navlib::Patrol> worldPatrols(const Level& level) {
    std::vector<navlib::Patrol> patrols;
    for (const Route& route : level.routes) {
        if (auto patrol = route.exported ? patrolOf(level, route) : std::nullopt)
            patrols.push_back(std::move(*patrol));
    }
    return patrols;
}

void requireWholePatrols(const Level& level) {
    for (const Route& route : level.routes) {
        if (route.exported && !patrolOf(level, route)) {
            throw UserError(QObject::tr("The route '%1' is marked for export, so each of its stops must be "
                                        "one cell or one marker.")
                                .arg(QString::fromStdString(route.name))
                                .toStdString());
        }
    }
}

std::vector<navlib::Link> worldLinks(const Level& level) {
    std::vector<navlib::Link> links;
    for (const Link& link : level.links) {
        links.push_back({link.name, link.from, link.to, link.cost, link.profiles, link.properties});
        if (link.bothWays)
            links.push_back(wayBack(link, link.backName.empty() ? link.name : link.backName));
    }
    return links;
}

void requireRoomForLinks(const Level& level) {
    if (std::ssize(level.links) + std::ranges::count(level.links, true, &Link::bothWays) >
        navlib::kMaxObjects) {
        throw UserError(QObject::tr("A level can have at most %1 links, and a two-way link counts as two.")
                            .arg(QString::number(navlib::kMaxObjects))
                            .toStdString());
    }
}

int levelLinkOf(const Level& level, int worldLink) {
    int index = 0;
    for (const Link& link : level.links) {
        worldLink -= link.bothWays ? 2 : 1;
        if (worldLink < 0)
            break;
        ++index;
    }
    return index;
}

std::vector<Link> levelLinks(const std::vector<navlib::Link>& links) {
    std::vector<Link> joined;
    for (const navlib::Link& link : links) {
        if (joined.empty() || joined.back().bothWays || link.name.empty() ||
            link != wayBack(joined.back(), link.name)) {
            joined.push_back({link.name, link.from, link.to, link.cost, link.profiles});
            joined.back().properties = link.properties;
            continue;
        }
        joined.back().bothWays = true;
        if (link.name != joined.back().name)
            joined.back().backName = link.name;
    }
    return joined;
}

} // namespace waypaint
