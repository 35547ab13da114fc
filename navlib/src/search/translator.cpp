#include "search/translator.h"

namespace navlib::detail {

const PathRequest& Translator::translated(const PathRequest& request) {
    listener_ = request.listener;
    request_ = optionsOf(request);
    request_.start = toPlane(request.start);
    request_.starts = toPlane(request.starts, starts_);
    request_.goalCosts = request.goalCosts;
    request_.startHeading = embedding_.toPlane(request.startHeading);
    request_.goalHeading = embedding_.toPlane(request.goalHeading);
    request_.listener = listener_ != nullptr ? static_cast<SearchListener*>(this) : nullptr;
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
