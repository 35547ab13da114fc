#pragma once

#include <navlib/geometry.h>

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace waypaint {

using navlib::Cell;
using navlib::Rect;

/// One value a cell, held in tiles that copies share until one of them writes. So a copy is cheap,
/// an undo step costs only the tiles that it changed, and a copy may be read on another thread.
template <class Value> class BasicPlane {
public:
    static constexpr int kTileSide = 64;

    BasicPlane() = default;
    /// All 0.
    BasicPlane(int width, int height);
    /// `values` has width x height values, row by row.
    BasicPlane(int width, int height, std::span<const Value> values);

    int width() const { return width_; }
    int height() const { return height_; }
    Rect bounds() const { return {0, 0, width_, height_}; }

    /// 0 outside the plane.
    Value at(Cell cell) const {
        const Tile* tile = bounds().contains(cell) ? tileAt(cell) : nullptr;
        return tile != nullptr ? (*tile)[offsetOf(cell)] : 0;
    }

    /// Writes outside the plane are ignored, here and below.
    void set(Cell cell, Value value);
    void fill(Rect area, Value value);

    /// `values` has `area.area()` values, row by row. Cells outside the plane read as 0.
    void read(Rect area, std::span<Value> values) const;
    std::vector<Value> read(Rect area) const;
    void write(Rect area, std::span<const Value> values);

    bool isAllZero() const;
    std::size_t countNonZero() const;

    /// The tight bounds of what differs, one for each tile that does. The planes have the same size.
    /// Tiles that they share are not read.
    std::vector<Rect> differences(const BasicPlane& other) const;

    bool operator==(const BasicPlane& other) const;

private:
    using Tile = std::array<Value, std::size_t{kTileSide} * kTileSide>;
    using Band = std::vector<std::shared_ptr<Tile>>; ///< One row of tiles. A null tile is all 0.

    static std::size_t offsetOf(Cell cell) {
        return static_cast<std::size_t>(cell.y % kTileSide) * kTileSide +
               static_cast<std::size_t>(cell.x % kTileSide);
    }
    const Tile* tileAt(Cell cell) const {
        return (*bands_[static_cast<std::size_t>(cell.y / kTileSide)])[static_cast<std::size_t>(cell.x /
                                                                                                kTileSide)]
            .get();
    }
    /// The cells from `cell` to the right edge of its tile.
    const Value* rowAt(Cell cell) const;
    Value* writableRowAt(Cell cell);

    int width_ = 0;
    int height_ = 0;
    std::vector<std::shared_ptr<Band>> bands_;
};

extern template class BasicPlane<std::uint8_t>;
extern template class BasicPlane<double>;
using Plane = BasicPlane<std::uint8_t>;
using CostPlane = BasicPlane<double>;

} // namespace waypaint
