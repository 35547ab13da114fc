#include "search/range.h"

#include "graph/walk.h"

#include <ranges>

namespace navlib::detail {
namespace {

/// SplitMix64. The standard distributions differ from one library to the next.
class SeededNumbers {
public:
    explicit SeededNumbers(std::uint64_t seed) : state_(seed) {}

    std::uint64_t below(std::uint64_t count) {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return (bits ^ bits >> 31) % count;
    }

private:
    std::uint64_t state_;
};

} // namespace

std::span<const Cell> RangeFinder::obstacles(const Embedding& embedding, const RangeRequest& request) {
    if (request.allies.empty())
        return request.blocked;
    const Layout& layout = embedding.layout();
    allies_.clear();
    for (const Cell ally : request.allies) {
        if (const Cell cell = embedding.toPlane(ally); layout.contains(cell))
            allies_.add(layout.idOf(cell));
    }
    obstacles_.clear();
    for (const Cell unit : request.blocked) {
        if (const Cell cell = embedding.toPlane(unit);
            layout.contains(cell) && !allies_.contains(layout.idOf(cell)))
            obstacles_.push_back(unit);
    }
    return obstacles_;
}

void RangeFinder::find(const RangeRequest& request, std::span<const Cell> allies,
                       std::vector<ReachedCell>& cells) {
    const Embedding& embedding = view_.graph().embedding();
    const Cell start = embedding.toPlane(request.start);
    heading_ = embedding.toPlane(request.startHeading);
    stops_.bind(view_.graph());
    stops_.block(allies, {&start, 1});
    visits_.clear();
    cells.clear();
    if (!view_.fits(start))
        return;
    expandFrom(search_, start, heading_, [&] {
        const Cell cell = search_.lastCell();
        const double cost = search_.cost();
        if (cost > inclusive(request.budget))
            return false;
        const bool isListed = search_.isFirstVisit() && (!stops_.blocksAny() || stops_.fits(cell));
        visits_.push_back({cell, search_.lastArrival(), isListed ? cost : kUnreachable});
        if (isListed)
            cells.push_back({embedding.toGrid(cell), cost});
        return true;
    });
}

PathStatus RangeFinder::trace(Cell cell, Path& path) {
    path.points.clear();
    path = {.points = std::move(path.points), .startHeading = heading_};
    const std::ranges::reverse_view lastFirst(visits_);
    auto visit = std::ranges::find_if(
        lastFirst, [&](const Visit& each) { return each.cell == cell && each.cost != kUnreachable; });
    if (visit == lastFirst.end())
        return path.status;
    path.cost = visit->cost;
    path.goal = 0;
    way_.clear();
    for (std::uint32_t state = visit->arrival.state; state != kNoNode; ++visit) {
        if (visit->arrival.state == state) {
            way_.push_back({visit->cell, visit->arrival.link});
            state = visit->arrival.parent;
        }
    }
    for (; !way_.empty(); way_.pop_back())
        appendPoint(path.points, way_.back());
    return path.status = PathStatus::Found;
}

Cell pickReachable(const GraphView& view, GridSearch& search, PathFinder& finder, Cell start,
                   std::uint64_t seed, double maxCost) {
    SeededNumbers numbers(seed);
    // Guesses find a cell of a large region at once, and a small one is quick to flood.
    constexpr int kGuesses = 256;
    for (int i = 0; i < kGuesses && maxCost == kUnreachable; ++i) {
        const Cell guess = view.layout().cellOf(static_cast<CellId>(numbers.below(view.layout().size())));
        if (view.graph().mayReach(start, guess) && finder.isReachable(start, guess))
            return guess;
    }
    Cell chosen = start;
    std::uint64_t count = 0;
    floodFrom(search, start, std::nullopt, [&](Cell cell, double cost) {
        if (cost > inclusive(maxCost))
            return false;
        chosen = numbers.below(++count) == 0 ? cell : chosen;
        return true;
    });
    return chosen;
}

} // namespace navlib::detail
