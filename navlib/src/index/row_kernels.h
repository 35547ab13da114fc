#pragma once

#include "index/lanes.h"
#include "index/tables.h"

// The inner loops of a query.
namespace navlib::detail {

/// Rows that cannot lead to a path cheaper than `bound` are skipped.
struct RowFilter {
    float bound = kInfinity;
    float leastRest = 0; ///< No cell of the front is nearer to the other end.
    Cell otherEnd = {};
    float perStraight = 0; ///< What a step towards the other end costs at least.
    float perDiagonal = 0; ///< On top of `perStraight`.
};

/// Carries costs from a part's own cells to its later own cells. `costs` is by place, with room for a
/// vector on both sides.
void spreadAmongOwn(const Part& part, Way way, const RowFilter& filter, float* costs);

/// Carries costs from a part's own cells to its boundary, and lists the rows that it used. `rows` has
/// room for a vector more than the own cells.
std::size_t spreadToBoundary(const Part& part, Way way, const RowFilter& filter, float* costs,
                             std::uint32_t* rows);

/// The least of `a[i] + b[i]`. A vector may be read past the end of both.
float leastSum(const float* a, const float* b, std::size_t count);
float leastOf(const float* values, std::size_t count);

} // namespace navlib::detail
