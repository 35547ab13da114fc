#pragma once

#include "navlib/geometry.h"

#include <bit>
#include <limits>
#include <utility>

namespace navlib::detail {

/// A cell's place in the plane (see `Embedding`): y * width + x.
using CellId = std::uint32_t;

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

constexpr unsigned opposite(unsigned direction) { return direction ^ 4U; }

/// Calls `visit(direction)` for each member of a `DirectionMask`.
template <class Visit> void forEachDirection(unsigned mask, const Visit& visit) {
    for (; mask != 0; mask &= mask - 1)
        visit(static_cast<unsigned>(std::countr_zero(mask)));
}

/// The `DirectionMask` of those for which `test(direction)` holds. It is unrolled, and takes no branch.
template <class Test> unsigned directionsWhere(const Test& test) {
    return [&]<unsigned... D>(std::integer_sequence<unsigned, D...>) {
        return ((static_cast<unsigned>(test(D)) << D) | ...);
    }(std::make_integer_sequence<unsigned, kDirectionCount>());
}

template <class Visit> void forEachCell(Rect area, const Visit& visit) {
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x)
            visit(Cell{x, y});
    }
}

/// Converts between cells and their ids.
class Layout {
public:
    Layout(int width, int height)
        : width_(width),
          height_(height),
          reciprocal_((std::uint64_t{1} << 44) / static_cast<unsigned>(width) + 1) {
        for (unsigned d = 0; d < kDirectionCount; ++d)
            offsets_[d] = static_cast<CellId>(kSteps[d].y * width + kSteps[d].x);
    }

    int width() const { return width_; }
    int height() const { return height_; }
    Rect bounds() const { return {0, 0, width_, height_}; }
    std::size_t size() const { return bounds().area(); }
    bool contains(Cell cell) const { return bounds().contains(cell) && cell.floor == 0; }

    /// Whether all eight neighbours' ids are in the planes. At the sides they may wrap to another row.
    bool hasIdsAround(CellId id) const {
        const auto margin = static_cast<CellId>(width_) + 1;
        return id >= margin && id + margin < size();
    }

    CellId idOf(Cell cell) const { return static_cast<CellId>(cell.y * width_ + cell.x); }

    Cell cellOf(CellId id) const {
        // Exact for every id of the largest grid, and far quicker than dividing.
        const int y = static_cast<int>((id * reciprocal_) >> 44);
        return {static_cast<int>(id) - y * width_, y};
    }

    /// The neighbour must be inside the grid.
    CellId neighbour(CellId id, unsigned direction) const { return id + offsets_[direction]; }

private:
    int width_;
    int height_;
    std::uint64_t reciprocal_;
    std::array<CellId, kDirectionCount> offsets_{}; ///< Negative ones wrap round.
};

} // namespace navlib::detail
