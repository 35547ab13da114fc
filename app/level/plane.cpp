#include "level/plane.h"

#include <algorithm>
#include <atomic>

namespace waypaint {
namespace {

constexpr int kSide = Plane::kTileSide;
template <class Value> constexpr std::array<Value, kSide> kZeroRow{};

/// Calls `visit(first, length)` for each part of a row of `area` that lies within one tile.
template <class Visit> void forEachRun(Rect area, const Visit& visit) {
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right();) {
            const int length = std::min(area.right() - x, kSide - x % kSide);
            visit(Cell{x, y}, static_cast<std::size_t>(length));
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

std::size_t tilesAlong(int cells) { return static_cast<std::size_t>((cells + kSide - 1) / kSide); }

} // namespace

template <class Value>
BasicPlane<Value>::BasicPlane(int width, int height)
    : width_(width), height_(height), bands_(tilesAlong(height), std::make_shared<Band>(tilesAlong(width))) {}

template <class Value>
BasicPlane<Value>::BasicPlane(int width, int height, std::span<const Value> values)
    : BasicPlane(width, height) {
    write(bounds(), values);
}

template <class Value> const Value* BasicPlane<Value>::rowAt(Cell cell) const {
    const Tile* tile = tileAt(cell);
    return tile != nullptr ? &(*tile)[offsetOf(cell)] : kZeroRow<Value>.data();
}

template <class Value> Value* BasicPlane<Value>::writableRowAt(Cell cell) {
    Band& band = unshared(bands_[static_cast<std::size_t>(cell.y / kSide)]);
    return &unshared(band[static_cast<std::size_t>(cell.x / kSide)])[offsetOf(cell)];
}

template <class Value> void BasicPlane<Value>::set(Cell cell, Value value) {
    if (bounds().contains(cell) && at(cell) != value)
        *writableRowAt(cell) = value;
}

template <class Value> void BasicPlane<Value>::fill(Rect area, Value value) {
    std::array<Value, kSide> row{};
    row.fill(value);
    forEachRun(area.intersected(bounds()), [&](Cell first, std::size_t length) {
        if (!std::equal(row.data(), row.data() + length, rowAt(first)))
            std::fill_n(writableRowAt(first), length, value);
    });
}

template <class Value> void BasicPlane<Value>::read(Rect area, std::span<Value> values) const {
    const Rect inside = area.intersected(bounds());
    if (inside != area)
        std::ranges::fill(values, Value{});
    forEachRun(inside, [&](Cell first, std::size_t length) {
        std::copy_n(rowAt(first), length, &values[placeIn(area, first)]);
    });
}

template <class Value> std::vector<Value> BasicPlane<Value>::read(Rect area) const {
    std::vector<Value> values(area.area());
    read(area, values);
    return values;
}

template <class Value> void BasicPlane<Value>::write(Rect area, std::span<const Value> values) {
    forEachRun(area.intersected(bounds()), [&](Cell first, std::size_t length) {
        const Value* source = &values[placeIn(area, first)];
        if (!std::equal(source, source + length, rowAt(first)))
            std::copy_n(source, length, writableRowAt(first));
    });
}

template <class Value> bool BasicPlane<Value>::isAllZero() const { return countNonZero() == 0; }

template <class Value> std::size_t BasicPlane<Value>::countNonZero() const {
    std::size_t count = 0;
    for (const auto& band : bands_) {
        for (const auto& tile : *band) {
            if (tile)
                count += tile->size() - static_cast<std::size_t>(std::ranges::count(*tile, Value{}));
        }
    }
    return count;
}

template <class Value> std::vector<Rect> BasicPlane<Value>::differences(const BasicPlane& other) const {
    std::vector<Rect> areas;
    for (int y = 0; y < height_; y += kSide) {
        const auto band = static_cast<std::size_t>(y / kSide);
        for (int x = 0; x < width_ && bands_[band] != other.bands_[band]; x += kSide) {
            if (tileAt({x, y}) == other.tileAt({x, y}))
                continue;
            Rect changed;
            forEachRun(Rect{x, y, kSide, kSide}.intersected(bounds()), [&](Cell first, std::size_t length) {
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
    const auto sameTile = [](const std::shared_ptr<Tile>& a, const std::shared_ptr<Tile>& b) {
        static constexpr Tile kZeroTile{};
        return a == b || (a ? *a : kZeroTile) == (b ? *b : kZeroTile);
    };
    return bounds() == other.bounds() &&
           std::ranges::equal(bands_, other.bands_, [&](const auto& a, const auto& b) {
               return a == b || std::ranges::equal(*a, *b, sameTile);
           });
}

template class BasicPlane<std::uint8_t>;
template class BasicPlane<double>;

} // namespace waypaint
