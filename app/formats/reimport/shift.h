#pragma once

#include "level/level.h"

namespace waypaint {

/// How far a source's content has moved among its cells between two imports.
struct SourceShift {
    Cell likeliest;
    /// Empty if `likeliest` is beyond doubt. Otherwise the shifts worth offering, with that one first.
    std::vector<Cell> choices = {};
};

/// Of the cells that hold anything in either of two imports, the share that differ. It is 1 if their sizes
/// do, and an estimate where many cells do.
double shareThatDiffers(const Level& one, const Level& other);

struct PlacedImport {
    const Level& level;
    navlib::Point worldPosition; ///< As in `Source`.
};

/// Lays the outlines of the earlier import over the later one, and finds where they fit. With
/// `fixedCoordinates`, the source's cells keep their coordinates as it grows, as an infinite map's do. The
/// two have the same floors.
SourceShift findShift(const PlacedImport& before, const PlacedImport& after, bool fixedCoordinates);

} // namespace waypaint
