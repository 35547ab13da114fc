#include "level/motion.h"

#include <cmath>

namespace waypaint {
namespace {

/// `offset` is as from `Lattice::offset`.
Cell turnedOffset(Cell offset, std::optional<Turn> turn, navlib::Shape shape) {
    if (!turn)
        return offset;
    const int x = offset.x;
    const int y = offset.y;
    const bool hex = shape != navlib::Shape::Square;
    // The axes of hexagons are 60 degrees apart, so one of them leans.
    const int lean = navlib::isPointy(shape) ? y : 0;
    const int slope = navlib::isFlat(shape) ? x : 0;
    switch (*turn) {
    case Turn::FlipHorizontal:
        return {-x - lean, y + slope};
    case Turn::FlipVertical:
        return {x + lean, -y - slope};
    case Turn::RotateRight:
        return {-y, hex ? x + y : x};
    case Turn::RotateLeft:
        break;
    }
    return {hex ? x + y : y, -x};
}

/// The least change of column and row that brings `area` inside `bounds`, if it fits.
Cell pushInside(Rect area, Rect bounds) {
    return {std::max(bounds.x - area.x, std::min(bounds.right() - area.right(), 0)),
            std::max(bounds.y - area.y, std::min(bounds.bottom() - area.bottom(), 0))};
}

} // namespace

navlib::Shape shapeFrom(navlib::Shape shape, Cell corner) {
    using enum navlib::Shape;
    if (navlib::isPointy(shape) && corner.y % 2 != 0)
        return shape == PointyOdd ? PointyEven : PointyOdd;
    if (navlib::isFlat(shape) && corner.x % 2 != 0)
        return shape == FlatOdd ? FlatEven : FlatOdd;
    return shape;
}

Cell Motion::operator()(Cell cell) const {
    return to.moved(target, turnedOffset(from.offset(anchor, cell), turn, from.shape()));
}

navlib::Direction Motion::operator()(navlib::Direction direction) const {
    const Cell step = turnedOffset(navlib::stepOf(from.toAxial(direction)), turn, from.shape());
    return to.fromAxial(navlib::directionOf(step));
}

Edge Motion::operator()(Edge edge) const { return to.stored({(*this)(edge.cell), (*this)(edge.side)}); }

bool Motion::keepsRows() const { return !turn && (*this)(Cell{}).y == (*this)(Cell{1, 0}).y; }

Rect Motion::boundsOf(const Region& region) const {
    Rect bounds;
    for (const Span& span : region.spans()) {
        // A row of flat hexagons zigzags, so its second cell may reach further than its first.
        const int inner = std::min(span.right - span.left - 1, 1);
        for (const int x : {span.left, span.left + inner, span.right - 1 - inner, span.right - 1})
            bounds = bounds.united(Rect::of((*this)(Cell{x, span.y})));
    }
    return bounds;
}

Region Motion::operator()(const Region& region) const {
    if (keepsRows()) {
        std::vector<Span> spans;
        for (const Span& span : region.spans()) {
            const Cell first = (*this)(Cell{span.left, span.y});
            spans.push_back({first.y, first.x, first.x + span.right - span.left});
        }
        return Region(std::move(spans));
    }
    const Rect bounds = boundsOf(region);
    const navlib::Grid places{bounds.width, bounds.height};
    std::vector<std::uint8_t> mask(bounds.area());
    for (const Span& span : region.spans()) {
        for (int x = span.left; x < span.right; ++x) {
            const Cell cell = (*this)(Cell{x, span.y});
            mask[places.indexOf({cell.x - bounds.x, cell.y - bounds.y})] = 1;
        }
    }
    return Region::ofMask(bounds, mask);
}

Motion turnInPlace(const navlib::Lattice& lattice, const Region& region, Turn turn) {
    Motion motion{.from = lattice, .to = lattice, .turn = turn};
    if (!lattice.isHex()) {
        const Rect before = region.bounds();
        const Rect after = motion.boundsOf(region);
        motion.target = {before.x + (before.width - after.width) / 2 - after.x,
                         before.y + (before.height - after.height) / 2 - after.y};
        return motion;
    }
    // The bounds of hexagons depend on the line that they start in, so their mean stands for their middle.
    navlib::Point sum;
    for (const Span& span : region.spans()) {
        for (int x = span.left; x < span.right; ++x) {
            const Cell back = lattice.offset(motion(Cell{x, span.y}), {x, span.y});
            sum = {sum.x + back.x, sum.y + back.y};
        }
    }
    // Halves go to the even number, so that a second flip undoes the first.
    const auto mean = [count = static_cast<double>(region.cellCount())](double total) {
        return static_cast<int>(std::nearbyint(total / count));
    };
    motion.target = lattice.moved({}, {mean(sum.x), mean(sum.y)});
    return motion;
}

std::optional<Motion> keptInside(const Motion& motion, const Region& region, Rect bounds) {
    // Hexagons that fill the level's breadth fit on every other line only.
    for (const int lines : {0, -1, 1}) {
        Motion tried = motion;
        const auto push = [&](Cell by) {
            tried.target = tried.to.moved(tried.target, tried.to.offset({}, by));
        };
        const Cell aside = navlib::isFlat(motion.to.shape()) ? Cell{lines, 0} : Cell{0, lines};
        push(pushInside(tried.boundsOf(region), bounds) + aside);
        push(pushInside(tried.boundsOf(region), bounds));
        if (bounds.united(tried.boundsOf(region)) == bounds)
            return tried;
    }
    return std::nullopt;
}

} // namespace waypaint
