#pragma once

#include "graph/graph.h"
#include "navlib/path_request.h"

namespace navlib::detail {

/// Exact for any two cells whose coordinates are `int`s less than 2^31 + 2^14 apart.
inline std::uint64_t squaredDistance(Cell a, Cell b) {
    const auto dx = static_cast<std::uint64_t>(std::abs(std::int64_t{a.x} - b.x));
    const auto dy = static_cast<std::uint64_t>(std::abs(std::int64_t{a.y} - b.y));
    return dx * dx + dy * dy;
}

inline Cell nearestIn(Rect area, Cell cell) {
    return {std::max(area.x, std::min(cell.x, area.right() - 1)),
            std::max(area.y, std::min(cell.y, area.bottom() - 1))};
}

struct Target {
    Cell cell;
    int index; ///< What `Path::goal` reports.
};

/// Where a search may end, and how far that is at least.
class Targets {
public:
    /// Targets lie inside the grid.
    void assign(const Graph& graph, std::span<const Target> targets, double radius, Heuristic heuristic,
                Way way = Way::Forward);
    /// The predicate outlives the search.
    void assign(const CellPredicate& predicate);

    /// In row order.
    std::span<const Target> all() const { return targets_; }
    double radius() const { return radius_; }
    bool isPredicate() const { return predicate_ != nullptr; }

    bool contains(Cell cell) const {
        return reach_.contains(cell) && (predicate_ != nullptr ? (*predicate_)(cell) : find(cell) != nullptr);
    }

    /// The nearest target that has the cell within its radius, or null.
    const Target* find(Cell cell) const;

    double estimate(Cell cell) const { return std::min(overGround(cell), byShortcut_); }

private:
    double overGround(Cell position) const {
        const Cell cell = embedding_.onFloor(position, 0);
        const double length =
            several_ ? lengthToNearest(cell) : lattice_.estimate(heuristic_, nearestIn(box_, cell) - cell);
        return costPerLength_ * std::max(0.0, length - radiusLength_);
    }
    double lengthToNearest(Cell cell) const;

    std::vector<Target> targets_;
    const CellPredicate* predicate_ = nullptr;
    Rect box_;             ///< Round the targets, moved to floor 0.
    Rect reach_;           ///< Round their radii.
    bool several_ = false; ///< More than one, and few enough to measure to each.
    double radius_ = 0;
    double radiusLength_ = 0; ///< The most that the heuristic measures across the radius.
    Heuristic heuristic_ = Heuristic::Zero;
    Lattice lattice_;
    Embedding embedding_{Grid{1, 1}};
    double costPerLength_ = 0;
    double byShortcut_ = 0; ///< No way that ends with a link cheaper than walking costs less.
};

} // namespace navlib::detail
