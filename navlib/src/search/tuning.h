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

/// A guide's rounding would scatter ties. A hair more, well inside what counts as optimal, sends them towards
/// the goal.
inline double tieBroken(float estimate) { return estimate * (1 + 2e-6); }

} // namespace navlib::detail
