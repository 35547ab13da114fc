#include "search/target_chooser.h"

namespace navlib::detail {

bool TargetChooser::collectGoals(const PathRequest& request) {
    const Goal& goal = request.goal;
    goals_.clear();
    if (const auto* cell = std::get_if<Cell>(&goal)) {
        goals_.push_back({*cell, 0});
    } else if (const auto* cells = std::get_if<std::span<const Cell>>(&goal)) {
        const std::span<const double> costs = request.goalCosts;
        const double least = costs.empty() ? 0 : std::ranges::min(costs);
        for (int i = 0; i < std::ssize(*cells); ++i) {
            if (costs.empty() || costs[i] != kImpassable)
                goals_.push_back({(*cells)[i], i, costs.empty() ? 0 : costs[i] - least});
        }
    } else if (const auto* tag = std::get_if<Tag>(&goal)) {
        for (int i = 0; i < std::ssize(view_.world().markers); ++i) {
            if (view_.world().markers[i].tag == tag->name)
                goals_.push_back({view_.graph().embedding().toPlane(view_.world().markers[i].cell), i});
        }
    }
    const auto isOutside = [&](const Target& each) { return !view_.layout().contains(each.cell); };
    return std::erase_if(goals_, isOutside) == 0 || !goals_.empty();
}

template <class IsWanted>
bool TargetChooser::isNear(const Target& goal, const ScanArea& area, const IsWanted& isWanted) const {
    if (endRule_.radius == 0)
        return isWanted(goal.cell);
    return anyWithin(area, goal.cell, endRule_.radius, [&](Cell cell) {
        return isWanted(cell) &&
               endRule_.admits(area.graph.lattice(), area.graph.embedding(), goal.cell, cell);
    });
}

bool TargetChooser::chooseInRegion() {
    const ScanArea area = startsRegion(view_.layout().bounds());
    chosen_.clear();
    std::ranges::copy_if(goals_, std::back_inserter(chosen_), [&](const Target& goal) {
        return isNear(goal, area, [this](Cell cell) { return sharesRegion(cell); });
    });
    if (!chosen_.empty())
        targets_.assign(view_.graph(), chosen_, endRule_, heuristic_);
    return !chosen_.empty();
}

PathStatus TargetChooser::begin(const PathRequest& request, Heuristic heuristic,
                                const std::vector<bool>& openDoors) {
    allowPartial_ = request.allowPartial;
    heuristic_ = heuristic;
    endRule_ = {request.radius, request.minRadius, request.inSight ? &sight_ : nullptr};
    if (request.inSight || request.allowBlockedStart)
        sight_.bind(view_.world(), openDoors);
    pocket_.clear();
    followed_ = 0;
    if (!collectGoals(request))
        return PathStatus::OutOfBounds;
    if (const PathStatus status = starts_.assign(view_, request, sight_); status != PathStatus::Found)
        return status;
    if (const auto* predicate = std::get_if<CellPredicate>(&request.goal)) {
        targets_.assign(*predicate);
        return PathStatus::Found;
    }
    if (const auto* zone = std::get_if<InZone>(&request.goal)) {
        // Otherwise the best end may lie anywhere in the zone.
        if (request.radius == 0 && !request.goalHeading && !request.allowPartial)
            zones_.addWaysIn(view_.graph(), *zone, starts_.cells(), goals_);
        if (chooseInRegion())
            return PathStatus::Found;
        goals_.clear();
        zones_.addAll(view_.graph(), *zone, goals_);
    }
    if (chooseInRegion())
        return PathStatus::Found;

    const Rect bounds = view_.layout().bounds();
    const auto isOpen = [&](const Target& goal) {
        return isNear(goal, {view_.graph(), bounds}, [this](Cell cell) { return view_.fits(cell); });
    };
    const bool blocked = !goals_.empty() && std::ranges::none_of(goals_, isOpen);
    return chooseNear(blocked ? PathStatus::GoalBlocked : PathStatus::Unreachable, bounds,
                      [this](Cell cell) { return sharesRegion(cell); });
}

template <class IsReachable>
PathStatus TargetChooser::chooseNear(PathStatus failure, Rect bounds, const IsReachable& isReachable) {
    if (!allowPartial_ || goals_.empty())
        return failure;
    const Embedding& embedding = view_.graph().embedding();
    const ScanArea area = startsRegion(bounds);
    const Cell start = starts_.cells().front();
    std::uint64_t nearest = std::numeric_limits<std::uint64_t>::max();
    const auto scanFloor = [&](const Target& goal, int floor) {
        const Cell centre = embedding.onFloor(goal.cell, floor);
        if (floor == embedding.floorOf(start) && chosen_.empty())
            nearest = std::min(nearest, area.squaredDistance(start, centre));
        scanOutward(area.onFloor(floor), centre, nearest, [&](Cell cell, std::uint64_t distance) {
            if (!isReachable(cell))
                return;
            if (distance < nearest)
                chosen_.clear();
            nearest = distance;
            chosen_.push_back({cell, goal.index});
        });
    };
    // A cell on a goal's own floor is nearer than any on the next floor, and so on.
    chosen_.clear();
    for (int apart = 0; apart < embedding.floorCount() && chosen_.empty(); ++apart) {
        for (const Target& goal : goals_) {
            scanFloor(goal, embedding.floorOf(goal.cell) - apart);
            if (apart > 0)
                scanFloor(goal, embedding.floorOf(goal.cell) + apart);
        }
    }
    targets_.assign(view_.graph(), chosen_, {}, heuristic_);
    return PathStatus::Partial;
}

bool TargetChooser::fillPocket(Way way, std::size_t mostCells) {
    for (; followed_ < pocket_.ids().size(); ++followed_) {
        if (pocket_.ids().size() > mostCells ||
            (way == Way::Backward && starts_.cells().size() == 1 && isKnownToConnect()))
            return false;
        view_.forEachEdge(pocket_.ids()[followed_], way,
                          [this](CellId next, double /*cost*/) { pocket_.add(next); });
    }
    return true;
}

// The pocket keeps its cells from one call to the next, since the cells nearest to it may lie in another.
std::optional<PathStatus> TargetChooser::avoidPocket(std::size_t mostCells) {
    const Layout& layout = view_.layout();
    const auto overflows = [&](Cell cell) {
        if (sharesRegion(cell))
            pocket_.add(layout.idOf(cell));
        return pocket_.ids().size() > mostCells;
    };
    const bool tooMany = std::ranges::any_of(targets_.all(), [&](const Target& target) {
        return anyWithin(startsRegion(layout.bounds()), target.cell, targets_.radius(), overflows);
    });
    if (targets_.isPredicate() || tooMany || !fillPocket(Way::Backward, mostCells) || isKnownToConnect())
        return std::nullopt;
    return chooseNear(PathStatus::Unreachable, layout.bounds(),
                      [&](Cell cell) { return sharesRegion(cell) && !pocket_.contains(layout.idOf(cell)); });
}

// Regions ignore direction and blocked cells. The spent search knows what is truly reachable.
PathStatus TargetChooser::afterFailure(const GridSearch& search) {
    const Layout& layout = view_.layout();
    // If it is the start that is shut in, there is no need to look anywhere else.
    Rect bounds = layout.bounds();
    pocket_.clear();
    followed_ = 0;
    for (const Cell start : starts_.cells())
        pocket_.add(layout.idOf(start));
    constexpr std::size_t kSmallPocket = 1024;
    if (allowPartial_ && fillPocket(Way::Forward, kSmallPocket)) {
        bounds = {};
        for (const CellId id : pocket_.ids())
            bounds = bounds.united(Rect::of(layout.cellOf(id)));
    }
    return chooseNear(PathStatus::Unreachable, bounds,
                      [&](Cell cell) { return search.hasReached(layout.idOf(cell)); });
}

} // namespace navlib::detail
