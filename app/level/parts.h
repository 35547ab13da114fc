#pragma once

#include "level/level.h"

namespace waypaint {

/// Names one part of a level: something to paint on, to select, or to show the properties of.
struct Part {
    enum class Kind : std::uint8_t {
        Level,
        Walls,
        Terrain,
        Layer,
        Objects,
        Reference,
        Profile,
        Marker,
        Link,
        Door,
        OneWay,
        Route,
    };

    Kind kind = Kind::Level;
    int index = 0;  ///< In the level's list of that kind, where there is one.
    Cell cell = {}; ///< Of a one-way cell.

    bool operator==(const Part&) const = default;
};

/// The item of one of a level's lists at a signed index.
template <class List> auto& itemAt(List& list, int index) { return list[static_cast<std::size_t>(index)]; }

template <class List> int countOf(const List& list) { return static_cast<int>(list.size()); }

bool exists(const Level& level, Part part);

/// How the walls, the terrain, a cost layer, the reference image or, for all else, the objects are shown.
template <class AnyLevel> auto& viewOf(AnyLevel& level, Part part) {
    switch (part.kind) {
    case Part::Kind::Walls:
        return level.wallsView;
    case Part::Kind::Terrain:
        return level.terrainView;
    case Part::Kind::Layer:
        return itemAt(level.layers, part.index).view;
    case Part::Kind::Reference:
        return level.reference->view;
    default:
        return level.objectsView;
    }
}

/// `wanted` if no item has that name, and otherwise the like with a number: "Door", "Door 2".
template <class Named> std::string unusedName(const std::vector<Named>& items, const std::string& wanted) {
    const std::size_t space = wanted.find_last_not_of("0123456789");
    const bool numbered = space != std::string::npos && wanted[space] == ' ';
    const std::string stem = numbered ? wanted.substr(0, space) : wanted;
    std::string name = wanted;
    for (int number = 2; navlib::indexOfName(items, name) >= 0; ++number)
        name = stem + ' ' + std::to_string(number);
    return name;
}

/// Renames a part, and what refers to it. Throws a `UserError` for a name that is empty, too long or taken.
void renamePart(Level& level, Part part, const std::string& name);

/// Removes a part and mends what referred to it: cells of a terrain and routes of a profile take the
/// first that remains, and a route that ended at a marker ends at its cell. Throws a `UserError` for
/// the last terrain or profile.
void removePart(Level& level, Part part);

/// Gives a terrain, layer, profile or route a new index in its list. No cost changes.
void reorderPart(Level& level, Part part, int index);

} // namespace waypaint
