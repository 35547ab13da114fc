#pragma once

#include "index/front_kernels.h"
#include "index/leaf_kernels.h"
#include "index/table_memory.h"

namespace navlib::detail {

/// Computes one part's tables, if it has any, and its crossings. One thread uses a filler at a time.
class PartFiller {
public:
    void fillLeaf(const Graph& graph, Part& leaf, Crossings& crossings);
    void fillSeparator(const Graph& graph, const Part& part, const std::array<const Crossings*, 2>& children,
                       Crossings& crossings);

private:
    void findLeafMoves(const Graph& graph, const Part& leaf, Way way);
    void mapChildren(const Part& part);
    void addOwnEdges(const Graph& graph, const Part& part, Way way, FrontMatrix matrix,
                     std::size_t stride) const;

    SpotPlaces places_;
    std::vector<LeafMoves> moves_;
    std::array<std::vector<Place>, 2> up_;
    TableMemory costs_;
    TableMemory details_;
};

} // namespace navlib::detail
