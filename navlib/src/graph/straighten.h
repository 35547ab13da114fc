#pragma once

#include "graph/even_ground.h"

namespace navlib::detail {

/// Takes needless turns out of a path, in place, as its points are added one by one. Two runs over even
/// ground cost the same in either order. So where a third goes the way of the first, swapping two of them
/// saves a turn.
class TurnRemover {
public:
    /// The points from `first` to `last` have no needless turn. Added points overwrite those after `last`.
    TurnRemover(Waypoint* first, Waypoint* last, const EvenGround& ground)
        : first_(first), last_(last), ground_(ground) {}

    /// False if that changed a point before it.
    HWY_INLINE bool add(const Waypoint& point) {
        const int heading = headingOf(last_->cell, point);
        if (last_ > first_ && heading == headingOf(last_[-1].cell, *last_) && heading != kByLink) {
            *last_ = point;
            return false;
        }
        if (last_ > first_ + 1 && heading == headingOf(last_[-2].cell, last_[-1]) && heading != kByLink &&
            last_->link == kNoLink && swapRuns(point))
            return false;
        *++last_ = point;
        return true;
    }

    /// Adds points that have no needless turn among themselves.
    void addStraightened(const Waypoint* next, const Waypoint* end) {
        for (int untouched = 0; next != end && untouched < 2; ++next)
            untouched = add(*next) ? untouched + 1 : 0;
        last_ = std::copy(next, end, last_ + 1) - 1;
    }

    Waypoint* end() const { return last_ + 1; }

private:
    static constexpr int kByLink = 9;

    static int headingOf(const Cell& from, const Waypoint& to) {
        const auto sign = [](int v) { return static_cast<int>(v > 0) - static_cast<int>(v < 0); };
        return to.link != kNoLink ? kByLink : 3 * sign(to.cell.y - from.y) + sign(to.cell.x - from.x);
    }

    /// Of the last two runs and the one to `point`, it swaps the later two or else the earlier two.
    bool swapRuns(const Waypoint& point) {
        const Cell before = last_[-2].cell;
        const Cell from = last_[-1].cell;
        const Cell to = last_->cell;
        const Cell after = point.cell;
        if (!ground_.holdsRun(from, to))
            return false;
        Cell corner = from + (after - to);
        if (!ground_.contains(corner) || !ground_.holdsRun(from, corner) ||
            !ground_.holdsRun(corner, after) || !ground_.holdsRun(to, after)) {
            corner = before + (to - from);
            if (!ground_.contains(corner) || !ground_.holdsRun(corner, to) ||
                !ground_.holdsRun(before, corner) || !ground_.holdsRun(before, from))
                return false;
        }
        last_ -= 2;
        add({corner});
        add({after});
        return true;
    }

    Waypoint* first_;
    Waypoint* last_;
    EvenGround ground_;
};

/// Takes needless turns out of the points from `first` on.
inline void straighten(std::vector<Waypoint>& points, std::size_t first, const EvenGround& ground) {
    TurnRemover remover(&points[first], &points[first], ground);
    for (const Waypoint& point : std::span(points).subspan(first + 1))
        remover.add(point);
    points.resize(static_cast<std::size_t>(remover.end() - points.data()));
}

} // namespace navlib::detail
