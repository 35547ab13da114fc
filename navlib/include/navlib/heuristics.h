#pragma once

#include "navlib/lattice.h"
#include "navlib/world.h"

namespace navlib {

/// The heuristic's length for an offset of dx, dy squares, over cells of cost 1.
inline double estimate(Heuristic heuristic, Metric metric, int dx, int dy) {
    return Lattice(Shape::Square, metric).estimate(heuristic, {dx, dy});
}

constexpr double straightLength(Metric metric) { return Lattice(Shape::Square, metric).straightLength(); }
constexpr double diagonalLength(Metric metric) { return Lattice(Shape::Square, metric).diagonalLength(); }

inline bool canOverestimate(Heuristic heuristic, Moves moves, Metric metric) {
    return Lattice(Shape::Square, metric).canOverestimate(heuristic, moves);
}

} // namespace navlib
