#include "search/straightener.h"

#include "search/walk.h"

namespace navlib::detail {

void Straightener::straighten(std::vector<Waypoint>& points) {
    if (points.size() < 4)
        return;
    const Graph& graph = view_.graph();
    given_.assign(points.begin(), points.end());
    points.resize(1);
    const auto directionInto = [&](std::size_t i) {
        return directionIndex(given_[i].cell - given_[i - 1].cell);
    };

    for (std::size_t first = 0; first + 1 < given_.size();) {
        const auto continues = [&](std::size_t i) {
            return i < given_.size() && given_[i].link == kNoLink &&
                   (i < first + 3 || directionInto(i) == directionInto(i - 2)) &&
                   (graph.isUniform() || graph.isEvenRun(given_[i - 1].cell, given_[i].cell));
        };
        std::size_t last = first;
        while (continues(last + 1))
            ++last;
        if (last < first + 3) {
            appendPoint(points, given_[++first]);
            continue;
        }
        straightenZigzag(first, last, points);
        first = last;
    }
}

void Straightener::straightenZigzag(std::size_t first, std::size_t last,
                                    std::vector<Waypoint>& points) const {
    if (last == first + 1)
        return appendPoint(points, given_[last]);
    if (appendEvenWay(points, given_[last].cell))
        return;
    const std::size_t middle = (first + last) / 2;
    straightenZigzag(first, middle, points);
    straightenZigzag(middle, last, points);
}

bool Straightener::appendEvenWay(std::vector<Waypoint>& points, Cell to) const {
    const Cell from = points.back().cell;
    std::array corners = cornersBetween(view_.graph().moveRule(), from, to);
    // Going on in the direction of the run before saves a turn.
    if (points.size() > 1 && corners[1] != from &&
        directionOf(corners[1] - from) == directionOf(from - points[points.size() - 2].cell))
        std::swap(corners[0], corners[1]);

    for (const Cell corner : corners) {
        if (!isEven(from, corner) || !isEven(corner, to))
            continue;
        for (const Cell cell : {corner, to}) {
            if (cell != points.back().cell)
                appendPoint(points, {cell});
        }
        return true;
    }
    return false;
}

bool Straightener::isEven(Cell from, Cell to) const {
    return view_.graph().isEvenRun(from, to) && (!view_.blocksAny() || from == to || canRun(view_, from, to));
}

} // namespace navlib::detail
