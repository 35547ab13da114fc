#include "search/path_finder.h"

#include "data/validate.h"
#include "graph/walk.h"
#include "navlib/field.h"

namespace navlib::detail {

PathStatus clearPath(Path& path, PathStatus status) {
    path.points.clear();
    path = {.status = status, .points = std::move(path.points)};
    return status;
}

Result<> PathFinder::check(const PathRequest& request) const {
    if (std::isnan(request.radius) || request.radius < 0)
        return invalid("the radius must be 0 or more");
    NAVLIB_TRY(checkHeading(request.startHeading));
    NAVLIB_TRY(checkHeading(request.goalHeading));
    NAVLIB_TRY(checkCells(view_.world().grid, request.blocked, "the blocked cell"));
    if (request.engine > Engine::AStar || request.heuristic > Heuristic::Zero ||
        request.strategy.kind > Strategy::Kind::Random)
        return invalid("the engine, strategy or heuristic is unknown");
    if (const double weight = request.strategy.weight; std::isnan(weight) || weight < 1 || weight > kMaxCost)
        return invalid("the strategy's weight must be from 1 to 1000000");
    if (const auto* tag = std::get_if<Tag>(&request.goal)) {
        if (std::ranges::find(view_.world().markers.items(), tag->name, &Marker::tag) ==
            view_.world().markers.end())
            return Error{ErrorCode::UnknownName, "no marker has the tag '" + std::string(tag->name) + "'"};
    }
    if (const auto* predicate = std::get_if<CellPredicate>(&request.goal);
        predicate != nullptr && (!*predicate || request.radius > 0))
        return invalid("a predicate goal needs a function, and takes no radius");
    return {};
}

void PathFinder::begin(const PathRequest& request) {
    // Copying a predicate could allocate.
    request_ = {.start = request.start,
                .goal = request.start,
                .radius = request.radius,
                .startHeading = request.startHeading,
                .goalHeading = request.goalHeading,
                .allowPartial = request.allowPartial,
                .smooth = request.smooth,
                .engine = request.engine,
                .strategy = request.strategy,
                .heuristic = request.heuristic,
                .listener = request.listener};
    view_.block(request.blocked, request.start);
    expansions_ = 0;
    // Most searches end before the look would pay. One that somebody watches or chose runs its course.
    constexpr std::uint64_t kPatience = 2000;
    patience_ = view_.blocksAny() && isPlainSearch() ? kPatience : kNoBudget;
    follow(aim_.begin(request, heuristic()));
}

void PathFinder::follow(PathStatus status) {
    status_ = status;
    stage_ = status == PathStatus::Found || status == PathStatus::Partial ? Stage::Aimed : Stage::Settled;
    if (status == PathStatus::Partial)
        request_.goalHeading.reset();
}

Heuristic PathFinder::heuristic() const {
    return request_.heuristic.value_or(defaultHeuristic(baked_.graph.moveRule()));
}

void PathFinder::avoidPockets() {
    patience_ = kNoBudget;
    while (const auto status = stage_ == Stage::Settled ? std::nullopt : aim_.avoidPocket())
        follow(*status);
}

PathStatus PathFinder::resume(std::uint64_t budget, Path& path) {
    clearPath(path, PathStatus::InProgress);
    while (stage_ != Stage::Settled) {
        if (stage_ == Stage::Aimed && answerOrStartSearch(path))
            break;
        path.usedIndex = guidedBy_.has_value();
        const std::uint64_t before = search_.expansions();
        const SearchStatus outcome = search_.run(std::min(budget, patience_ - expansions_));
        budget -= search_.expansions() - before;
        expansions_ += search_.expansions() - before;
        if (outcome == SearchStatus::Found) {
            search_.trace(path.points);
            finish(path);
            break;
        }
        if (outcome != SearchStatus::OutOfBudget) {
            patience_ = kNoBudget;
            follow(aim_.afterFailure(search_));
        } else if (expansions_ == patience_) {
            avoidPockets();
        } else {
            path.expansions = expansions_;
            return PathStatus::InProgress;
        }
    }
    path.expansions = expansions_;
    return path.status = status_;
}

bool PathFinder::isPlainSearch() const {
    return request_.strategy == Strategy() && !request_.heuristic && request_.listener == nullptr;
}

bool PathFinder::answerOrStartSearch(Path& path) {
    GoalCosts* guide = nullptr;
    if (baked_.index && request_.engine == Engine::Auto && isPlainSearch() &&
        router_.aim(*baked_.index, request_.start, aim_.targets())) {
        const bool found = router_.findPath(path.points);
        // The index knows nothing of blocked cells, but its path is still the best if it avoids them.
        if (found && baked_.graph.turnCost() == 0 && (!view_.blocksAny() || isWalkable(view_, path.points))) {
            finish(path);
            return path.usedIndex = true;
        }
        path.points.clear();
        if (!found && !request_.allowPartial) {
            follow(PathStatus::Unreachable);
            return path.usedIndex = true;
        }
        guide = found ? router_.guide() : nullptr;
    }
    guidedBy_ = guide != nullptr ? std::optional(baked_.indexSerial) : std::nullopt;
    search_.begin(request_, aim_.targets(), guide);
    stage_ = Stage::Searching;
    return false;
}

void PathFinder::finish(Path& path) {
    const Graph& graph = baked_.graph;
    if (isPlainSearch() && graph.turnCost() == 0)
        straightener_.straighten(path.points);
    path.goal = aim_.targets().isPredicate() ? -1 : aim_.targets().find(path.points.back().cell)->index;
    path.startHeading = request_.startHeading;
    path.goalHeading = request_.goalHeading;
    const bool guided = request_.strategy.kind != Strategy::Kind::Dijkstra;
    path.optimal = request_.strategy.isOptimal() &&
                   !(guided && canOverestimate(heuristic(), graph.moveRule(), graph.metric()));
    if (request_.smooth)
        smoother_.smooth(path);
    path.cost = pathCost(view_, path);
}

double PathFinder::findCost(Cell start, Cell goal) {
    if (!baked_.graph.mayReach(start, goal))
        return kUnreachable;
    if (baked_.index && baked_.graph.turnCost() == 0)
        return router_.findCost(*baked_.index, start, goal);
    begin({.start = start, .goal = goal});
    return resume(kNoBudget, scratch_) == PathStatus::Found ? scratch_.cost : kUnreachable;
}

bool PathFinder::isReachable(Cell start, Cell goal) {
    if (!baked_.graph.mayReach(start, goal) || (baked_.graph.links().empty() && view_.world().exits.empty()))
        return baked_.graph.mayReach(start, goal);
    if (baked_.index)
        return router_.findCost(*baked_.index, start, goal) != kUnreachable;
    const PathRequest request{.start = start, .goal = goal, .strategy = Strategy::greedy()};
    aim_.begin(request, Heuristic::Euclidean);
    search_.begin(request, aim_.targets(), nullptr, GridSearch::Turns::Ignore);
    return search_.run(kNoBudget) == SearchStatus::Found;
}

} // namespace navlib::detail
