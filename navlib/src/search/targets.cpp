#include "search/targets.h"

#include "navlib/field.h"

#include <tuple>

namespace navlib::detail {

void Targets::assign(const Graph& graph, std::span<const Target> targets, EndRule rule, Heuristic heuristic,
                     Way way) {
    constexpr std::size_t kFewTargets = 16;
    predicate_ = nullptr;
    targets_.assign(targets.begin(), targets.end());
    std::ranges::sort(targets_, {}, [](const Target& t) { return std::tuple(t.cell.y, t.cell.x, t.index); });
    lattice_ = graph.lattice();
    embedding_ = graph.embedding();
    rule_ = rule;
    hasCosts_ = false;
    radius_ = std::min(rule.radius, 2.0 * kMaxSide);
    box_ = reach_ = {};
    for (const Target& target : targets_) {
        hasCosts_ = hasCosts_ || target.cost > 0;
        box_ = box_.united(Rect::of(embedding_.onFloor(target.cell, 0)));
        reach_ = reach_.united(Rect::of(target.cell).grown(static_cast<int>(std::ceil(radius_))));
    }
    several_ = targets_.size() > 1 && targets_.size() <= kFewTargets;
    heuristic_ = heuristic;
    costPerLength_ = graph.minCost();

    // The longest offset of a whole cell. The circle's own would be looser, and so break every tie.
    radiusLength_ = 0;
    const std::uint64_t squared = squaredRadius(radius_);
    for (Cell offset{static_cast<int>(std::ceil(radius_)), 0}; offset.x > 0 && offset.x >= offset.y;) {
        if (lattice_.squaredDistance(offset) > squared) {
            --offset.x;
            continue;
        }
        radiusLength_ = std::max(radiusLength_, lattice_.estimate(heuristic, offset));
        ++offset.y;
    }

    byShortcut_ = kUnreachable;
    for (const LinkEdge& link : graph.links(way)) {
        const Cell exit = graph.layout().cellOf(link.there);
        const Cell span =
            embedding_.onFloor(exit, 0) - embedding_.onFloor(graph.layout().cellOf(link.here), 0);
        if (link.cost < costPerLength_ * lattice_.estimate(heuristic, span))
            byShortcut_ = std::min(byShortcut_, link.cost + overGround(exit));
    }
    isPlain_ = targets_.size() == 1 && radius_ == 0 && byShortcut_ == kUnreachable && !lattice_.isHex() &&
               embedding_.floorCount() == 1 && heuristic != Heuristic::Euclidean;
    const double straight = costPerLength_ * lattice_.estimate(heuristic, {1, 0});
    perStep_ = {straight, costPerLength_ * lattice_.estimate(heuristic, {1, 1}) - 2 * straight};
}

void Targets::assign(const CellPredicate& predicate) {
    predicate_ = &predicate;
    targets_.clear();
    reach_ = {0, 0, 2 * kMaxSide, 2 * kMaxRows};
    several_ = hasCosts_ = isPlain_ = false;
    rule_ = {};
    radius_ = costPerLength_ = byShortcut_ = 0;
}

const Target* Targets::find(Cell cell) const {
    const int rows = static_cast<int>(std::ceil(radius_));
    const Target* nearest = nullptr;
    const std::uint64_t outer = squaredRadius(radius_);
    std::pair best(kUnreachable, outer);
    auto target = std::ranges::lower_bound(targets_, std::pair(cell.y - rows, cell.x - rows), {},
                                           [](const Target& t) { return std::pair(t.cell.y, t.cell.x); });
    for (; target != targets_.end() &&
           std::pair(target->cell.y, target->cell.x) <= std::pair(cell.y + rows, cell.x + rows);
         ++target) {
        const std::pair rank(target->cost, lattice_.squaredDistance(target->cell - cell));
        if (rank.second <= outer && rank < best &&
            embedding_.floorOf(cell) == embedding_.floorOf(target->cell) &&
            rule_.admits(lattice_, embedding_, target->cell, cell)) {
            best = rank;
            nearest = &*target;
        }
    }
    return nearest;
}

double Targets::lengthToNearest(Cell cell) const {
    double length = kUnreachable;
    for (const Target& target : targets_)
        length = std::min(length, lattice_.estimate(heuristic_, embedding_.onFloor(target.cell, 0) - cell));
    return length;
}

} // namespace navlib::detail
