#pragma once

#include "level/level.h"

namespace waypaint {

/// How far a source's content has moved among its cells between two imports.
struct SourceShift {
    Cell likeliest;
    /// Empty if `likeliest` is beyond doubt. Otherwise the shifts worth offering, with that one first.
    std::vector<Cell> choices = {};
};

/// Lays the outlines of the earlier import over the later one, and finds where they fit. With
/// `fixedCoordinates`, the source's cells keep their coordinates as it grows, as an infinite map's do.
SourceShift findShift(const Source& before, const Source& after, bool fixedCoordinates);

} // namespace waypaint
