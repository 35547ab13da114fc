#pragma once

#include "formats/reimport/questions.h"
#include "level/level.h"

namespace waypaint {

/// What has become of one of a world's maps between two imports.
struct MapFate {
    PlacedMap old;
    std::optional<PlacedMap> fresh = {}; ///< Nothing if it is gone, or cannot be told from another.
    Cell shift = {}; ///< From its content's cells in the one import to those in the other.
    /// Not empty: it is in doubt how far its content has moved within it, and these are the likeliest.
    std::vector<Cell> choices = {};
};

struct MapPairing {
    std::vector<MapFate> fates;   ///< One for each map of the earlier import.
    std::vector<PlacedMap> added; ///< The later one's others.

    /// The shift of a map that has stayed where it was, or else of the largest. The level keeps to that map.
    Cell mainShift() const;
};

/// Finds each map of one import in the next: by its id, or else by its name and what it holds. Nothing
/// unless both are of a world, or one is of a world and the other of one of its maps.
std::optional<MapPairing> pairMaps(const Source& before, const Source& after, const ReimportAnswers& answers);

} // namespace waypaint
