#pragma once

#include "navlib/world.h"

#include <cmath>
#include <numbers>

namespace navlib {

enum class Heuristic : std::uint8_t { Octile, Manhattan, Euclidean, Chebyshev, Zero };

constexpr double straightLength(Metric metric) { return metric == Metric::Classic ? 10 : 1; }
constexpr double diagonalLength(Metric metric) {
    return metric == Metric::Classic ? 14 : std::numbers::sqrt2;
}

/// The heuristic's length for an offset of dx, dy cells, over cells of cost 1.
inline double estimate(Heuristic heuristic, Metric metric, int dx, int dy) {
    const double longer = std::max(std::abs(dx), std::abs(dy));
    const double shorter = std::min(std::abs(dx), std::abs(dy));
    const double straight = straightLength(metric);
    switch (heuristic) {
    case Heuristic::Octile:
        return straight * (longer - shorter) + diagonalLength(metric) * shorter;
    case Heuristic::Manhattan:
        return straight * (longer + shorter);
    case Heuristic::Euclidean:
        return straight * std::sqrt(longer * longer + shorter * shorter);
    case Heuristic::Chebyshev:
        return straight * longer;
    case Heuristic::Zero:
        break;
    }
    return 0;
}

/// Whether the heuristic can exceed the true cost under these rules, and so miss the best path.
constexpr bool canOverestimate(Heuristic heuristic, Moves moves, Metric metric) {
    return moves == Moves::Eight && (heuristic == Heuristic::Manhattan ||
                                     (heuristic == Heuristic::Euclidean && metric == Metric::Classic));
}

/// The tightest heuristic that never overestimates.
constexpr Heuristic defaultHeuristic(Moves moves) {
    return moves == Moves::Four ? Heuristic::Manhattan : Heuristic::Octile;
}

} // namespace navlib
