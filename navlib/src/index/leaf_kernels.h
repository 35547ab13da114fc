#pragma once

#include "index/lanes.h"
#include "index/subdomain.h"

// The inner loops that fill a leaf's tables.
namespace navlib::detail {

/// The moves that leave one vertex of a leaf, by direction. A missing one has an infinite cost.
struct LeafMoves {
    std::array<double, kDirectionCount> costs;
    std::array<Slot, kDirectionCount> slots;
};

struct LeafJob {
    std::span<const LeafMoves> moves; ///< By slot. Those of the boundary lead only to own cells.
    std::size_t ownCount;
    /// The rest have a row for each slot, and a column for each cell of the boundary.
    std::size_t stride;       ///< Of `costs`; a multiple of 8.
    std::size_t byteStride;   ///< Of the others; a multiple of 64.
    double* costs;            ///< Out: the cheapest way to that cell through own cells.
    std::uint8_t* directions; ///< Out: its first move, or 8 for none.
    std::uint8_t* turns; ///< Out if not null, for own cells: its first turning point, `kArrive` or `kNoWay`.
};

void solveLeaf(const LeafJob& job);

} // namespace navlib::detail
