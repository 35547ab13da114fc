#pragma once

#include "level/level.h"

namespace waypaint {

/// The property that names the key which opens a door, or which lies at a marker. As a property, it comes
/// from other tools' maps and reaches the game.
inline constexpr const char* kKeyProperty = "key";

/// Empty if it has none.
template <class Object> std::string keyOf(const Object& object) {
    const auto found = object.properties.find(kKeyProperty);
    return found == object.properties.end() ? std::string() : found->second;
}

/// Those of the doors of a level or a world.
template <class Map> std::set<std::string> keysIn(const Map& map) {
    std::set<std::string> keys;
    for (const auto& door : map.doors)
        keys.insert(keyOf(door));
    keys.erase("");
    return keys;
}

/// Whether the door is open for a route with these options, if it admits the route's profile.
inline bool isOpenFor(const Door& door, const RouteOptions& options) {
    if (const auto own = options.doors.find(door.name); own != options.doors.end())
        return own->second;
    return door.open || (!options.keys.empty() && options.keys.contains(keyOf(door)));
}

} // namespace waypaint
