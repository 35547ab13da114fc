#pragma once

#include "index/lanes.h"
#include "index/tables.h"

// The inner loops that fill a separator's tables. They work on *panels* of `kLanes` rows, and on *tiles* of
// `kLanes` columns of a panel.
namespace navlib::detail {

/// For each row of a tile: the most by which its lower and upper flank within the panel cost more.
/// A way through an own cell is needless where the two gains of one of its flanks add up to 0 or less.
struct FlankGains {
    std::array<float, kLanes> lower;
    std::array<float, kLanes> upper;
};

/// A square matrix over a subdomain's front, of which only the entries right of the diagonal count. A row is
/// initialised from its panel's first column to a tile past the last, and the last panel is whole.
struct FrontMatrix {
    float* costs;
    Via* vias;
    FlankGains* gains; ///< By tile's column, then by panel of own cells. One more column is scratch.
};

struct Elimination {
    std::array<FrontMatrix, 2> ways; ///< The same matrix twice, unless the subdomain is directed.
    std::size_t size;
    std::size_t stride;
    std::size_t ownCount;
    Via firstOwnVia;
    std::uint32_t* pivots; ///< Scratch, with room for a panel more than the own cells.

    /// Where a row begins. Those past the own cells' panels are needed only until they are packed, so they
    /// take turns in one panel.
    std::size_t rowAt(std::size_t row) const {
        return std::min(row, padded(ownCount) + row % kLanes) * stride;
    }
};

/// One packed row of a child's clique, whose entries lie right of `row` in its parent's front.
struct CliqueRow {
    const float* costs;
    const std::byte* vias;
    std::size_t viaBytes;
    Via firstVia;
    const Slot* down; ///< By slot in the parent: its slot in the child's boundary, or `kNoSlot`; padded.
    Slot first;       ///< The slot in that boundary of the first entry.
};

/// Lowers a row of a matrix to a child's clique.
void addClique(const Elimination& job, FrontMatrix matrix, std::size_t row, const CliqueRow& clique);

/// Lowers each entry of a panel to the cheapest way through own cells that come before both of its ends.
/// Earlier panels are done. This and the next give how many entries they compared.
std::size_t eliminate(const Elimination& job, std::size_t panel);
/// Then lowers the entries from a panel's own cells to the boundary through later own cells too. Later
/// panels are done. It spoils the rows of the boundary.
std::size_t closeOwnRows(const Elimination& job, std::size_t panel);

/// Works out the `Margin`s of a panel's own cells from the closed rows.
void findMargins(const Subdomain& domain, Way way, const float* matrix, std::size_t stride,
                 std::size_t panel);

} // namespace navlib::detail
