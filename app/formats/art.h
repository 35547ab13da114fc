#pragma once

#include "formats/source_map.h"

#include <QImage>

namespace waypaint {

/// The visible layers of the map's own art, stretched over the grid, in at most about `longestSide`
/// pixels each way. Null if none of its images is there. An isometric map is squared up, as its grid is.
QImage renderSourceArt(const SourceMap& map, const navlib::Grid& grid, int longestSide = 4096);

} // namespace waypaint
