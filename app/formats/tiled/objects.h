#pragma once

#include "formats/tiled/tileset.h"

namespace waypaint {

/// `offset` is its layer's, on the screen.
SourceObject readTiledObject(const JsonIn& json, const TiledProjection& projection, QPointF offset,
                             const TilesetList& tilesets, TiledLibrary& library);

} // namespace waypaint
