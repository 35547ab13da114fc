#pragma once

#include "data/shared_world.h"
#include "graph/embedding.h"
#include "navlib/cost_table.h"

namespace navlib::detail {

/// What stands in one profile's way in a revision of the world.
class Obstacles {
public:
    /// It points to its arguments.
    Obstacles(const SharedWorld& world, const CostTable& table, const Embedding& embedding, int profile);

    bool hasThinWalls() const { return !world_.thinWalls.empty() || !shutEdges_.empty(); }
    /// Sets a value for each column of the area: 1 where row `y` is passable, and else 0.
    void readOpen(Rect area, int y, std::uint8_t* values) const;
    /// The `Lattice::storedSides` that have a thin wall, for each cell of the area.
    std::vector<DirectionMask> storedSides(Rect area) const;

private:
    const SharedWorld& world_;
    const CostTable& table_;
    const Embedding& embedding_;
    std::vector<CellId> shutCells_; ///< Sorted.
    std::vector<Edge> shutEdges_;
};

/// How large a body fits where: the basis of "true clearance" search. No body holds a wall, or has a thin
/// wall between two of its cells.
class Clearance {
public:
    /// It measures bodies of `size`, and gaps up to `range` round them. At first all is wall.
    Clearance(const Lattice& lattice, const Layout& layout, int size, int range);

    /// Catches up with obstacles that changed in `area`. Gives a block that holds each position whose
    /// `gapAround` may differ.
    Rect refresh(const Obstacles& obstacles, Rect area);

    /// The largest size that fits: with its top left here on squares, and centred here on hexagons.
    int at(CellId id) const { return sizes_[id]; }

    /// How many rings of free cells lie round the body, up to the range; -1 if it does not fit.
    int gapAround(Cell position) const {
        if (lattice_.isHex())
            return std::clamp(sizes_[layout_.idOf(position)] - size_, -1, range_);
        const auto fitsGrown = [&](int rings) {
            const int inset = (size_ - 1) / 2 + rings;
            return std::min(position.x, position.y) >= inset &&
                   sizes_[layout_.idOf(position - Cell{inset, inset})] >= size_ + 2 * rings;
        };
        int gap = -1;
        while (gap < range_ && fitsGrown(gap + 1))
            ++gap;
        return gap;
    }

    /// False if there has never been one.
    bool hasThinWalls() const { return hasThinWalls_; }
    /// All of the cell's sides that have one. It is kept up for open cells and their neighbours.
    DirectionMask thinWalls(CellId id) const { return thinWalls_[id]; }

    std::size_t byteCount() const { return sizes_.byteCount() + thinWalls_.byteCount(); }

private:
    void refreshThinWalls(const Obstacles& obstacles, Rect area);
    void refreshSquares(const Obstacles& obstacles, Rect area);
    void refreshHexagons(const Obstacles& obstacles, Rect area);
    /// Whether a thin wall lies inside the body of size 2 that `at` would measure here.
    bool splitsSizeTwo(Cell cell) const;

    Lattice lattice_;
    Layout layout_;
    int size_;
    int range_;
    int most_; ///< Sizes are counted up to this.
    bool hasThinWalls_ = false;
    Paged<std::uint8_t> sizes_;
    Paged<DirectionMask> thinWalls_;
};

} // namespace navlib::detail
