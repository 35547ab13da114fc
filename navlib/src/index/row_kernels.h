#pragma once

#include "index/open_box.h"
#include "index/tables.h"

// The inner loops of a query.
namespace navlib::detail {

/// Rows that cannot lead to a path cheaper than `bound` are skipped.
struct RowFilter {
    float bound = kInfinity;
    float leastRest = 0;       ///< No cell of the front is nearer to the other end.
    Cell otherEnd = {};        ///< Moved to floor 0.
    StepCosts leastSteps = {}; ///< What steps towards the other end cost at least.
    float floorPitch = 0;      ///< `Embedding::pitch`, or 0 for a single floor.
};

/// Carries costs from a subdomain's own cells to its later own cells. `costs` is by slot, with room for a
/// vector after it.
void spreadAmongOwn(const Subdomain& domain, Way way, const RowFilter& filter, float* costs);

/// Lists the own cells whose rows the boundary needs, and starts fetching those. `rows` has room for a vector
/// more than the own cells.
std::size_t chooseRows(const Subdomain& domain, Way way, const RowFilter& filter, const float* costs,
                       std::uint32_t* rows);

/// Carries costs along those rows to a subdomain's boundary, and from there to `above`, which is by slot in
/// its parent, and padded.
void carryUp(const Subdomain& domain, const Subdomain& parent, Way way, std::span<const std::uint32_t> rows,
             float* costs, float* above);

/// Lowers `costs` to those over open ground from one cell to each of `keys`. A vector may be read and written
/// back past the last.
void lowerToOpenCosts(const StepCosts& steps, CellKey from, std::span<const CellKey> keys, float* costs);

/// The least of `a[i] + b[i]`. A vector may be read past the end of both.
float leastSum(const float* a, const float* b, std::size_t count);
float leastOf(const float* values, std::size_t count);

} // namespace navlib::detail
