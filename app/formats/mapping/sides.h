#pragma once

#include "formats/source_map.h"

namespace waypaint {

/// What the properties of a tile or an object say about the sides of its cells.
struct Sides {
    navlib::DirectionMask walled = 0; ///< From `ge_collide_up` and the like.
    /// It has `enter_from` or `exit_from`, so the next two replace those of lower layers.
    bool listsWays = false;
    navlib::DirectionMask noEntry = 0;
    navlib::DirectionMask noExit = 0;
};

/// Nothing if no property is about sides.
std::optional<Sides> sidesOf(const Traits& traits);

/// From names such as "up" or "north-east". It passes over others.
navlib::DirectionMask directionsCalled(const QStringList& names);

bool isSideProperty(const QString& name);

} // namespace waypaint
