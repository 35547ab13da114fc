#pragma once

#include "index/tables.h"

namespace navlib::detail {

/// Follows a leaf's turns from one own cell to its whole boundary, to learn what those ways cost.
class LeafWalker {
public:
    /// `costs` is by place, and infinite but for the 0 at `from`.
    void walk(const Graph& graph, const Part& leaf, Way way, std::size_t from, float* costs);

private:
    struct Leg {
        Place from;
        Place to;
    };

    /// Lists one run that ends at each turning point and each place of the boundary, after those that lead to
    /// it.
    std::span<const Leg> listRuns(const Part& leaf, Way way, std::size_t from);

    std::vector<Leg> legs_;
};

} // namespace navlib::detail
