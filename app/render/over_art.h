#pragma once

#include "level/level.h"

namespace waypaint {

/// A linked level as it is drawn over its source's art, which takes the place of a reference image.
/// Its walls let the art show through.
inline Level levelOverArt(Level level) {
    const Source& source = *level.source;
    const navlib::Grid& grid = source.imported->grid;
    level.reference = {
        {}, {1.0 * source.offset.x, 1.0 * source.offset.y}, {1.0 * grid.width, 1.0 * grid.height}};
    level.wallsView.opacity *= 0.5;
    return level;
}

} // namespace waypaint
