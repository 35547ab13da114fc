#include "search/straightener.h"

#include "graph/walk.h"

namespace navlib::detail {

void Straightener::straighten(std::vector<Waypoint>& points) {
    if (points.size() < 4)
        return;
    given_.assign(points.begin(), points.end());
    listRuns();
    points.resize(1);
    std::size_t done = 0;
    const auto copyUpTo = [&](std::size_t last) {
        if (last > done)
            appendPoint(points, given_[++done]); // It may continue a straightened run.
        points.insert(points.end(), given_.data() + done + 1, given_.data() + last + 1);
    };
    const auto repeats = [&](std::size_t i) {
        return (runs_[i] ^ runs_[i - 2]) + ((runs_[i] | runs_[i - 1]) & kUneven) == 0;
    };
    const auto isEvenRun = [&](std::size_t i) {
        return view_.graph().isUniform() || view_.graph().isEvenRun(given_[i - 1].cell, given_[i].cell);
    };
    for (std::size_t last = 3; last < given_.size(); ++last) {
        const std::size_t first = last - 3;
        if (!repeats(last) || !isEvenRun(last) || !isEvenRun(last - 1) || !isEvenRun(last - 2))
            continue;
        while (last + 1 < given_.size() && repeats(last + 1) && isEvenRun(last + 1))
            ++last;
        copyUpTo(first);
        straightenZigzag(first, last, points);
        done = last;
        last += 2;
    }
    copyUpTo(given_.size() - 1);
}

void Straightener::listRuns() {
    const Graph& graph = view_.graph();
    const auto costAt = [&](std::size_t i) { return graph.cost(graph.layout().idOf(given_[i].cell)); };
    runs_.resize(given_.size());
    for (std::size_t i = 1; i < given_.size(); ++i) {
        const auto differs = static_cast<unsigned>(!graph.isUniform() && costAt(i) != costAt(i - 1));
        runs_[i] = directionIndex(given_[i].cell - given_[i - 1].cell) |
                   (differs | static_cast<unsigned>(given_[i].link != kNoLink)) * kUneven;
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
    std::array corners = cornersBetween(view_.graph(), from, to);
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
