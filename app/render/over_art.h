#pragma once

#include "render/level_image.h"

namespace waypaint {

/// A linked level as it is drawn over its source's art, which takes the place of a reference image.
/// Its walls let the art show through.
inline Level levelOverArt(Level level) {
    const Source& source = *level.source;
    const navlib::Grid& grid = source.imported->grid;
    const Rect cells{source.offset.x, source.offset.y, grid.width, grid.height};
    level.reference = referenceOver(level.grid, Projection::of(level.grid).boundsOf(cells));
    level.wallsView.opacity *= 0.5;
    return level;
}

} // namespace waypaint
