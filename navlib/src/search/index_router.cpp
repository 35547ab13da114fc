#include "search/index_router.h"

#include "graph/even_ground.h"
#include "search/tuning.h"

namespace navlib::detail {

bool IndexRouter::begin(const BakedProfile& baked, std::span<const Cell> starts, const Targets& targets) {
    // Past this many, one A* search is likely to be quicker than a look-up for each.
    constexpr double kMostEnds = 1024;
    // A whole disc takes one descent, which is little for each of its cells.
    const double radius = targets.radius();
    const double endsEach = 1 + 8 * radius + (targets.isNarrowed() ? radius * radius / 2 : 0);
    if (targets.isPredicate() || static_cast<double>(targets.all().size()) * endsEach > kMostEnds)
        return false;
    baked_ = &baked;
    clear_ = {};
    targets_ = &targets;
    starts_ = starts;
    start_ = starts.front();
    isNarrowed_ = !targets.isNarrowed();
    ends_.clear();
    for (const Target& target : targets.all()) {
        if (targets.radius() == 0)
            ends_.push_back(target.cell);
        else
            addRim(target.cell);
    }
    if (radius > 0 && (starts.size() > 1 || targets.hasCosts()))
        std::ranges::copy_if(starts, std::back_inserter(ends_),
                             [&](Cell cell) { return targets.contains(cell); });
    if (baked.portals != nullptr)
        baked.portals->begin(view_);
    return true;
}

// A path enters a radius at its rim, or by a link. It may come into sight anywhere.
void IndexRouter::addRim(Cell centre) {
    const double radius = targets_->radius();
    const std::uint64_t outer = squaredRadius(radius);
    const double inner = targets_->isNarrowed() ? 0 : std::max(0.0, radius - 1.5);
    const Embedding& embedding = view_.graph().embedding();
    const Rect square = Rect::of(centre).grown(static_cast<int>(std::ceil(radius)));
    forEachCell(square.intersected(embedding.boundsOf(embedding.floorOf(centre))), [&](Cell cell) {
        const std::uint64_t distance = view_.graph().lattice().squaredDistance(cell - centre);
        const bool isWayIn = static_cast<double>(distance) >= inner * inner ||
                             view_.graph().hasLinks(view_.layout().idOf(cell));
        if (distance <= outer && isWayIn && view_.fits(cell))
            ends_.push_back(cell);
    });
}

void IndexRouter::narrowEnds() {
    if (!std::exchange(isNarrowed_, true))
        std::erase_if(ends_, [&](Cell end) { return !targets_->contains(end); });
}

double IndexRouter::costOfEnd(Cell end) const {
    if (isNarrowed_ && !targets_->hasCosts())
        return 0;
    const Target* target = targets_->find(end);
    return target != nullptr ? target->cost : kImpassable;
}

bool IndexRouter::findStraightWay(std::vector<Waypoint>& points) const {
    const Graph& graph = view_.graph();
    points.clear();
    if (!targets_->hasCosts() && targets_->contains(start_)) {
        points.push_back({start_});
        return true;
    }
    constexpr std::size_t kMostPairs = 4096;
    if (starts_.size() > 1 && starts_.size() * ends_.size() > kMostPairs)
        return false;
    // If the pair with the least bound meets it, no other can do better.
    double least = kImpassable;
    Cell from;
    Cell to;
    for (const Cell end : ends_) {
        const double atEnd = targets_->hasCosts() ? costOfEnd(end) : 0;
        for (const Cell start : starts_) {
            if (const double bound = baked_->leastCostPerLength * graph.openLength(start, end) + atEnd;
                bound < least) {
                least = bound;
                from = start;
                to = end;
            }
        }
    }
    return least != kImpassable && graph.cost(view_.layout().idOf(from)) <= baked_->leastCostPerLength &&
           costOfEnd(to) != kImpassable && EvenGround(view_).appendWay(from, to, points);
}

IndexRouter::Answer IndexRouter::findPath(std::vector<Waypoint>& points) {
    tracedCost_.reset();
    if (findStraightWay(points))
        return Answer::Path;
    if (!baked_->index)
        return Answer::Unknown;
    // Near ends first: their costs let the index skip most of the work for the others.
    std::ranges::sort(ends_, {},
                      [&](Cell cell) { return std::pair(squaredDistance(cell, start_), keyOf(cell)); });
    constexpr std::size_t kFewPairs = 64; // A look-up for each is quicker than a descent to each start.
    if (starts_.size() > 1 && (baked_->shortcuts || starts_.size() * ends_.size() > kFewPairs))
        return findFromBestStart(points);
    const bool mayUsePortals = starts_.size() == 1 && !targets_->hasCosts() && baked_->portals != nullptr;
    if (baked_->portals != nullptr && baked_->portals->mayBeatIndex())
        return mayUsePortals ? findThroughPortals(points) : Answer::Unknown;
    double cost = kImpassable;
    for (const Cell start : starts_)
        cost = std::min(cost, lookUp(start, ends_, true, points, cost));
    if (cost != kImpassable && !isClear(points))
        return mayUsePortals ? findThroughPortals(points) : Answer::Unknown;
    if (baked_->portals == nullptr && mayBeBeaten(cost))
        return Answer::Unknown;
    return cost == kImpassable ? Answer::NoPath : Answer::Path;
}

IndexRouter::Answer IndexRouter::findFromBestStart(std::vector<Waypoint>& points) {
    GoalCosts& bounds = *guide(Way::Forward);
    double least = kImpassable;
    for (const Cell start : starts_) {
        if (!baked_->index->graph().fits(start))
            return Answer::Unknown;
        if (const double bound = bounds.at(view_.layout().idOf(start)); bound < least) {
            least = bound;
            start_ = start;
        }
    }
    if (least == kImpassable)
        return Answer::NoPath;
    return lookUp(start_, ends_, true, points) <= least * (1 + kIndexTie) && isClear(points)
               ? Answer::Path
               : Answer::Unknown;
}

IndexRouter::Answer IndexRouter::findThroughPortals(std::vector<Waypoint>& points) {
    narrowEnds();
    startLabel_.assign(*baked_->index, starts_, Way::Forward, labelling_);
    endLabel_.assign(*baked_->index, ends_, Way::Backward, labelling_);
    if (baked_->portals->find(view_, {starts_, startLabel_}, {ends_, endLabel_}, stops_) == kImpassable)
        return Answer::NoPath;
    rooms_.clear();
    return joinStops(points);
}

IndexRouter::Answer IndexRouter::resume(std::uint64_t& budget, std::vector<Waypoint>& points) {
    const SearchStatus status = rooms_.run(budget);
    if (status != SearchStatus::Found)
        return status == SearchStatus::OutOfBudget ? Answer::Unfinished : Answer::NoPath;
    rooms_.trace(stops_);
    return joinStops(points);
}

IndexRouter::Answer IndexRouter::joinStops(std::vector<Waypoint>& points) {
    points.assign(1, {start_});
    const ClearEnds ofWhole = clear_;
    bool clear = true;
    for (const Portals::Stop& stop : stops_) {
        const Layout& layout = view_.layout();
        if (stop.byIndex)
            clear = clear && appendLeg({&stop.cell, 1}, points);
        else if (clear)
            appendPoint(points, {stop.cell,
                                 linkOfStep(view_, layout.idOf(points.back().cell), layout.idOf(stop.cell))});
    }
    clear = clear && appendLeg(ends_, points);
    clear_ = ofWhole;
    tracedCost_.reset();
    if (clear)
        return Answer::Path;
    // Where turns cost, a search must follow in any case.
    const auto room = leg_.empty() || view_.graph().turnCost() > 0
                          ? std::nullopt
                          : baked_->portals->roomToSearch(leg_, rooms_.hasRooms());
    if (!room)
        return Answer::Unknown;
    rooms_.begin(*room, view_, *baked_->portals, {starts_, startLabel_}, {ends_, endLabel_}, goalCosts_);
    return Answer::Unfinished;
}

bool IndexRouter::appendLeg(std::span<const Cell> ends, std::vector<Waypoint>& points) {
    if (std::ranges::count(ends, points.back().cell) > 0)
        return true;
    leg_.clear();
    if (lookUp(points.back().cell, ends, true, leg_) == kImpassable || !isClear(leg_))
        return false;
    appendPoint(points, leg_[1]);
    points.insert(points.end(), leg_.begin() + 2, leg_.end());
    return true;
}

double IndexRouter::lookUp(Cell start, std::span<const Cell> ends, bool mayDescend,
                           std::vector<Waypoint>& points, double bound) {
    const Index& index = *baked_->index;
    if (!index.graph().fits(start))
        return kImpassable;
    // The cells of a rim or a zone share nearly all of their subdomains, so one descent to them beats a
    // look-up for each.
    constexpr std::size_t kFewEnds = 8;
    const bool descends =
        mayDescend &&
        (targets_->radius() > 0 || (ends.size() > kFewEnds && stepCount(ends[1] - ends[0]) <= 2)) &&
        ends.size() > kFewEnds && index.kind() == IndexKind::Full;
    if (descends) {
        legLabel_.assign(index, {&start, 1}, Way::Forward, labelling_);
        goalCosts_.begin(index, Way::Backward);
        goalCosts_.add({&start, 1}, legLabel_);
    }
    double best = bound;
    const Cell* bestEnd = nullptr;
    const Cell* lastAsked = nullptr;
    for (const Cell& end : ends) {
        if (index.leastCost(start, end) >= best || !index.graph().fits(end))
            continue;
        double cost = descends ? goalCosts_.below(view_.layout().idOf(end), best) : 0;
        if (cost < best && ends.data() == ends_.data())
            cost += costOfEnd(end);
        if (cost < best && !descends) {
            lastAsked = &end;
            cost += search_.find(index, start, end, best - cost);
        }
        if (cost < best) {
            best = cost;
            bestEnd = &end;
        }
    }
    if (bestEnd == nullptr)
        return kImpassable;
    // A bound spares rows, and the ways of summing differ by far less than this.
    if (bestEnd != lastAsked)
        search_.find(index, start, *bestEnd, best * 1.001 + kMinCellCost);
    const double traced = search_.trace(index, points);
    tracedCost_ = baked_->shortcuts ? std::nullopt : std::optional(traced);
    return best;
}

bool IndexRouter::isClear(std::vector<Waypoint>& points) {
    if (!baked_->shortcuts && !view_.blocksAny())
        return true;
    const Graph& then = baked_->index->graph();
    const Graph& now = view_.graph();
    const Layout& layout = view_.layout();
    bool clear = true;
    clear_ = {};
    const auto take = [&](double cost, bool isOpen) {
        clear = clear && isOpen;
        clear_ = {clear ? clear_.head + cost : clear_.head, isOpen ? clear_.tail + cost : 0};
    };
    for (std::size_t i = 1; i < points.size(); ++i) {
        CellId id = layout.idOf(points[i - 1].cell);
        const CellId end = layout.idOf(points[i].cell);
        if (points[i].link != kNoLink) {
            const LinkEdge* link = now.cheapestLink(id, end);
            const double cost = then.cheapestLink(id, end)->cost;
            take(cost, link != nullptr && link->cost <= cost && view_.fits(end));
            points[i].link = link != nullptr ? link->link : kNoLink;
            continue;
        }
        for (const unsigned d = directionIndex(points[i].cell - points[i - 1].cell); id != end;) {
            const CellId next = layout.neighbour(id, d);
            const double cost = then.moveCost(id, next, d);
            take(cost, view_.canMove(id, d) && now.moveCost(id, next, d) <= cost);
            id = next;
        }
    }
    return clear;
}

bool IndexRouter::mayBeBeaten(double cost) {
    const Shortcuts* shortcuts = baked_->shortcuts.get();
    if (shortcuts == nullptr || shortcuts->siteCount() == 0)
        return false;
    narrowEnds();
    startLabel_.assign(*baked_->index, {&start_, 1}, Way::Forward, labelling_);
    endLabel_.assign(*baked_->index, ends_, Way::Backward, labelling_);
    shortcuts->bound(ends_, endLabel_, Way::Forward, siteCosts_);
    for (std::size_t site = 0; site < siteCosts_.size(); ++site) {
        if (siteCosts_[site] < cost &&
            shortcuts->boundDirectly(site, {&start_, 1}, startLabel_, Way::Backward) + siteCosts_[site] <
                cost) {
            clear_ = {};
            return true;
        }
    }
    return false;
}

GoalCosts* IndexRouter::guide(Way way) {
    if (!baked_->index)
        return nullptr;
    narrowEnds();
    const Way against = opposite(way);
    const std::span<const Cell> goals =
        way == Way::Forward ? std::span<const Cell>(ends_) : std::span(&start_, 1);
    endLabel_.assign(*baked_->index, goals, against, labelling_);
    goalCosts_.begin(*baked_->index, way);
    if (baked_->portals != nullptr) {
        baked_->portals->addTo(goalCosts_, {goals, endLabel_}, way);
    } else if (const Shortcuts* shortcuts = baked_->shortcuts.get()) {
        shortcuts->bound(goals, endLabel_, way, siteCosts_);
        for (std::size_t site = 0; site < siteCosts_.size(); ++site)
            goalCosts_.add(shortcuts->cells(site), shortcuts->label(site, against), siteCosts_[site]);
    }
    if (!targets_->hasCosts()) {
        goalCosts_.add(goals, endLabel_);
        return &goalCosts_;
    }
    for (const Cell& goal : goals) {
        endLabel_.assign(*baked_->index, {&goal, 1}, against, labelling_);
        // The index bounds nothing at a cell that it lacks.
        goalCosts_.add({&goal, 1}, endLabel_,
                       baked_->index->graph().fits(goal) ? static_cast<float>(costOfEnd(goal)) : 0);
    }
    return &goalCosts_;
}

bool IndexRouter::findRest(Cell cell, Way way, double limit, std::vector<Waypoint>& points) {
    clear_ = {};
    const double cost =
        way == Way::Forward ? lookUp(cell, ends_, false, points) : lookUp(start_, {&cell, 1}, false, points);
    return cost <= limit && isClear(points);
}

} // namespace navlib::detail
