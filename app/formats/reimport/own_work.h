#pragma once

#include "level/level.h"

namespace waypaint {

/// Where on one floor a level differs from its last import.
struct OwnWork {
    Region paint;
    Region objects;          ///< The cells of markers, links, doors, routes' stops and accepted problems.
    std::vector<Edge> edges; ///< Thin walls that were drawn or erased, and doors' edges.
    std::vector<Zone> zones;
};

/// For each floor. The three levels have one size and the same floors. An imported object counts only if it
/// was moved, or if it was edited and `theirs` lacks it: any other gets its place from the source.
std::vector<OwnWork> findOwnWork(const Level& ours, const Level& base, const Level& theirs);

/// The cells of `area` that have a wall.
Region wallsIn(const Level& level, const Region& area, int floor);

} // namespace waypaint
