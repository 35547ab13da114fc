#pragma once

#include "formats/source_map.h"
#include "level/level.h"

namespace waypaint {

struct Imported {
    Level level;
    QStringList notes = {};        ///< Sentences that say what was chosen, and what was left out.
    QStringList files = {};        ///< Every file that was read.
    bool fixedCoordinates = false; ///< As in `SourceMap`.
    navlib::Grid pixelGrid = {};   ///< The level's cells among the map's own pixels.
};

/// The level that the mapping's rules make of the map. It has no source, and its markers may share names.
Imported applyRules(const SourceMap& map, const Mapping& mapping);

} // namespace waypaint
