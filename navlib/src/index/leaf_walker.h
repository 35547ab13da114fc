#pragma once

#include "index/tables.h"

namespace navlib::detail {

/// Follows a leaf's turns from one own cell to its whole boundary, to learn what those ways cost where
/// the leaf does not store that.
class LeafWalker {
public:
    /// `costs` is by slot, and infinite but for the 0 at `from`.
    void walk(const Graph& graph, const Subdomain& leaf, Way way, std::size_t from, float* costs);

private:
    struct Leg {
        Slot from;
        Slot to;
    };

    /// Lists one run that ends at each turning point and each slot of the boundary, after those that lead to
    /// it.
    std::span<const Leg> listRuns(const Subdomain& leaf, Way way, std::size_t from);

    std::vector<Leg> legs_;
};

} // namespace navlib::detail
