#pragma once

#include "formats/reimport/map_pairing.h"

// A reader puts the name of a world's map into the ids of its objects. A level keeps the name that the map
// had at first there, as its key, so that no id changes when the map is renamed.
namespace waypaint {

/// `fresh` with the keys that its maps have in the earlier import. A new map gets one that is free.
Source withLastingKeys(Source fresh, const MapPairing& pairing);

/// `fresh` with the keys of the maps in `keyed` that have the same names.
Source withKeysOf(Source fresh, const std::vector<PlacedMap>& keyed);

} // namespace waypaint
