#include "search/targets.h"

#include "navlib/field.h"

#include <tuple>

namespace navlib::detail {

void Targets::assign(const Graph& graph, std::span<const Target> targets, double radius, Heuristic heuristic,
                     Way way) {
    constexpr std::size_t kFewTargets = 16;
    predicate_ = nullptr;
    targets_.assign(targets.begin(), targets.end());
    std::ranges::sort(targets_, {}, [](const Target& t) { return std::tuple(t.cell.y, t.cell.x, t.index); });
    box_ = {};
    for (const Target& target : targets_)
        box_ = box_.united(Rect::of(target.cell));
    radius_ = std::min(radius, 2.0 * kMaxSide);
    reach_ = box_.grown(static_cast<int>(std::ceil(radius_)));
    several_ = targets_.size() > 1 && targets_.size() <= kFewTargets;
    heuristic_ = heuristic;
    metric_ = graph.metric();
    costPerLength_ = graph.minCost();

    // The longest offset of a whole cell. The circle's own would be looser, and so break every tie.
    radiusLength_ = 0;
    const std::uint64_t squared = squaredRadius(radius_);
    for (Cell offset{static_cast<int>(std::ceil(radius_)), 0}; offset.x > 0 && offset.x >= offset.y;) {
        if (squaredDistance(offset, {}) > squared) {
            --offset.x;
            continue;
        }
        radiusLength_ = std::max(radiusLength_, navlib::estimate(heuristic, metric_, offset.x, offset.y));
        ++offset.y;
    }

    byShortcut_ = kUnreachable;
    for (const LinkEdge& link : graph.links(way)) {
        const Cell exit = graph.layout().cellOf(link.there);
        const Cell span = exit - graph.layout().cellOf(link.here);
        if (link.cost < costPerLength_ * navlib::estimate(heuristic, metric_, span.x, span.y))
            byShortcut_ = std::min(byShortcut_, link.cost + overGround(exit));
    }
}

void Targets::assign(const CellPredicate& predicate) {
    predicate_ = &predicate;
    targets_.clear();
    reach_ = {0, 0, kMaxSide, kMaxSide};
    several_ = false;
    radius_ = costPerLength_ = byShortcut_ = 0;
}

const Target* Targets::find(Cell cell) const {
    const int rows = static_cast<int>(std::ceil(radius_));
    const Target* nearest = nullptr;
    std::uint64_t bound = squaredRadius(radius_) + 1;
    auto target = std::ranges::lower_bound(targets_, std::pair(cell.y - rows, cell.x - rows), {},
                                           [](const Target& t) { return std::pair(t.cell.y, t.cell.x); });
    for (; target != targets_.end() &&
           std::pair(target->cell.y, target->cell.x) <= std::pair(cell.y + rows, cell.x + rows);
         ++target) {
        if (const std::uint64_t distance = squaredDistance(cell, target->cell); distance < bound) {
            bound = distance;
            nearest = &*target;
        }
    }
    return nearest;
}

double Targets::lengthToNearest(Cell cell) const {
    double length = kUnreachable;
    for (const Target& target : targets_)
        length = std::min(
            length, navlib::estimate(heuristic_, metric_, target.cell.x - cell.x, target.cell.y - cell.y));
    return length;
}

} // namespace navlib::detail
