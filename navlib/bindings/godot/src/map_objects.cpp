#include "map.h"

// Markers, links, doors, zones and patrols. Scripts read each as a dictionary.
namespace addon {
namespace {

namespace change = navlib::change;
using gd::Dictionary;
using navlib::World;
using Names = std::vector<std::string>;

Dictionary dictionaryOf(const navlib::Properties& properties) {
    Dictionary dictionary;
    for (const auto& [key, value] : properties)
        dictionary[key] = gd::Variant::of(value);
    return dictionary;
}

navlib::Properties propertiesOf(const Dictionary& dictionary) {
    navlib::Properties properties;
    for (const auto& [key, value] : dictionary.entries())
        properties[key] = value.text();
    return properties;
}

Names namesOf(navlib::ProfileMask mask, const World& world) {
    Names names;
    for (std::size_t i = 0; i < world.profiles.size(); ++i) {
        if ((mask >> i & 1) != 0)
            names.push_back(world.profiles[i].name);
    }
    return names;
}

navlib::ProfileMask maskOf(Map& map, const Names& profiles) {
    navlib::ProfileMask mask = profiles.empty() ? navlib::kAllProfiles : 0;
    for (const std::string& name : profiles)
        mask |= navlib::ProfileMask{1} << map.shared()->profileNamed(name);
    return mask;
}

std::vector<navlib::Cell> allInside(Map& map, const Cells& cells) {
    const Frame frame = map.frame();
    std::ranges::for_each(cells.items(), [&](Vector2i cell) { frame.inside(cell); });
    return frame.toGrid(cells);
}

Dictionary describe(const navlib::Marker& marker, const Frame& frame, const World& /*world*/) {
    return Dictionary::of({{"name", marker.name},
                           {"tag", marker.tag},
                           {"cell", frame.fromGrid(marker.cell)},
                           {"properties", dictionaryOf(marker.properties)}});
}

Dictionary describe(const navlib::Link& link, const Frame& frame, const World& world) {
    return Dictionary::of({{"name", link.name},
                           {"from", frame.fromGrid(link.from)},
                           {"to", frame.fromGrid(link.to)},
                           {"cost", link.cost},
                           {"profiles", namesOf(link.profiles, world)},
                           {"properties", dictionaryOf(link.properties)}});
}

Dictionary describe(const navlib::Door& door, const Frame& frame, const World& world) {
    std::vector<navlib::Cell> edges;
    for (const navlib::Edge edge : door.edges)
        edges.insert(edges.end(), {edge.cell, world.lattice().flipped(edge).cell});
    return Dictionary::of({{"name", door.name},
                           {"cells", frame.fromGrid(door.cells)},
                           {"edges", frame.fromGrid(edges)},
                           {"open", door.open},
                           {"profiles", namesOf(door.profiles, world)},
                           {"properties", dictionaryOf(door.properties)}});
}

Dictionary describe(const navlib::Zone& zone, const Frame& frame, const World& /*world*/) {
    return Dictionary::of({{"name", zone.name},
                           {"tag", zone.tag},
                           {"cells", frame.fromGrid(zone.cells)},
                           {"properties", dictionaryOf(zone.properties)}});
}

Dictionary describe(const navlib::Patrol& patrol, const Frame& frame, const World& /*world*/) {
    return Dictionary::of(
        {{"name", patrol.name}, {"waypoints", frame.fromGrid(patrol.waypoints)}, {"looped", patrol.looped}});
}

/// `Replace` is the change that replaces the list.
template <auto kList, class Replace, class Edit> void editList(Map& map, const Edit& edit) {
    auto items = (*map.shared()->view()).*kList;
    edit(items);
    map.applyNow(Replace{std::move(items)});
}

/// Describes `get_KINDs`, `get_KIND` and `remove_KIND`.
template <auto kList, class Replace> void describeList(MapClass& c, const char* kind, const char* keys) {
    static const char* word = nullptr; // Methods capture nothing.
    word = kind;
    const auto text = [](std::string_view before, std::string_view after) {
        return std::string(before).append(word).append(after);
    };
    c.method(text("get_", "s()"), text("Returns every ", ", each with the keys ").append(keys), [](Map& map) {
        const auto shared = map.shared();
        const auto world = shared->view();
        return gd::Array<Dictionary>::of(
            (*world).*kList, [&](const auto& item) { return describe(item, shared->frame(), *world); });
    });
    c.method(text("get_", "(name)"), text("Returns the first of [method get_", "s] with this name."),
             [](Map& map, const std::string& name) {
                 const auto shared = map.shared();
                 const auto world = shared->view();
                 const auto& items = (*world).*kList;
                 return describe(items[indexOf(items, name, word)], shared->frame(), *world);
             });
    c.method(text("remove_", "(name)"), text("Removes every ", " with this name."),
             [](Map& map, const std::string& name) {
                 editList<kList, Replace>(map, [&](auto& items) {
                     indexOf(items, name, word);
                     std::erase_if(items, [&](const auto& item) { return item.name == name; });
                 });
             });
}

void describeMarkersAndLinks(MapClass& c) {
    describeList<&World::markers, change::Markers>(c, "marker", "[code]name, tag, cell, properties[/code].");
    c.method("add_marker(name, cell, tag = '', properties = {})",
             "Adds a named cell. [method WaypaintGoal.tag] leads to the nearest with a tag. Properties are "
             "kept as text.",
             [](Map& map, const std::string& name, Vector2i cell, const std::string& tag,
                const Dictionary& properties) {
                 map.applyNow(
                     change::AddMarker{{name, tag, map.frame().inside(cell), propertiesOf(properties)}});
             });

    describeList<&World::links, change::Links>(
        c, "link",
        "[code]name, from, to, cost, profiles, properties[/code]. One that goes both ways is there twice.");
    c.method("add_link(name, from, to, cost = 1, bidirectional = true, profiles = [], properties = {})",
             "Joins any two cells, as stairs, a jump or a portal do. If [param profiles] has names, only "
             "those may use it.",
             [](Map& map, const std::string& name, Vector2i from, Vector2i to, double cost,
                bool bidirectional, const Names& profiles, const Dictionary& properties) {
                 const Frame frame = map.frame();
                 navlib::Link link{name, frame.inside(from),    frame.inside(to),
                                   cost, maskOf(map, profiles), propertiesOf(properties)};
                 editList<&World::links, change::Links>(map, [&](std::vector<navlib::Link>& links) {
                     links.push_back(link);
                     std::swap(link.from, link.to);
                     if (bidirectional)
                         links.push_back(link);
                 });
             });
}

void describeDoors(MapClass& c) {
    describeList<&World::doors, change::Doors>(c, "door",
                                               "[code]name, cells, edges, open, profiles, properties[/code]. "
                                               "[code]edges[/code] has two cells for each edge.");
    c.method(
        "add_door(name, cells, open = true, profiles = [], properties = {})",
        "Adds cells that are walls while the door is shut. If [param profiles] has names, it is always shut "
        "for "
        "the others.",
        [](Map& map, const std::string& name, const Cells& cells, bool open, const Names& profiles,
           const Dictionary& properties) {
            map.applyNow(change::AddDoor{
                {name, allInside(map, cells), open, {}, maskOf(map, profiles), propertiesOf(properties)}});
        });
    c.method("add_thin_door(name, cell, neighbour, open = true, profiles = [], properties = {})",
             "Adds a door on the side that two cells share.",
             [](Map& map, const std::string& name, Vector2i cell, Vector2i neighbour, bool open,
                const Names& profiles, const Dictionary& properties) {
                 map.applyNow(change::AddDoor{{name,
                                               {},
                                               open,
                                               {map.frame().edgeBetween(cell, neighbour)},
                                               maskOf(map, profiles),
                                               propertiesOf(properties)}});
             });
    c.method(
        "set_door_open(name, open)",
        "Opens or shuts a door for everyone. For one agent's keys, see [member WaypaintOptions.open_doors].",
        [](Map& map, const std::string& name, bool open) {
            const int door = indexOf(map.shared()->names()->doors, name, "door");
            map.gather(navlib::DoorState{door, open});
        });
    c.method("is_door_open(name)", "Returns whether a door is open.", [](Map& map, const std::string& name) {
        const auto shared = map.shared();
        const auto world = shared->view();
        return world->doors[indexOf(world->doors, name, "door")].open;
    });
}

void describeZonesAndPatrols(MapClass& c) {
    describeList<&World::zones, change::Zones>(c, "zone", "[code]name, tag, cells, properties[/code].");
    c.method("add_zone(name, cells, tag = '', properties = {})",
             "Adds a set of cells, such as a room. [method WaypaintGoal.zone] leads into it.",
             [](Map& map, const std::string& name, const Cells& cells, const std::string& tag,
                const Dictionary& properties) {
                 editList<&World::zones, change::Zones>(map, [&](std::vector<navlib::Zone>& zones) {
                     zones.push_back({name, tag, allInside(map, cells), propertiesOf(properties)});
                 });
             });

    describeList<&World::patrols, change::Patrols>(c, "patrol", "[code]name, waypoints, looped[/code].");
    c.method("add_patrol(name, waypoints, looped = false)", "Adds a route for [method WaypaintGoal.patrol].",
             [](Map& map, const std::string& name, const Cells& waypoints, bool looped) {
                 editList<&World::patrols, change::Patrols>(map, [&](std::vector<navlib::Patrol>& patrols) {
                     patrols.push_back({name, allInside(map, waypoints), looped});
                 });
             });
}

} // namespace

void describeMapObjects(MapClass& c) {
    describeMarkersAndLinks(c);
    describeDoors(c);
    describeZonesAndPatrols(c);
}

} // namespace addon
