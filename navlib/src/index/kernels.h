#pragma once

#include "index/part.h"

// The index's inner loops, in vector code chosen at run time. Each lane is computed on its own and
// in one fixed order, so every vector width gives the same bits.
namespace navlib::detail {

/// Buffers are padded to a multiple of this many items, which no vector exceeds.
inline constexpr std::size_t kLanes = 16;

constexpr std::size_t padded(std::size_t count, std::size_t multiple = kLanes) {
    return (count + multiple - 1) / multiple * multiple;
}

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

/// The moves that leave one vertex of a leaf, by direction. A missing one has an infinite cost.
struct LeafMoves {
    std::array<double, kDirectionCount> costs;
    std::array<Place, kDirectionCount> places;
};

struct LeafJob {
    std::span<const LeafMoves> moves; ///< By place. Those of the boundary lead only to own cells.
    std::size_t ownCount;
    /// The rest have a row for each place, and a column for each cell of the boundary.
    std::size_t stride;       ///< Of `costs`; a multiple of 8.
    std::size_t byteStride;   ///< Of the others; a multiple of 64.
    double* costs;            ///< Out: the cheapest way to that cell through own cells.
    std::uint8_t* directions; ///< Out: its first move, or 8 for none.
    std::uint8_t* turns;      ///< Out, for own cells: its first turning point, `kArrive` or `kNoWay`.
};

void solveLeaf(const LeafJob& job);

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
