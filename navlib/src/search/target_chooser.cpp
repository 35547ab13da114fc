#include "search/target_chooser.h"

namespace navlib::detail {

void TargetChooser::collectGoals(const Goal& goal) {
    goals_.clear();
    if (const auto* cell = std::get_if<Cell>(&goal)) {
        goals_.push_back({*cell, 0});
    } else if (const auto* cells = std::get_if<std::span<const Cell>>(&goal)) {
        for (const Cell each : *cells)
            goals_.push_back({each, static_cast<int>(goals_.size())});
    } else if (const auto* tag = std::get_if<Tag>(&goal)) {
        for (int i = 0; i < std::ssize(view_.world().markers); ++i) {
            if (view_.world().markers[i].tag == tag->name)
                goals_.push_back({view_.graph().embedding().toPlane(view_.world().markers[i].cell), i});
        }
    }
}

PathStatus TargetChooser::begin(const PathRequest& request, Heuristic heuristic) {
    start_ = request.start;
    allowPartial_ = request.allowPartial;
    heuristic_ = heuristic;
    pocket_.clear();
    followed_ = 0;
    collectGoals(request.goal);

    const Rect bounds = view_.layout().bounds();
    const auto isOutside = [&](const Target& goal) { return !view_.layout().contains(goal.cell); };
    if (!view_.layout().contains(start_) || std::ranges::any_of(goals_, isOutside))
        return PathStatus::OutOfBounds;
    if (!view_.fits(start_))
        return PathStatus::StartBlocked;
    if (const auto* predicate = std::get_if<CellPredicate>(&request.goal)) {
        targets_.assign(*predicate);
        return PathStatus::Found;
    }

    const auto isNear = [&](const Target& goal, const ScanArea& area, const auto& isWanted) {
        return request.radius == 0 ? isWanted(goal.cell)
                                   : anyWithin(area, goal.cell, request.radius, isWanted);
    };
    const auto inRegion = [this](Cell cell) { return sharesRegion(cell); };
    chosen_.clear();
    std::ranges::copy_if(goals_, std::back_inserter(chosen_),
                         [&](const Target& goal) { return isNear(goal, startsRegion(bounds), inRegion); });
    if (!chosen_.empty()) {
        targets_.assign(view_.graph(), chosen_, request.radius, heuristic_);
        return PathStatus::Found;
    }

    const auto isOpen = [&](const Target& goal) {
        return isNear(goal, {view_.graph(), bounds}, [this](Cell cell) { return view_.fits(cell); });
    };
    const bool blocked = !goals_.empty() && std::ranges::none_of(goals_, isOpen);
    return chooseNear(blocked ? PathStatus::GoalBlocked : PathStatus::Unreachable, bounds, inRegion);
}

template <class IsReachable>
PathStatus TargetChooser::chooseNear(PathStatus failure, Rect bounds, const IsReachable& isReachable) {
    if (!allowPartial_ || goals_.empty())
        return failure;
    const Embedding& embedding = view_.graph().embedding();
    const ScanArea area = startsRegion(bounds);
    std::uint64_t nearest = std::numeric_limits<std::uint64_t>::max();
    const auto scanFloor = [&](const Target& goal, int floor) {
        const Cell centre = embedding.onFloor(goal.cell, floor);
        if (floor == embedding.floorOf(start_) && chosen_.empty())
            nearest = std::min(nearest, area.squaredDistance(start_, centre));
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
    targets_.assign(view_.graph(), chosen_, 0, heuristic_);
    return PathStatus::Partial;
}

bool TargetChooser::fillPocket(Way way, std::size_t mostCells) {
    for (; followed_ < pocket_.ids().size(); ++followed_) {
        if (pocket_.ids().size() > mostCells || (way == Way::Backward && isKnownToConnect()))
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
    pocket_.add(layout.idOf(start_));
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
