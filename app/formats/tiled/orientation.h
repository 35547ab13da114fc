#pragma once

#include "formats/tiled/shapes.h"

namespace waypaint {

/// From a map's orientation and the attributes that go with it. Throws a `UserError` for a staggered map.
TiledProjection readTiledProjection(const JsonIn& map);

} // namespace waypaint
