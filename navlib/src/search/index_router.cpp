#include "search/index_router.h"

namespace navlib::detail {

bool IndexRouter::aim(const Index& index, Cell start, const Targets& targets) {
    // Past this many, one A* search is likely to be quicker than a look-up for each.
    constexpr double kMostEnds = 1024;
    if (targets.isPredicate() ||
        static_cast<double>(targets.all().size()) * (1 + 8 * targets.radius()) > kMostEnds)
        return false;
    index_ = &index;
    targets_ = &targets;
    start_ = start;
    ends_.clear();
    for (const Target& target : targets.all()) {
        if (targets.radius() == 0)
            ends_.push_back(target.cell);
        else
            addRim(target.cell);
    }
    // Near ends first: their costs let the index skip most of the work for the others.
    std::ranges::sort(ends_, {},
                      [&](Cell cell) { return std::pair(squaredDistance(cell, start), spotOf(cell)); });
    return true;
}

// A path enters a radius at its rim, or by a link.
void IndexRouter::addRim(Cell centre) {
    const double radius = targets_->radius();
    const std::uint64_t outer = squaredRadius(radius);
    const double inner = std::max(0.0, radius - 1.5);
    const Rect square = Rect::of(centre).grown(static_cast<int>(std::ceil(radius)));
    forEachCell(square.intersected(view_.layout().bounds()), [&](Cell cell) {
        const std::uint64_t distance = squaredDistance(cell, centre);
        const bool isWayIn = static_cast<double>(distance) >= inner * inner ||
                             view_.graph().hasLinks(view_.layout().idOf(cell));
        if (distance <= outer && isWayIn && view_.fits(cell))
            ends_.push_back(cell);
    });
}

bool IndexRouter::findPath(std::vector<Waypoint>& points) {
    points.assign(1, {start_});
    if (targets_->contains(start_))
        return true;
    const bool onCheapestGround =
        view_.graph().cost(view_.layout().idOf(start_)) <= index_->leastCostPerLength();
    const auto nearest =
        std::ranges::min_element(ends_, {}, [&](Cell end) { return index_->leastCost(start_, end); });
    if (nearest != ends_.end() && onCheapestGround && straightener_.appendEvenWay(points, *nearest))
        return true;
    // The cells of a rim share nearly all of their parts, so one descent to them beats a look-up for each.
    constexpr std::size_t kFewEnds = 8;
    const bool descends =
        targets_->radius() > 0 && ends_.size() > kFewEnds && index_->kind() == IndexKind::Full;
    if (descends)
        goalCosts_.begin(*index_, {&start_, 1}, Way::Backward);
    double best = kImpassable;
    const Cell* bestEnd = nullptr;
    const Cell* lastAsked = nullptr;
    for (const Cell& end : ends_) {
        if (index_->leastCost(start_, end) >= best)
            continue;
        lastAsked = descends ? nullptr : &end;
        const double cost =
            descends ? goalCosts_.at(view_.layout().idOf(end)) : search_.find(*index_, start_, end, best);
        if (cost < best) {
            best = cost;
            bestEnd = &end;
        }
    }
    if (bestEnd == nullptr)
        return false;
    if (bestEnd != lastAsked)
        search_.find(*index_, start_, *bestEnd);
    search_.trace(*index_, points);
    return true;
}

GoalCosts* IndexRouter::guide() {
    if (index_->kind() != IndexKind::Full)
        return nullptr;
    goalCosts_.begin(*index_, ends_);
    return &goalCosts_;
}

} // namespace navlib::detail
