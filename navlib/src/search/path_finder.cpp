#include "search/path_finder.h"

#include "data/validate.h"
#include "graph/walk.h"
#include "navlib/field.h"
#include "search/nearest.h"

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
    NAVLIB_TRY(checkCells(world_.grid, request.blocked, "the blocked cell"));
    if (request.engine > Engine::AStar || request.heuristic > Heuristic::Zero ||
        request.strategy.kind > Strategy::Kind::Random)
        return invalid("the engine, strategy or heuristic is unknown");
    if (const double weight = request.strategy.weight; std::isnan(weight) || weight < 1 || weight > kMaxCost)
        return invalid("the strategy's weight must be from 1 to 1000000");
    if (const auto* tag = std::get_if<Tag>(&request.goal)) {
        if (std::ranges::find(world_.markers, tag->name, &Marker::tag) == world_.markers.end())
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
    collectGoals(request.goal);
    expansions_ = 0;
    aim(request.goal);
}

void PathFinder::collectGoals(const Goal& goal) {
    goals_.clear();
    if (const auto* cell = std::get_if<Cell>(&goal)) {
        goals_.push_back({*cell, 0});
    } else if (const auto* cells = std::get_if<std::span<const Cell>>(&goal)) {
        for (const Cell each : *cells)
            goals_.push_back({each, static_cast<int>(goals_.size())});
    } else if (const auto* tag = std::get_if<Tag>(&goal)) {
        for (int i = 0; i < std::ssize(world_.markers); ++i) {
            if (world_.markers[i].tag == tag->name)
                goals_.push_back({world_.markers[i].cell, i});
        }
    }
}

void PathFinder::settle(PathStatus status) {
    stage_ = Stage::Settled;
    status_ = status;
}

bool PathFinder::sharesRegion(Cell cell) const {
    return view_.fits(cell) && baked_.mayReach(request_.start, cell);
}

Heuristic PathFinder::heuristic() const {
    return request_.heuristic.value_or(defaultHeuristic(baked_.graph.moveRule()));
}

void PathFinder::aim(const Goal& given) {
    const Rect bounds = view_.layout().bounds();
    const auto isOutside = [&](const Target& goal) { return !bounds.contains(goal.cell); };
    if (!bounds.contains(request_.start) || std::ranges::any_of(goals_, isOutside))
        return settle(PathStatus::OutOfBounds);
    if (!view_.fits(request_.start))
        return settle(PathStatus::StartBlocked);

    stage_ = Stage::Aimed;
    status_ = PathStatus::Found;
    if (const auto* predicate = std::get_if<CellPredicate>(&given))
        return targets_.assign(*predicate);

    const auto isNear = [&](const Target& goal, const auto& isWanted) {
        return request_.radius == 0 ? isWanted(goal.cell)
                                    : anyWithin(bounds, goal.cell, request_.radius, isWanted);
    };
    const auto inRegion = [this](Cell cell) { return sharesRegion(cell); };
    chosen_.clear();
    std::ranges::copy_if(goals_, std::back_inserter(chosen_),
                         [&](const Target& goal) { return isNear(goal, inRegion); });
    if (!chosen_.empty())
        return targets_.assign(baked_.graph, chosen_, request_.radius, heuristic());

    const auto isOpen = [&](const Target& goal) {
        return isNear(goal, [this](Cell cell) { return view_.fits(cell); });
    };
    const bool blocked = !goals_.empty() && std::ranges::none_of(goals_, isOpen);
    aimNear(blocked ? PathStatus::GoalBlocked : PathStatus::Unreachable, inRegion);
}

template <class IsReachable> void PathFinder::aimNear(PathStatus failure, const IsReachable& isReachable) {
    if (!request_.allowPartial || goals_.empty())
        return settle(failure);
    std::uint64_t nearest = squaredDistance(request_.start, goals_[0].cell);
    chosen_.clear();
    for (const Target& goal : goals_) {
        scanOutward(view_.layout().bounds(), goal.cell, nearest, [&](Cell cell, std::uint64_t distance) {
            if (!isReachable(cell))
                return;
            if (distance < nearest)
                chosen_.clear();
            nearest = distance;
            chosen_.push_back({cell, goal.index});
        });
    }
    request_.goalHeading.reset();
    targets_.assign(baked_.graph, chosen_, 0, heuristic());
    stage_ = Stage::Aimed;
    status_ = PathStatus::Partial;
}

PathStatus PathFinder::resume(std::uint64_t budget, Path& path) {
    clearPath(path, PathStatus::InProgress);
    while (stage_ != Stage::Settled) {
        if (stage_ == Stage::Aimed && answerOrStartSearch(path))
            break;
        path.usedIndex = guidedBy_.has_value();
        const std::uint64_t before = search_.expansions();
        const SearchStatus outcome = search_.run(budget);
        budget -= search_.expansions() - before;
        expansions_ += search_.expansions() - before;
        path.expansions = expansions_;
        if (outcome == SearchStatus::OutOfBudget)
            return PathStatus::InProgress;
        if (outcome == SearchStatus::Found) {
            search_.trace(path.points);
            finish(path);
            break;
        }
        // Regions ignore direction and blocked cells. The spent search knows what is truly reachable.
        aimNear(PathStatus::Unreachable,
                [this](Cell cell) { return search_.hasReached(view_.layout().idOf(cell)); });
    }
    return path.status = status_;
}

bool PathFinder::isPlainSearch() const {
    return request_.strategy == Strategy() && !request_.heuristic && request_.listener == nullptr;
}

bool PathFinder::answerOrStartSearch(Path& path) {
    GoalCosts* guide = nullptr;
    if (baked_.index && request_.engine == Engine::Auto && isPlainSearch() &&
        router_.aim(*baked_.index, request_.start, targets_)) {
        const bool found = router_.findPath(path.points);
        // The index knows nothing of blocked cells, but its path is still the best if it avoids them.
        if (found && baked_.graph.turnCost() == 0 && (!view_.blocksAny() || isWalkable(view_, path.points))) {
            finish(path);
            return path.usedIndex = true;
        }
        path.points.clear();
        if (!found && !request_.allowPartial) {
            settle(PathStatus::Unreachable);
            return path.usedIndex = true;
        }
        guide = found ? router_.guide() : nullptr;
    }
    guidedBy_ = guide != nullptr ? std::optional(baked_.indexSerial) : std::nullopt;
    search_.begin(request_, targets_, guide);
    stage_ = Stage::Searching;
    return false;
}

void PathFinder::finish(Path& path) {
    const Graph& graph = baked_.graph;
    if (isPlainSearch() && graph.turnCost() == 0)
        straightener_.straighten(path.points);
    path.goal = targets_.isPredicate() ? -1 : targets_.find(path.points.back().cell)->index;
    path.startHeading = request_.startHeading;
    path.goalHeading = request_.goalHeading;
    const bool guided = request_.strategy.kind != Strategy::Kind::Dijkstra;
    path.optimal = request_.strategy.isOptimal() &&
                   !(guided && canOverestimate(heuristic(), graph.moveRule(), graph.metric()));
    if (request_.smooth)
        smoother_.smooth(path);
    path.cost = pathCost(world_, view_, path);
}

double PathFinder::findCost(Cell start, Cell goal) {
    if (!baked_.mayReach(start, goal))
        return kUnreachable;
    if (baked_.index && baked_.graph.turnCost() == 0)
        return router_.findCost(*baked_.index, start, goal);
    begin({.start = start, .goal = goal});
    return resume(kNoBudget, scratch_) == PathStatus::Found ? scratch_.cost : kUnreachable;
}

bool PathFinder::isReachable(Cell start, Cell goal) {
    if (!baked_.mayReach(start, goal) || (baked_.graph.links().empty() && world_.exits.empty()))
        return baked_.mayReach(start, goal);
    if (baked_.index)
        return router_.findCost(*baked_.index, start, goal) != kUnreachable;
    targets_.assign(baked_.graph, std::array{Target{goal, 0}}, 0, Heuristic::Euclidean);
    search_.begin({.start = start, .goal = goal, .strategy = Strategy::greedy()}, targets_, nullptr,
                  GridSearch::Turns::Ignore);
    return search_.run(kNoBudget) == SearchStatus::Found;
}

} // namespace navlib::detail
