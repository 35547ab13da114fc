#pragma once

#include "level/level.h"

// A level's objects as navlib has them.
namespace waypaint {

std::vector<navlib::Marker> worldMarkers(const Level& level);
std::vector<navlib::Door> worldDoors(const Level& level);

/// A two-way link is two of navlib's: its way back follows it.
std::vector<navlib::Link> worldLinks(const Level& level);

/// Throws a `UserError` if those are more than navlib allows.
void requireRoomForLinks(const Level& level);

/// The index in the level of the link that has this index among `worldLinks`.
int levelLinkOf(const Level& level, int worldLink);

/// The inverse of `worldLinks`: a link and its exact way back, next to each other, become one.
std::vector<Link> levelLinks(const std::vector<navlib::Link>& links);

} // namespace waypaint
