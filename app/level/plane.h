#pragma once

#include <navlib/geometry.h>

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace waypaint {

using navlib::Cell;
using navlib::Edge;
using navlib::Rect;

/// One value a cell, held in tiles that copies share until one of them writes. So a copy is cheap,
/// an undo step costs only the tiles that it changed, and a copy may be read on another thread.
///
/// A plane has every floor that a level may have. Those that were never written are 0 and cost nothing.
template <class Value> class BasicPlane {
public:
    static constexpr int kTileSide = 64;

    BasicPlane() = default;
    /// All 0.
    BasicPlane(int width, int height);
    /// `values` has width x height values, row by row, for each of its floors.
    BasicPlane(int width, int height, std::span<const Value> values);

    /// One floor as floor 0 of a plane, and the way back. The tiles stay shared.
    BasicPlane floor(int index) const;
    void setFloor(int index, const BasicPlane& plane);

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
    void fill(Rect area, Value value, int floor = 0);

    /// `values` has `area.area()` values, row by row. Cells outside the plane read as 0.
    void read(Rect area, std::span<Value> values, int floor = 0) const;
    std::vector<Value> read(Rect area, int floor = 0) const;
    void write(Rect area, std::span<const Value> values, int floor = 0);

    /// On all floors.
    bool isAllZero() const;
    std::size_t countNonZero() const;

    /// The tight bounds of what differs, one for each tile that does. The planes have the same size.
    /// Tiles that they share are not read.
    std::vector<Rect> differences(const BasicPlane& other, int floor = 0) const;

    bool operator==(const BasicPlane& other) const;

private:
    using Tile = std::array<Value, std::size_t{kTileSide} * kTileSide>;
    using TileRow = std::vector<std::shared_ptr<Tile>>; ///< A null tile is all 0.

    static std::size_t offsetOf(Cell cell) {
        return static_cast<std::size_t>(cell.y % kTileSide) * kTileSide +
               static_cast<std::size_t>(cell.x % kTileSide);
    }
    std::size_t tileRowsPerFloor() const {
        return static_cast<std::size_t>((height_ + kTileSide - 1) / kTileSide);
    }
    std::size_t tileRowOf(Cell cell) const {
        return static_cast<std::size_t>(cell.floor) * tileRowsPerFloor() +
               static_cast<std::size_t>(cell.y / kTileSide);
    }
    const TileRow* tileRowAt(std::size_t index) const {
        return index < tileRows_.size() ? tileRows_[index].get() : nullptr;
    }
    const Tile* tileAt(Cell cell) const {
        const TileRow* tileRow = tileRowAt(tileRowOf(cell));
        return tileRow != nullptr ? (*tileRow)[static_cast<std::size_t>(cell.x / kTileSide)].get() : nullptr;
    }
    /// The cells from `cell` to the right edge of its tile.
    const Value* rowAt(Cell cell) const;
    Value* writableRowAt(Cell cell);

    int width_ = 0;
    int height_ = 0;
    std::vector<std::shared_ptr<TileRow>>
        tileRows_; ///< Floor after floor. One that is null or missing is all 0.
};

extern template class BasicPlane<std::uint8_t>;
extern template class BasicPlane<double>;
using Plane = BasicPlane<std::uint8_t>;
using CostPlane = BasicPlane<double>;

} // namespace waypaint
