#pragma once

#include "level/level.h"
#include "level/parts.h"
#include "level/region.h"
#include "tools/tool_settings.h"

namespace waypaint {

/// The cells from one to the other, both included, each a neighbour of the last. All are on `from`'s floor.
std::vector<Cell> lineCells(const navlib::Lattice& lattice, Cell from, Cell to);

/// The block with these two corners.
Rect blockBetween(Cell a, Cell b);

Region ellipseIn(const navlib::Lattice& lattice, Rect bounds);

/// What a brush covers lies within `Lattice::bodyBounds`. On hexagons it is an agent's body.
Region brushCells(const navlib::Lattice& lattice, Cell cell, int size, bool round);
/// What the brush covers on its way from one cell to another.
Region brushTrail(const navlib::Lattice& lattice, Cell from, Cell to, const ToolSettings& settings);

/// A grid whose squares or hexagons are regular, with neighbours' centres 1 apart.
navlib::Grid regularGrid(navlib::Shape shape);

} // namespace waypaint
