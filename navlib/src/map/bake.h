#pragma once

#include "map/map_data.h"

namespace navlib::detail {

Result<> checkOptions(const BakeOptions& options);

/// Checks a world, and makes its first revision, which has no indexes yet.
Result<std::shared_ptr<Revision>> bakeGraphs(const World& world, Workers& workers);

struct BakedIndex {
    std::shared_ptr<const Index> index; ///< May be null.
    std::size_t budget = 0;
    ProfileMemory memory = {};
};

/// With `PlanOnly`, only the memory of each counts.
enum class Extent : std::uint8_t { PlanOnly, Fill };

/// Each profile gets an even share of the budget. One without an index leaves its share to later ones.
Result<std::vector<BakedIndex>> bakeIndexes(const Revision& revision, const BakeOptions& options,
                                            Extent extent, Workers& workers);

} // namespace navlib::detail
