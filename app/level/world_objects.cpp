#include "level/world_objects.h"

#include "level/user_error.h"

namespace waypaint {
namespace {

navlib::Link wayBack(const Link& link, const std::string& name) {
    return {name, link.to, link.from, link.cost, link.profiles};
}

} // namespace

std::vector<navlib::Marker> worldMarkers(const Level& level) {
    std::vector<navlib::Marker> markers;
    markers.reserve(level.markers.size());
    for (const Marker& marker : level.markers)
        markers.push_back({marker.name, marker.tag, marker.cell});
    return markers;
}

std::vector<navlib::Door> worldDoors(const Level& level) {
    std::vector<navlib::Door> doors;
    doors.reserve(level.doors.size());
    for (const Door& door : level.doors)
        doors.push_back({door.name, door.cells, door.open, door.edges});
    return doors;
}

std::vector<navlib::Link> worldLinks(const Level& level) {
    std::vector<navlib::Link> links;
    for (const Link& link : level.links) {
        links.push_back({link.name, link.from, link.to, link.cost, link.profiles});
        if (link.bothWays)
            links.push_back(wayBack(link, link.backName.empty() ? link.name : link.backName));
    }
    return links;
}

void requireRoomForLinks(const Level& level) {
    if (std::ssize(level.links) + std::ranges::count(level.links, true, &Link::bothWays) >
        navlib::kMaxObjects) {
        throw UserError("A level can have at most " + std::to_string(navlib::kMaxObjects) +
                        " links, and a two-way link counts as two.");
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
            continue;
        }
        joined.back().bothWays = true;
        if (link.name != joined.back().name)
            joined.back().backName = link.name;
    }
    return joined;
}

} // namespace waypaint
