#include "search/translator.h"

namespace navlib::detail {

const PathRequest& Translator::translated(const PathRequest& request) {
    // Each member is named, since copying a predicate could allocate.
    listener_ = request.listener;
    request_ = {.start = toPlane(request.start),
                .goal = Cell{},
                .radius = request.radius,
                .startHeading = embedding_.toPlane(request.startHeading),
                .goalHeading = embedding_.toPlane(request.goalHeading),
                .allowPartial = request.allowPartial,
                .smooth = request.smooth,
                .blocked = othersToPlane(request.blocked),
                .engine = request.engine,
                .strategy = request.strategy,
                .heuristic = request.heuristic,
                .listener = listener_ != nullptr ? static_cast<SearchListener*>(this) : nullptr};
    if (const auto* cell = std::get_if<Cell>(&request.goal))
        request_.goal = toPlane(*cell);
    else if (const auto* cells = std::get_if<std::span<const Cell>>(&request.goal))
        request_.goal = goalsToPlane(*cells);
    else if (const auto* isGoal = std::get_if<CellPredicate>(&request.goal))
        request_.goal =
            CellPredicate([this, isGoal](Cell each) { return (*isGoal)(embedding_.toGrid(each)); });
    else
        request_.goal = request.goal;
    return request_;
}

void Translator::translateBack(Path& path) const {
    for (Waypoint& point : path.points)
        point.cell = embedding_.toGrid(point.cell);
    path.startHeading = embedding_.toGrid(path.startHeading);
    path.goalHeading = embedding_.toGrid(path.goalHeading);
    path.shape = embedding_.shape();
}

std::span<const Cell> Translator::toPlane(std::span<const Cell> cells, std::vector<Cell>& copies) const {
    if (embedding_.isIdentity())
        return cells;
    copies.resize(cells.size());
    std::ranges::transform(cells, copies.begin(), [&](Cell cell) { return embedding_.toPlane(cell); });
    return copies;
}

} // namespace navlib::detail
