#pragma once

#include "level/plane.h"

#include <navlib/lattice.h>

namespace waypaint {

inline Cell topLeftOf(Rect area) { return {area.x, area.y}; }
inline Rect translated(Rect area, Cell by) { return {area.x + by.x, area.y + by.y, area.width, area.height}; }

/// The cells of row `y` from `left` up to, but not including, `right`.
struct Span {
    int y = 0;
    int left = 0;
    int right = 0;

    Rect rect() const { return {left, y, right - left, 1}; }
    auto operator<=>(const Span&) const = default;
};

/// An immutable set of cells, such as a selection or a shape to paint. Like a `Rect`, it has no floor.
/// Copies share their data.
class Region {
public:
    Region() = default;
    explicit Region(Rect area);
    /// The spans may overlap, be empty and come in any order.
    explicit Region(std::vector<Span> spans);
    static Region ofCells(std::span<const Cell> cells);
    /// The cells of `area` whose byte in `mask`, row by row, is not 0.
    static Region ofMask(Rect area, std::span<const std::uint8_t> mask);

    bool empty() const { return bounds_.empty(); }
    Rect bounds() const { return bounds_; }
    std::size_t cellCount() const;
    bool contains(Cell cell) const;
    /// In reading order.
    std::vector<Cell> cells(int floor = 0) const;

    /// In reading order. No two touch within a row.
    std::span<const Span> spans() const;
    /// The spans of the rows from `top` up to `bottom`.
    std::span<const Span> rows(int top, int bottom) const;
    /// One byte for each cell of `area`: 255 inside the region, and 0 outside.
    std::vector<std::uint8_t> mask(Rect area) const;

    Region united(const Region& other) const;
    Region subtracted(const Region& other) const;
    Region intersected(const Region& other) const { return subtracted(subtracted(other)); }
    Region translated(Cell offset) const;
    /// Keeps its shape on hexagons too. `offset` is from `Lattice::offset`.
    Region translated(Cell offset, const navlib::Lattice& lattice) const;

    bool operator==(const Region& other) const;

private:
    std::shared_ptr<const std::vector<Span>> spans_;
    Rect bounds_;
};

template <class Value>
void fillPlane(BasicPlane<Value>& plane, const Region& region, Value value, int floor) {
    for (const Span& span : region.spans())
        plane.fill(span.rect(), value, floor);
}

} // namespace waypaint
