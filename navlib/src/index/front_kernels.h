#pragma once

#include "index/lanes.h"
#include "index/tables.h"

// The inner loops that fill a separator's tables.
namespace navlib::detail {

/// A square matrix over a part's front, of which only the entries right of the diagonal count.
/// Row r is initialised from column r / kLanes * kLanes on, and there are `padded(size, 4)` rows.
/// The stride leaves room for a vector past the last column.
struct FrontMatrix {
    float* costs;
    Via* vias;
};

struct Elimination {
    std::array<FrontMatrix, 2> ways; ///< The same matrix twice, unless the part is directed.
    std::size_t size;
    std::size_t stride;
    std::size_t ownCount;
    Via firstOwnVia;
};

/// Lowers each entry to the cheapest way through own cells that come before both of its ends.
void eliminate(const Elimination& job);
/// Then lowers the entries from own cells to the boundary through later own cells too. It spoils the other
/// rows.
void closeOwnRows(const Elimination& job);

/// Works out a part's `Margin`s from its closed rows.
void findMargins(const Part& part, Way way, const float* matrix, std::size_t stride);

} // namespace navlib::detail
