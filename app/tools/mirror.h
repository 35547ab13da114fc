#pragma once

#include "level/region.h"
#include "tools/tool_settings.h"

#include <navlib/grid.h>

// Each of these gives the thing itself, and then its images. Hexagons are mirrored about the nearest axis
// that they have to the level's centre, so the image of a cell on the level's rim may lie outside it.
namespace waypaint {

std::vector<Edge> mirrorImages(Edge edge, Mirror mirror, const navlib::Grid& grid);
/// Each is the `Lattice::bodyBounds` of a brush.
std::vector<Rect> mirroredBrushes(Cell cell, int size, Mirror mirror, const navlib::Grid& grid);
Region withMirrorImages(const Region& region, Mirror mirror, const navlib::Grid& grid);

} // namespace waypaint
