#pragma once

#include "level/level.h"
#include "level/parts.h"
#include "level/region.h"
#include "tools/tool_settings.h"

namespace waypaint {

/// The cells from one to the other, both included, each a neighbour of the last.
std::vector<Cell> lineCells(Cell from, Cell to);

/// The block with these two corners.
Rect blockBetween(Cell a, Cell b);

Region ellipseIn(Rect bounds);

/// The square of a brush of this size over `cell`.
Rect brushBounds(Cell cell, int size);
/// What the brush covers on its way from one cell to another.
Region brushTrail(Cell from, Cell to, const ToolSettings& settings);

/// The block itself, and then its mirror images.
std::vector<Rect> mirrorImages(Rect area, Mirror mirror, const navlib::Grid& grid);
Region withMirrorImages(const Region& region, Mirror mirror, const navlib::Grid& grid);

/// The cells that are joined to `seed` side by side and hold what it holds in `target`. Walls bound a
/// patch of terrain or cost, and doors bound any. It stays within `limit`, which may make it empty.
Region floodRegion(const Level& level, Part target, Cell seed, Rect limit);

} // namespace waypaint
