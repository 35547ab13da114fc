#pragma once

#include "level/level.h"

#include <unordered_set>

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
        Zone,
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

/// Hands out names that no item of a list has, and each only once.
class NamePool {
public:
    NamePool() = default;
    template <class Named> explicit NamePool(const std::vector<Named>& items) {
        for (const Named& item : items)
            taken_.insert(item.name);
    }

    bool has(const std::string& name) const { return taken_.contains(name); }

    /// `wanted` if it is free, and otherwise the like with a number: "Door", "Door 2".
    std::string take(const std::string& wanted);

private:
    std::unordered_set<std::string> taken_;
    std::map<std::string, int> lastNumbers_; ///< By stem. No lower number is free.
};

template <class Named> std::string unusedName(const std::vector<Named>& items, const std::string& wanted) {
    return NamePool(items).take(wanted);
}

/// Throws a `UserError` if it is past the limit.
void requireShortName(const std::string& name);
/// Renames a part, and what refers to it. Throws a `UserError` for a name that is empty, too long or taken.
void renamePart(Level& level, Part part, const std::string& name);

/// Removes a part and mends what referred to it: cells of a terrain and routes of a profile take the
/// first that remains, and a route that ended at a marker ends at its cell. Throws a `UserError` for
/// the last terrain or profile.
void removePart(Level& level, Part part);

/// Mends who may use each link and door. `profiles` has each profile's new index, or -1.
void renumberAccess(Level& level, std::span<const int> profiles);

/// Gives a terrain, layer, profile or route a new index in its list. No cost changes.
void reorderPart(Level& level, Part part, int index);

} // namespace waypaint
