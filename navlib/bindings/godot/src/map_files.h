#pragma once

#include "map.h"

namespace addon {

/// Makes `.nav` files resources, until `removeNavLoader`.
void addNavLoader();
void removeNavLoader();

/// Loads each map again whose file has changed. Call it once a frame. An exported game watches nothing.
void reloadChangedMaps();
void stopWatching(const Map& map);

} // namespace addon
