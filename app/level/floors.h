#pragma once

#include "level/level.h"

#include <QString>

namespace waypaint {

/// One floor as floor 0 of a level that has no other, so that painting and drawing need not know of floors.
/// It shares the planes' tiles. All objects stay, at their indexes, with floors counted from this one: -1 is
/// the floor below. So `grid.contains` tells which are here, and the result cannot be baked or saved.
Level floorOf(const Level& level, int floor);

/// The way back. `edited` may differ in anything but its grid and the numbers of the terrains that it had.
void putFloor(Level& level, int floor, Level edited);

/// Empty if it has none.
std::string givenFloorName(const Level& level, int floor);
/// Its name, or "Floor 2".
std::string floorName(const Level& level, int floor);
/// The same to be shown, where the name of a floor that was given none is translated.
QString floorTitle(const Level& level, int floor);
/// An empty name takes the name away. Throws a `UserError` for one that is too long.
void renameFloor(Level& level, int floor, const std::string& name);
/// It stays the same when floors are added, removed or moved.
Id floorId(const Level& level, int floor);
/// -1 if there is none.
int floorWithId(const Level& level, const Id& id);

/// Adds a floor of open ground, which gets the number `floor`. Throws a `UserError` past the limits.
void insertFloor(Level& level, int floor);
/// Its objects go too, and so do links to it; routes' ends move to the floor below, or to the new floor 0.
/// Throws a `UserError` for the only floor.
void removeFloor(Level& level, int floor);
/// Gives a floor, with its objects, the number `to`.
void moveFloor(Level& level, int floor, int to);

/// Drops from `Level::floorLabels` what goes without saying, so that equal levels compare equal.
void tidyFloorLabels(Level& level);

} // namespace waypaint
