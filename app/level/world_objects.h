#pragma once

#include "level/level.h"

// A level's objects as navlib has them.
namespace waypaint {

std::vector<navlib::Marker> worldMarkers(const Level& level);
std::vector<navlib::Door> worldDoors(const Level& level);

std::vector<navlib::Zone> worldZones(const Level& level);
/// Throws a `UserError` if the zones have more than `kMaxZoneCells`.
void requireRoomForZones(const Level& level);

/// The route as the game reads it. Nothing unless each of its stops is one cell.
std::optional<navlib::Patrol> patrolOf(const Level& level, const Route& route);
/// The routes that are marked for export, and have a `patrolOf`.
std::vector<navlib::Patrol> worldPatrols(const Level& level);
/// Throws a `UserError` if one is marked and has none, so that no export leaves it out.
void requireWholePatrols(const Level& level);

/// A two-way link is two of navlib's: its way back follows it.
std::vector<navlib::Link> worldLinks(const Level& level);

/// Throws a `UserError` if those are more than navlib allows.
void requireRoomForLinks(const Level& level);

/// The index in the level of the link that has this index among `worldLinks`.
int levelLinkOf(const Level& level, int worldLink);

/// The inverse of `worldLinks`: a link and its exact way back, next to each other, become one.
std::vector<Link> levelLinks(const std::vector<navlib::Link>& links);

} // namespace waypaint
