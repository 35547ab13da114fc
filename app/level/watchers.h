#pragma once

#include "level/parts.h"

// Markers and routes that have a `Vision`, and the sight layers that they fill.
namespace waypaint {

/// Calls `visit(part, item)` with each marker and route, whether or not it watches.
template <class AnyLevel, class Visit> void forEachPossibleWatcher(AnyLevel& level, const Visit& visit) {
    for (int index = 0; index < countOf(level.markers); ++index)
        visit(Part{Part::Kind::Marker, index}, itemAt(level.markers, index));
    for (int index = 0; index < countOf(level.routes); ++index)
        visit(Part{Part::Kind::Route, index}, itemAt(level.routes, index));
}

/// `part` is a marker or a route.
template <class AnyLevel> auto& visionOf(AnyLevel& level, Part part) {
    return part.kind == Part::Kind::Marker ? itemAt(level.markers, part.index).vision
                                           : itemAt(level.routes, part.index).vision;
}

/// The index of the sight layer that it fills, or -1.
int sightLayerOf(const Level& level, const std::optional<Vision>& vision);
/// -1 if there is none.
int firstSightLayer(const Level& level);

/// Returns its index. Throws a `UserError` past the limits.
int addSightLayer(Level& level);

/// Makes a marker or a route watch for this sight layer or, without one, for the first, which it adds if need
/// be. A guard must not shun its own sight, so a route also gets a profile for which no sight layer weighs
/// anything. Throws a `UserError` past the limits.
void startWatching(Level& level, Part part, std::optional<int> layer = {});

/// A length of 1 from one cell towards another, where squares and hexagons are regular. 0,0 for the same
/// cell.
navlib::Point directionBetween(const navlib::Lattice& lattice, Cell from, Cell to);
/// The same in degrees clockwise from east, from 0 up to 360.
double bearingBetween(const navlib::Lattice& lattice, Cell from, Cell to);

} // namespace waypaint
