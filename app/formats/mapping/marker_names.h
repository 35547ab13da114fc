#pragma once

#include "level/parts.h"

// A source may give many objects one name. What is recorded of an import keeps those names, and the level's
// markers get names of their own.
namespace waypaint {

/// Whether the marker was made of a tile, which has only its place for an id.
inline bool isTileMarkerId(const Id& id) {
    return id.starts_with(kSourceIdPrefix) && id.find('@') != Id::npos;
}

/// The source's name with its id: "Chest 17".
std::string nameWithSourceId(const Marker& imported);

/// The source's name if it is free, and otherwise `nameWithSourceId`.
std::string takeMarkerName(NamePool& names, const Marker& imported);

/// Whether `takeMarkerName` can have given this name.
bool isNamedAfter(const std::string& name, const Marker& imported);

/// The level that an import gives, from the record of it.
Level withUniqueMarkerNames(Level imported);

} // namespace waypaint
