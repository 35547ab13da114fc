#pragma once

#include "graph/walk.h"

namespace navlib::detail {

/// Takes needless turns out of a path, in place, as its points are added one by one. Two runs over even
/// ground cost the same in either order. So where a third goes the way of the first, swapping two of them
/// saves a turn. `isEven(from, to)` tells whether a run is open, and over cells of one cost.
template <class IsEven> class TurnRemover {
public:
    /// The points from `first` to `last` have no needless turn. Added points overwrite those after `last`.
    TurnRemover(Waypoint* first, Waypoint* last, const IsEven& isEven)
        : first_(first), last_(last), isEven_(isEven) {}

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
    void addStraight(const Waypoint* next, const Waypoint* end) {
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
        if (!isEven_(from, to))
            return false;
        Cell corner = from + (after - to);
        if (!isEven_(from, corner) || !isEven_(corner, after) || !isEven_(to, after)) {
            corner = before + (to - from);
            if (!isEven_(corner, to) || !isEven_(before, corner) || !isEven_(before, from))
                return false;
        }
        last_ -= 2;
        add({corner});
        add({after});
        return true;
    }

    Waypoint* first_;
    Waypoint* last_;
    const IsEven& isEven_;
};

/// Whether a run is open in the view, and over cells of one cost. True if it has no length.
struct IsEvenRun {
    const GraphView& view;

    bool operator()(const Cell& from, const Cell& to) const {
        return view.graph().isEvenRun(from, to) &&
               (!view.blocksAny() || from == to || canRun(view, from, to));
    }
};

/// Takes needless turns out of the points from `first` on.
template <class IsEven>
void straighten(std::vector<Waypoint>& points, std::size_t first, const IsEven& isEven) {
    TurnRemover remover(&points[first], &points[first], isEven);
    for (const Waypoint& point : std::span(points).subspan(first + 1))
        remover.add(point);
    points.resize(static_cast<std::size_t>(remover.end() - points.data()));
}

/// Appends a way of at most two runs from the last point to `to`, if one is open and all of its cells cost
/// the same.
template <class IsEven>
bool appendEvenWay(const Graph& graph, std::vector<Waypoint>& points, const Cell& to, const IsEven& isEven) {
    const Cell from = points.back().cell;
    for (const Cell& corner : cornersBetween(graph, from, to)) {
        if (!isEven(from, corner) || !isEven(corner, to))
            continue;
        if (corner != from && corner != to)
            points.push_back({corner});
        if (to != from)
            points.push_back({to});
        return true;
    }
    return false;
}

} // namespace navlib::detail
