#include "search/smoother.h"

#include "navlib/field.h"
#include "search/walk.h"

namespace navlib::detail {

// Turn costs need no test: leaving out corners of a polyline never adds to its total turning.
void Smoother::smooth(Path& path) {
    path.expand(cells_);
    costTo_.assign(1, 0);
    for (std::size_t i = 1; i < cells_.size(); ++i) {
        const bool isMove = cells_[i].link == kNoLink;
        costTo_.push_back(costTo_.back() +
                          (isMove ? runCost(view_.graph(), cells_[i - 1].cell, cells_[i].cell) : 0));
    }
    path.points.clear();
    for (std::size_t first = 0; first < cells_.size();) {
        std::size_t last = first;
        while (last + 1 < cells_.size() && cells_[last + 1].link == kNoLink)
            ++last;
        smoothStretch(first, last, path.points);
        first = last + 1;
    }
    path.smoothed = true;
}

void Smoother::smoothStretch(std::size_t first, std::size_t last, std::vector<Waypoint>& points) {
    kept_.assign(1, {first, 0});
    while (kept_.back().index != last) {
        Kept next = farthestFrom(kept_.back().index, last);
        // A later cell may be in view of an earlier point, though the cells between were not.
        while (kept_.size() >= 2) {
            const double cost =
                directCost(kept_[kept_.size() - 2].index, next.index, kept_.back().cost + next.cost);
            if (cost == kUnreachable)
                break;
            next.cost = cost;
            kept_.pop_back();
        }
        kept_.push_back(next);
    }
    for (const Kept& kept : kept_)
        points.push_back(cells_[kept.index]);
}

Smoother::Kept Smoother::farthestFrom(std::size_t anchor, std::size_t last) const {
    Kept best{anchor + 1, costTo_[anchor + 1] - costTo_[anchor]};
    const auto accept = [&](std::size_t index) {
        const double cost = directCost(anchor, index, costTo_[index] - costTo_[anchor]);
        if (cost != kUnreachable)
            best = {index, cost};
        return cost != kUnreachable;
    };
    // Doubles the reach while lines hold, then halves the gap to the first that failed.
    std::size_t failed = last + 1;
    while (best.index + 1 < failed) {
        const std::size_t trial =
            failed > last ? std::min(last, 2 * best.index - anchor) : (best.index + failed) / 2;
        if (!accept(trial))
            failed = trial;
    }
    return best;
}

double Smoother::directCost(std::size_t from, std::size_t to, double limit) const {
    const Cell a = cells_[from].cell;
    const Cell b = cells_[to].cell;
    if (a == b)
        return kUnreachable;
    const double cost = canRun(view_, a, b) ? runCost(view_.graph(), a, b) : lineCost(world_, view_, a, b);
    return cost <= limit * (1 + 1e-10) ? cost : kUnreachable;
}

} // namespace navlib::detail
