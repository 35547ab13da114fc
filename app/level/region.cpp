#include "level/region.h"

namespace waypaint {
namespace {

std::vector<Span> spansOf(Rect area) {
    std::vector<Span> spans;
    for (int y = area.y; y < area.bottom(); ++y)
        spans.push_back({y, area.x, area.right()});
    return spans;
}

} // namespace

Region::Region(Rect area) : Region(spansOf(area)) {}

Region::Region(std::vector<Span> spans) {
    if (!std::ranges::is_sorted(spans))
        std::ranges::sort(spans);
    std::vector<Span> merged;
    for (const Span& span : spans) {
        if (span.left >= span.right)
            continue;
        if (!merged.empty() && merged.back().y == span.y && merged.back().right >= span.left)
            merged.back().right = std::max(merged.back().right, span.right);
        else
            merged.push_back(span);
        bounds_ = bounds_.united(span.rect());
    }
    spans_ = std::make_shared<const std::vector<Span>>(std::move(merged));
}

Region Region::ofCells(std::span<const Cell> cells) {
    std::vector<Span> spans;
    for (const Cell cell : cells)
        spans.push_back({cell.y, cell.x, cell.x + 1});
    return Region(std::move(spans));
}

Region Region::ofMask(Rect area, std::span<const std::uint8_t> mask) {
    std::vector<Span> spans;
    for (int y = 0; y < area.height; ++y) {
        const std::uint8_t* row = mask.data() + std::ptrdiff_t{y} * area.width;
        const std::uint8_t* end = row + area.width;
        for (const std::uint8_t* next = row; next != end;) {
            const std::uint8_t* first = std::find_if(next, end, [](std::uint8_t v) { return v != 0; });
            next = std::find(first, end, 0);
            spans.push_back(
                {area.y + y, area.x + static_cast<int>(first - row), area.x + static_cast<int>(next - row)});
        }
    }
    return Region(std::move(spans));
}

std::size_t Region::cellCount() const {
    std::size_t count = 0;
    for (const Span& span : spans())
        count += span.rect().area();
    return count;
}

bool Region::contains(Cell cell) const {
    const std::span<const Span> row = rows(cell.y, cell.y + 1);
    const auto found = std::ranges::upper_bound(row, cell.x, {}, &Span::right);
    return found != row.end() && found->left <= cell.x;
}

std::vector<Cell> Region::cells(int floor) const {
    std::vector<Cell> all;
    all.reserve(cellCount());
    for (const Span& span : spans()) {
        for (int x = span.left; x < span.right; ++x)
            all.push_back({x, span.y, floor});
    }
    return all;
}

std::span<const Span> Region::spans() const {
    return spans_ ? std::span<const Span>(*spans_) : std::span<const Span>();
}

std::span<const Span> Region::rows(int top, int bottom) const {
    const std::span<const Span> all = spans();
    return {std::ranges::lower_bound(all, top, {}, &Span::y),
            std::ranges::lower_bound(all, std::max(top, bottom), {}, &Span::y)};
}

std::vector<std::uint8_t> Region::mask(Rect area) const {
    std::vector<std::uint8_t> bytes(area.area());
    for (const Span& span : rows(area.y, area.bottom())) {
        if (const Rect part = span.rect().intersected(area); !part.empty())
            std::fill_n(bytes.data() + std::ptrdiff_t{part.y - area.y} * area.width + (part.x - area.x),
                        part.width, 255);
    }
    return bytes;
}

Region Region::united(const Region& other) const {
    std::vector<Span> both;
    std::ranges::merge(spans(), other.spans(), std::back_inserter(both));
    return Region(std::move(both));
}

Region Region::subtracted(const Region& other) const {
    const std::span<const Span> holes = other.rows(bounds_.y, bounds_.bottom());
    auto hole = holes.begin();
    std::vector<Span> rest;
    for (Span span : spans()) {
        while (hole != holes.end() && std::pair(hole->y, hole->right) <= std::pair(span.y, span.left))
            ++hole;
        for (auto cut = hole; cut != holes.end() && cut->y == span.y && cut->left < span.right; ++cut) {
            rest.push_back({span.y, span.left, cut->left});
            span.left = cut->right;
        }
        rest.push_back(span);
    }
    return Region(std::move(rest));
}

Region Region::translated(Cell offset) const {
    std::vector<Span> moved;
    for (const Span& span : spans())
        moved.push_back({span.y + offset.y, span.left + offset.x, span.right + offset.x});
    return Region(std::move(moved));
}

Region Region::translated(Cell offset, const navlib::Lattice& lattice) const {
    if (!lattice.isHex())
        return translated(offset);
    std::vector<Span> moved;
    for (const Span& span : spans()) {
        // A row of pointy hexagons stays a row.
        const int run = navlib::isFlat(lattice.shape()) && offset.x % 2 != 0 ? 1 : span.right - span.left;
        for (int x = span.left; x < span.right; x += run) {
            const Cell first = lattice.moved({x, span.y}, offset);
            moved.push_back({first.y, first.x, first.x + run});
        }
    }
    return Region(std::move(moved));
}

bool Region::operator==(const Region& other) const {
    return spans_ == other.spans_ || std::ranges::equal(spans(), other.spans());
}

} // namespace waypaint
