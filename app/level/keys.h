#pragma once

#include "level/level.h"

namespace waypaint {

/// The property that names the key which opens a door. As a property, it comes from other tools' maps and
/// reaches the game.
inline constexpr const char* kKeyProperty = "key";

/// Empty if it has none.
template <class Object> std::string keyOf(const Object& object) {
    const auto found = object.properties.find(kKeyProperty);
    return found == object.properties.end() ? std::string() : found->second;
}

/// Whether the door is open for a route with these options, if it admits the route's profile.
inline bool isOpenFor(const Door& door, const RouteOptions& options) {
    if (const auto own = options.doors.find(door.name); own != options.doors.end())
        return own->second;
    return door.open || (!options.keys.empty() && options.keys.contains(keyOf(door)));
}

} // namespace waypaint
