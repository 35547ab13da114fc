#pragma once

#include "graph/graph.h"
#include "navlib/search/open_list.h"

// What the A* searches over a graph have in common.
namespace navlib::detail {

/// The open set spans a few moves' cost, so this leaves a handful of entries in each bucket.
inline OpenList::Tuning aStarTuning(const Graph& graph) {
    constexpr double kBucketsPerMove = 64;
    return {.bucketWidth = graph.minCost() * graph.length(0) / kBucketsPerMove};
}

/// The index sums floats, so two of its costs that differ by this share or less are a tie.
constexpr double kIndexTie = 2e-6;
/// More than a guide's estimate is ever too high by, as a share of it.
constexpr double kGuideRounding = 1e-5;

/// A guide's rounding would scatter ties. A hair more, well inside what counts as optimal, sends them towards
/// the goal.
inline double tieBroken(float estimate) { return estimate * (1 + kIndexTie); }

} // namespace navlib::detail
