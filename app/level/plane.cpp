#include "level/plane.h"

#include <navlib/world_limits.h>

#include <algorithm>
#include <atomic>

namespace waypaint {
namespace {

constexpr int kSide = Plane::kTileSide;
template <class Value> constexpr std::array<Value, kSide> kZeroRow{};

/// Calls `visit(first, length)` for each part of a row of `area` that lies within one tile.
template <class Visit> void forEachRun(Rect area, int floor, const Visit& visit) {
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right();) {
            const int length = std::min(area.right() - x, kSide - x % kSide);
            visit(Cell{x, y, floor}, static_cast<std::size_t>(length));
            x += length;
        }
    }
}

std::size_t placeIn(Rect area, Cell cell) {
    return static_cast<std::size_t>(cell.y - area.y) * static_cast<std::size_t>(area.width) +
           static_cast<std::size_t>(cell.x - area.x);
}

template <class T> T& unshared(std::shared_ptr<T>& pointer) {
    if (!pointer)
        pointer = std::make_shared<T>();
    else if (pointer.use_count() > 1)
        pointer = std::make_shared<T>(*pointer);
    // Orders the caller's writes after the reads of a thread that has just dropped its copy.
    std::atomic_thread_fence(std::memory_order_acquire);
    return *pointer;
}

bool isFloor(int index) { return index >= 0 && index < navlib::kMaxFloors; }

std::size_t tilesAlong(int cells) { return static_cast<std::size_t>((cells + kSide - 1) / kSide); }

} // namespace

template <class Value>
BasicPlane<Value>::BasicPlane(int width, int height) : width_(width), height_(height) {}

template <class Value>
BasicPlane<Value>::BasicPlane(int width, int height, std::span<const Value> values)
    : BasicPlane(width, height) {
    const std::size_t cells = bounds().area();
    for (int floor = 0; !values.empty(); ++floor, values = values.subspan(cells))
        write(bounds(), values, floor);
}

template <class Value> BasicPlane<Value> BasicPlane<Value>::floor(int index) const {
    BasicPlane plane(width_, height_);
    if (const std::size_t first = tileRowOf({0, 0, index}); isFloor(index) && first < tileRows_.size())
        plane.tileRows_.assign(tileRows_.data() + first, tileRows_.data() + first + tileRowsPerFloor());
    return plane;
}

template <class Value> void BasicPlane<Value>::setFloor(int index, const BasicPlane& plane) {
    tileRows_.resize(std::max(tileRows_.size(), tileRowOf({0, 0, index + 1})));
    for (std::size_t tileRow = 0; tileRow < tileRowsPerFloor(); ++tileRow)
        tileRows_[tileRowOf({0, 0, index}) + tileRow] =
            tileRow < plane.tileRows_.size() ? plane.tileRows_[tileRow] : nullptr;
}

template <class Value> const Value* BasicPlane<Value>::rowAt(Cell cell) const {
    const Tile* tile = tileAt(cell);
    return tile != nullptr ? &(*tile)[offsetOf(cell)] : kZeroRow<Value>.data();
}

template <class Value> Value* BasicPlane<Value>::writableRowAt(Cell cell) {
    tileRows_.resize(std::max(tileRows_.size(), tileRowOf({0, 0, cell.floor + 1})));
    TileRow& tileRow = unshared(tileRows_[tileRowOf(cell)]);
    tileRow.resize(tilesAlong(width_));
    return &unshared(tileRow[static_cast<std::size_t>(cell.x / kSide)])[offsetOf(cell)];
}

template <class Value> void BasicPlane<Value>::set(Cell cell, Value value) {
    if (bounds().contains(cell) && isFloor(cell.floor) && at(cell) != value)
        *writableRowAt(cell) = value;
}

template <class Value> void BasicPlane<Value>::fill(Rect area, Value value, int floor) {
    std::array<Value, kSide> row{};
    row.fill(value);
    forEachRun(area.intersected(bounds()), floor, [&](Cell first, std::size_t length) {
        if (!std::equal(row.data(), row.data() + length, rowAt(first)))
            std::fill_n(writableRowAt(first), length, value);
    });
}

template <class Value> void BasicPlane<Value>::read(Rect area, std::span<Value> values, int floor) const {
    const Rect inside = area.intersected(bounds());
    if (inside != area)
        std::ranges::fill(values, Value{});
    forEachRun(inside, floor, [&](Cell first, std::size_t length) {
        std::copy_n(rowAt(first), length, &values[placeIn(area, first)]);
    });
}

template <class Value> std::vector<Value> BasicPlane<Value>::read(Rect area, int floor) const {
    std::vector<Value> values(area.area());
    read(area, values, floor);
    return values;
}

template <class Value> void BasicPlane<Value>::write(Rect area, std::span<const Value> values, int floor) {
    forEachRun(area.intersected(bounds()), floor, [&](Cell first, std::size_t length) {
        const Value* source = &values[placeIn(area, first)];
        if (!std::equal(source, source + length, rowAt(first)))
            std::copy_n(source, length, writableRowAt(first));
    });
}

template <class Value> bool BasicPlane<Value>::isAllZero() const { return countNonZero() == 0; }

template <class Value> std::size_t BasicPlane<Value>::countNonZero() const {
    std::size_t count = 0;
    for (const auto& tileRow : tileRows_) {
        if (!tileRow)
            continue;
        for (const auto& tile : *tileRow) {
            if (tile)
                count += tile->size() - static_cast<std::size_t>(std::ranges::count(*tile, Value{}));
        }
    }
    return count;
}

template <class Value>
std::vector<Rect> BasicPlane<Value>::differences(const BasicPlane& other, int floor) const {
    std::vector<Rect> areas;
    for (int y = 0; y < height_; y += kSide) {
        const std::size_t tileRow = tileRowOf({0, y, floor});
        for (int x = 0; x < width_ && tileRowAt(tileRow) != other.tileRowAt(tileRow); x += kSide) {
            if (tileAt({x, y, floor}) == other.tileAt({x, y, floor}))
                continue;
            Rect changed;
            forEachRun(Rect{x, y, kSide, kSide}.intersected(bounds()), floor,
                       [&](Cell first, std::size_t length) {
                           const Value* ours = rowAt(first);
                           const Value* theirs = other.rowAt(first);
                           if (std::equal(ours, ours + length, theirs))
                               return;
                           // Only what lies beyond the bounds so far can widen them.
                           const Rect known = changed.empty() ? Rect{x + kSide, 0, -kSide, 0} : changed;
                           int left = 0;
                           int right = static_cast<int>(length);
                           while (x + left < known.x && ours[left] == theirs[left])
                               ++left;
                           while (x + right > known.right() && ours[right - 1] == theirs[right - 1])
                               --right;
                           changed = changed.united({first.x + left, first.y, right - left, 1});
                       });
            if (!changed.empty())
                areas.push_back(changed);
        }
    }
    return areas;
}

template <class Value> bool BasicPlane<Value>::operator==(const BasicPlane& other) const {
    if (bounds() != other.bounds())
        return false;
    const auto tileOf = [](const TileRow* tileRow, std::size_t index) -> const Tile& {
        static constexpr Tile kZeroTile{};
        return tileRow != nullptr && (*tileRow)[index] ? *(*tileRow)[index] : kZeroTile;
    };
    for (std::size_t tileRow = 0; tileRow < std::max(tileRows_.size(), other.tileRows_.size()); ++tileRow) {
        for (std::size_t tile = 0;
             tile < tilesAlong(width_) && tileRowAt(tileRow) != other.tileRowAt(tileRow); ++tile) {
            const Tile& ours = tileOf(tileRowAt(tileRow), tile);
            const Tile& theirs = tileOf(other.tileRowAt(tileRow), tile);
            if (&ours != &theirs && ours != theirs)
                return false;
        }
    }
    return true;
}

template class BasicPlane<std::uint8_t>;
template class BasicPlane<double>;

} // namespace waypaint
