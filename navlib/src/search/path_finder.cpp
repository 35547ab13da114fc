#include "search/path_finder.h"

#include "data/validate.h"
#include "graph/straighten.h"
#include "navlib/field.h"
#include "search/flood.h"
#include "search/query_doors.h"
#include "search/translator.h"
#include "search/tuning.h"

namespace navlib::detail {
namespace {

Result<> checkGoal(const SharedWorld& world, const PathRequest& request) {
    if (const auto* tag = std::get_if<Tag>(&request.goal);
        tag != nullptr &&
        std::ranges::find(world.markers.items(), tag->name, &Marker::tag) == world.markers.end())
        return Error{ErrorCode::UnknownName, "no marker has the tag '" + std::string(tag->name) + "'"};
    if (const auto* zone = std::get_if<InZone>(&request.goal)) {
        NAVLIB_TRY(checkZone(world, *zone));
    }
    if (const auto* predicate = std::get_if<CellPredicate>(&request.goal);
        predicate != nullptr && (!*predicate || request.radius > 0))
        return invalid("a predicate goal needs a function, and takes no radius");
    const auto* cells = std::get_if<std::span<const Cell>>(&request.goal);
    if (!request.goalCosts.empty() && (cells == nullptr || cells->size() != request.goalCosts.size()))
        return invalid("goal costs need a list of goals, with one cost for each");
    for (const double cost : request.goalCosts) {
        NAVLIB_TRY(checkWeight(cost == kImpassable ? 0 : cost, "a goal's cost"));
    }
    return {};
}

} // namespace

Result<> PathFinder::check(const SharedWorld& world, const PathRequest& request) {
    if (std::isnan(request.radius) || request.radius < 0)
        return invalid("the radius must be 0 or more");
    NAVLIB_TRY(checkHeading(world.grid, request.startHeading));
    NAVLIB_TRY(checkHeading(world.grid, request.goalHeading));
    if (std::isnan(request.minRadius) || request.minRadius < 0 || request.minRadius > request.radius)
        return invalid("the least radius must be from 0 to the radius");
    if (std::isnan(request.maxCost) || request.maxCost < 0)
        return invalid("the greatest cost must be 0 or more");
    NAVLIB_TRY(checkDoorStates(world, request.doors));
    if (request.engine > Engine::AStar || request.heuristic > Heuristic::Zero ||
        request.strategy.kind > Strategy::Kind::Random)
        return invalid("the engine, strategy or heuristic is unknown");
    if (const double weight = request.strategy.weight; std::isnan(weight) || weight < 1 || weight > kMaxCost)
        return invalid("the strategy's weight must be from 1 to 1000000");
    return checkGoal(world, request);
}

void PathFinder::begin(const PathRequest& request, const std::vector<bool>& openDoors) {
    request_ = optionsOf(request);
    expansions_ = 0;
    follow(chooser_.begin(request, heuristic(), openDoors));
    if (stage_ == Stage::Targeted) {
        request_.starts = chooser_.starts().cells();
        request_.start = request_.starts.front();
    }
}

void PathFinder::follow(PathStatus status) {
    status_ = status;
    stage_ = status == PathStatus::Found || status == PathStatus::Partial ? Stage::Targeted : Stage::Settled;
    if (status == PathStatus::Partial)
        request_.goalHeading.reset();
}

Heuristic PathFinder::heuristic() const {
    return request_.heuristic.value_or(defaultHeuristic(view_.graph().moveRule()));
}

PathStatus PathFinder::resume(std::uint64_t budget, Path& path) {
    path.points.clear();
    path = {.points = std::move(path.points)};
    while (stage_ != Stage::Settled) {
        if (stage_ != Stage::Searching) {
            const IndexRouter::Answer answer = askRouter(budget, path);
            if (answer == IndexRouter::Answer::Unfinished)
                return pause(path);
            if (answerOrStartSearch(answer, path))
                break;
        }
        path.usedIndex = guide_ != nullptr;
        const std::uint64_t before = expanded();
        const SearchStatus outcome = search(std::min(budget, patience_ - expansions_), path);
        budget -= expanded() - before;
        expansions_ += expanded() - before;
        if (outcome == SearchStatus::Found) {
            finish(path);
            break;
        }
        if (outcome != SearchStatus::OutOfBudget && gaveUp()) {
            follow(PathStatus::TooFar);
        } else if (outcome != SearchStatus::OutOfBudget && way_ == Way::Backward && request_.allowPartial) {
            startSearch(Way::Forward);
        } else if (outcome != SearchStatus::OutOfBudget) {
            follow(chooser_.afterFailure(search_));
        } else if (expansions_ == patience_) {
            losePatience();
        } else {
            return pause(path);
        }
    }
    path.expansions = expansions_;
    return path.status = status_;
}

PathStatus PathFinder::pause(Path& path) const {
    path.points.clear();
    path.expansions = expansions_;
    return path.status = PathStatus::InProgress;
}

bool PathFinder::isPlainSearch() const {
    return request_.strategy == Strategy() && !request_.heuristic && request_.listener == nullptr;
}

IndexRouter::Answer PathFinder::askRouter(std::uint64_t& budget, Path& path) {
    using Answer = IndexRouter::Answer;
    Answer answer = Answer::Unfinished;
    if (std::exchange(stage_, Stage::Routing) == Stage::Targeted) {
        routed_ = (baked_->index || baked_->isOpenGround) && request_.engine == Engine::Auto &&
                  isPlainSearch() && router_.begin(*baked_, request_.starts, chooser_.targets());
        // The index would choose among goals with costs of their own without regard to the greatest cost.
        const bool mayAnswer = routed_ && (!chooser_.targets().hasCosts() || request_.maxCost == kImpassable);
        answer = mayAnswer ? router_.findPath(path.points) : Answer::Unknown;
    }
    const std::uint64_t before = budget;
    while (answer == Answer::Unfinished && budget > 0)
        answer = router_.resume(budget, path.points);
    expansions_ += before - budget;
    path.usedIndex = answer == Answer::Unfinished;
    return answer;
}

bool PathFinder::answerOrStartSearch(IndexRouter::Answer answer, Path& path) {
    using Answer = IndexRouter::Answer;
    const bool turnsCost = view_.graph().turnCost() > 0;
    const bool hasCosts = chooser_.targets().hasCosts();
    const bool hasTwoEnds = routed_ && router_.ends().size() == 1 && request_.starts.size() == 1;
    if (answer == Answer::Path && (!turnsCost || (hasTwoEnds && request_.radius == 0 &&
                                                  takeFewestTurns(view_, request_, path.points)))) {
        finish(path, turnsCost ? std::nullopt : router_.tracedCost());
        path.usedIndex = baked_->index != nullptr;
        return true;
    }
    path.points.clear();
    if (answer == Answer::NoPath && !request_.allowPartial) {
        follow(PathStatus::Unreachable);
        return path.usedIndex = true;
    }
    routed_ = routed_ && answer != Answer::NoPath;
    // A search is slow until it has passed what is in the way, so it starts from the end that is nearer to
    // that. On open ground that is not known, and each end gets a try.
    const bool mayGoBackward =
        routed_ && hasTwoEnds && !turnsCost && !hasCosts && !chooser_.targets().isNarrowed();
    const auto [head, tail] = router_.clearEnds();
    startSearch(mayGoBackward && (head > tail || !baked_->index) ? Way::Backward : Way::Forward,
                answer == Answer::Path);
    return false;
}

void PathFinder::startSearch(Way way, bool isReachable) {
    constexpr std::uint64_t kPatience = 256;
    stage_ = Stage::Searching;
    way_ = way;
    guide_ = routed_ ? router_.guide(way) : nullptr;
    const auto [head, tail] = router_.clearEnds();
    const bool mayRejoin = guide_ != nullptr && view_.graph().turnCost() == 0 && router_.ends().size() == 1 &&
                           !chooser_.targets().hasCosts();
    rejoinBelow_ = !mayRejoin ? 0 : way == Way::Forward ? tail : head;
    // A partial path needs all the cells that can be reached, and that search passes over some.
    usesTurnSearch_ = guide_ != nullptr && view_.graph().turnCost() > 0 && !chooser_.targets().hasCosts() &&
                      (isReachable || !request_.allowPartial);
    if (way == Way::Forward) {
        // A search that somebody watches or chose runs its course.
        patience_ = view_.blocksAny() && isPlainSearch() ? expansions_ + kPatience : kNoBudget;
        if (usesTurnSearch_)
            return turnSearch_.begin(request_, chooser_.targets(), *guide_);
        return search_.begin(request_, chooser_.targets(), guide_);
    }
    const Cell end = router_.ends()[0];
    const Target start{request_.start, 0};
    startAsTarget_.assign(view_.graph(), {&start, 1}, {}, heuristic(), way);
    patience_ = expansions_ + kPatience + 8 * static_cast<std::uint64_t>(stepCount(end - request_.start));
    search_.begin(
        {.start = end, .goal = end, .allowPartial = request_.allowPartial, .maxCost = request_.maxCost},
        startAsTarget_, guide_, GridSearch::Turns::Ignore, way);
}

SearchStatus PathFinder::search(std::uint64_t budget, Path& path) {
    if (usesTurnSearch_) {
        const SearchStatus outcome = turnSearch_.run(budget);
        if (outcome == SearchStatus::Found)
            turnSearch_.trace(path.points);
        return outcome;
    }
    SearchStatus outcome = SearchStatus::OutOfBudget;
    for (; rejoinBelow_ > 0 && budget > 0 && outcome == SearchStatus::OutOfBudget; --budget) {
        outcome = search_.run(1);
        if (outcome != SearchStatus::OutOfBudget || !rejoins())
            continue;
        if (way_ == Way::Backward)
            path.points = rest_;
        search_.trace(path.points);
        if (way_ == Way::Forward) {
            for (const Waypoint point : std::span(rest_).subspan(1))
                appendPoint(path.points, point);
        }
        return SearchStatus::Found;
    }
    if (outcome == SearchStatus::OutOfBudget)
        outcome = search_.run(budget);
    if (outcome == SearchStatus::Found)
        search_.trace(path.points);
    return outcome;
}

// No open cell promises less than the one just expanded. So if its promise can be kept, that path is the
// cheapest.
bool PathFinder::rejoins() {
    const Cell cell = search_.lastCell();
    const double promise = guide_->at(view_.layout().idOf(cell));
    if (promise > rejoinBelow_)
        return false;
    if (router_.findRest(cell, way_, promise * (1 + kIndexTie), rest_))
        return true;
    const auto [head, tail] = router_.clearEnds();
    rejoinBelow_ = std::min(way_ == Way::Forward ? tail : head, promise * 0.99);
    return false;
}

void PathFinder::losePatience() {
    if (way_ == Way::Backward)
        return startSearch(Way::Forward);
    // Looking for a pocket takes about as long as the search has so far.
    constexpr std::size_t kCellsPerExpansion = 8;
    const auto mostCells = static_cast<std::size_t>(kCellsPerExpansion * expanded());
    patience_ += expanded();
    while (const auto status = stage_ == Stage::Settled ? std::nullopt : chooser_.avoidPocket(mostCells))
        follow(*status);
    if (chooser_.isKnownToConnect())
        patience_ = kNoBudget;
}

void PathFinder::finish(Path& path, std::optional<double> cost) {
    const Graph& graph = view_.graph();
    path.startHeading = request_.startHeading;
    path.goalHeading = request_.goalHeading;
    if (!cost && isPlainSearch() && graph.turnCost() == 0)
        straighten(path.points, 0, EvenGround(view_));
    path.cost = cost ? *cost : pathCost(view_, path);
    if (path.cost > inclusive(request_.maxCost)) {
        path.points.clear();
        path = {.points = std::move(path.points), .usedIndex = path.usedIndex};
        return follow(PathStatus::TooFar);
    }
    path.start = chooser_.starts().indexOf(path.points.front().cell);
    path.goal =
        chooser_.targets().isPredicate() ? -1 : chooser_.targets().find(path.points.back().cell)->index;
    const bool guided = request_.strategy.kind != Strategy::Kind::Dijkstra;
    path.optimal = request_.strategy.isOptimal() &&
                   !(guided && graph.lattice().canOverestimate(heuristic(), graph.moveRule()));
    if (request_.smooth) {
        smoother_.smooth(path);
        path.cost = pathCost(view_, path);
    }
}

double PathFinder::findCost(Cell start, Cell goal) {
    if (!view_.graph().mayReach(start, goal))
        return kUnreachable;
    if (baked_->currentIndex() != nullptr && view_.graph().turnCost() == 0)
        return router_.findCost(*baked_->index, start, goal);
    begin({.start = start, .goal = goal});
    return resume(kNoBudget, scratch_) == PathStatus::Found ? scratch_.cost : kUnreachable;
}

bool PathFinder::isReachable(Cell start, Cell goal) {
    if (!view_.graph().mayReach(start, goal) ||
        (view_.graph().links().empty() && view_.world().exits.empty()))
        return view_.graph().mayReach(start, goal);
    if (baked_->currentIndex() != nullptr)
        return router_.findCost(*baked_->index, start, goal) != kUnreachable;
    if (baked_->index)
        return findCost(start, goal) != kUnreachable;
    const PathRequest request{.start = start, .goal = goal, .strategy = Strategy::greedy()};
    chooser_.begin(request, Heuristic::Euclidean);
    search_.begin(request, chooser_.targets(), nullptr, GridSearch::Turns::Ignore);
    return search_.run(kNoBudget) == SearchStatus::Found;
}

} // namespace navlib::detail
