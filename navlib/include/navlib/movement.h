#pragma once

#include "navlib/geometry.h"

// For what moves freely, in the game's own units: shots and bodies.
namespace navlib {

/// Where a ray was stopped.
struct RayHit {
    Cell cell;                        ///< The wall, or the cell behind a thin wall or the grid's edge.
    Direction side = Direction::East; ///< The side of that cell which the ray met.
    Point point = {};
    double fraction = 0;     ///< How far along the ray that is, from 0 to 1.
    bool isThinWall = false; ///< Or a shut door that lies on the edge.
};

/// The body is a disc. It keeps to the cells where the agent fits, and one-way cells do not stop it.
struct SlideRequest {
    Point from;
    Point to;
    double radius = 0; ///< Up to 8 times the shorter side of a cell. Under half a cell, it passes every gap.
    int floor = 0;
};

} // namespace navlib
