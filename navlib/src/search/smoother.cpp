#include "search/smoother.h"

#include "graph/lines.h"
#include "graph/walk.h"
#include "navlib/field.h"

namespace navlib::detail {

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
        cutCorners(first, last);
        // Leaving out corners never adds to a path's total turning, but moving them can.
        if (view_.graph().turnCost() == 0)
            tighten();
        path.points.push_back(cells_[first]);
        for (const Corner& corner : std::span(corners_).subspan(1))
            path.points.push_back({corner.cell});
        first = last + 1;
    }
    path.smoothed = true;
}

void Smoother::cutCorners(std::size_t first, std::size_t last) {
    corners_.assign(1, {cells_[first].cell, 0});
    for (std::size_t anchor = first; anchor != last;) {
        addFarthest(anchor, last);
        dropNeedless(corners_.size() - 1);
    }
}

void Smoother::addFarthest(std::size_t& anchor, std::size_t last) {
    const std::size_t from = anchor++;
    corners_.push_back({cells_[anchor].cell, costTo_[anchor] - costTo_[from]});
    // Doubles the reach while lines hold, then halves the gap to the first that failed.
    for (std::size_t failed = last + 1; anchor + 1 < failed;) {
        const std::size_t trial = failed > last ? std::min(last, 2 * anchor - from) : (anchor + failed) / 2;
        const double cost = directCost(cells_[from].cell, cells_[trial].cell, costTo_[trial] - costTo_[from]);
        if (cost == kUnreachable) {
            failed = trial;
        } else {
            anchor = trial;
            corners_.back() = {cells_[trial].cell, cost};
        }
    }
}

std::size_t Smoother::dropNeedless(std::size_t index) {
    for (; index >= 2; --index) {
        const double cost = directCost(corners_[index - 2].cell, corners_[index].cell,
                                       corners_[index - 1].cost + corners_[index].cost);
        if (cost == kUnreachable)
            break;
        corners_[index].cost = cost;
        corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>(index) - 1);
    }
    return index;
}

// The farthest cell in view lies past the obstacle that the path bends round, so each corner is
// pulled back and inward for as long as that pays.
void Smoother::tighten() {
    for (std::size_t index = 1; index + 1 < corners_.size(); index = dropNeedless(index + 1)) {
        for (unsigned d = 0, failures = 0; failures < kDirectionCount; d = (d + 1) % kDirectionCount) {
            ++failures;
            for (Cell by = kSteps[d]; shift(index, by); by = by + by)
                failures = 0;
        }
    }
}

bool Smoother::shift(std::size_t index, Cell by) {
    const Cell before = corners_[index - 1].cell;
    const Cell after = corners_[index + 1].cell;
    const Cell cell = corners_[index].cell + by;
    const double limit = (corners_[index].cost + corners_[index + 1].cost) * (1 - 1e-6);
    // Diagonal runs may be cheaper than the straight line.
    const Lattice& lattice = view_.graph().lattice();
    const double discount = std::min(1.0, lattice.diagonalLength() / lattice.lineLength({1, -1}));
    const auto leastCost = [&](Cell span) {
        return view_.graph().minCost() * discount * lattice.lineLength(span);
    };
    if (!view_.fits(cell) || leastCost(cell - before) + leastCost(after - cell) > limit)
        return false;
    const double first = directCost(before, cell, limit - leastCost(after - cell));
    const double second = first == kUnreachable ? first : directCost(cell, after, limit - first);
    if (second == kUnreachable)
        return false;
    corners_[index] = {cell, first};
    corners_[index + 1].cost = second;
    return true;
}

double Smoother::directCost(Cell from, Cell to, double limit) const {
    if (from == to)
        return kUnreachable;
    const double allowed = limit * (1 + 1e-10);
    if (!canRun(view_, from, to))
        return lineCostUpTo(view_, from, to, allowed);
    const double cost = runCost(view_.graph(), from, to);
    return cost <= allowed ? cost : kUnreachable;
}

} // namespace navlib::detail
