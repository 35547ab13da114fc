#pragma once

#include "graph/graph.h"
#include "navlib/path_request.h"
#include "search/sight.h"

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
    int index;       ///< What `Path::goal` reports.
    double cost = 0; ///< Of ending here; 0 or more.
};

/// Which cells round a target will do.
struct EndRule {
    double radius = 0;
    double minRadius = 0;
    const Sight* sight = nullptr; ///< Set if they must see it.

    /// Whether it asks more than the radius.
    bool isNarrowed() const { return minRadius > 0 || sight != nullptr; }
    /// For a cell within the radius.
    bool admits(const Lattice& lattice, const Embedding& embedding, Cell target, Cell cell) const {
        return static_cast<double>(lattice.squaredDistance(target - cell)) >=
                   minRadius * minRadius * (1 - 1e-9) &&
               (sight == nullptr || sight->sees(embedding.toGrid(cell), embedding.toGrid(target)));
    }
};

/// Where a search may end, and how far that is at least.
class Targets {
public:
    /// Targets lie inside the grid.
    void assign(const Graph& graph, std::span<const Target> targets, EndRule rule, Heuristic heuristic,
                Way way = Way::Forward);
    /// The predicate outlives the search.
    void assign(const CellPredicate& predicate);

    /// In row order.
    std::span<const Target> all() const { return targets_; }
    double radius() const { return radius_; }
    bool isNarrowed() const { return rule_.isNarrowed(); }
    bool hasCosts() const { return hasCosts_; }
    bool isPredicate() const { return predicate_ != nullptr; }

    bool contains(Cell cell) const {
        return reach_.contains(cell) && (predicate_ != nullptr ? (*predicate_)(cell) : find(cell) != nullptr);
    }

    /// Of the targets that have the cell in their reach, the cheapest and then the nearest; or null.
    const Target* find(Cell cell) const;

    double estimate(Cell cell) const {
        if (!isPlain_) [[unlikely]]
            return std::min(overGround(cell), byShortcut_);
        const int dx = std::abs(cell.x - box_.x);
        const int dy = std::abs(cell.y - box_.y);
        return perStep_[0] * (dx + dy) + perStep_[1] * std::min(dx, dy);
    }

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
    /// One target on one floor of squares, with no radius and no shortcut. Then `perStep_` gives the
    /// estimate. It holds a step along an axis, and a diagonal less two of those.
    bool isPlain_ = false;
    std::array<double, 2> perStep_{};
    EndRule rule_;
    bool hasCosts_ = false;
    double radius_ = 0;
    double radiusLength_ = 0; ///< The most that the heuristic measures across the radius.
    Heuristic heuristic_ = Heuristic::Zero;
    Lattice lattice_;
    Embedding embedding_{Grid{1, 1}};
    double costPerLength_ = 0;
    double byShortcut_ = 0; ///< No way that ends with a link cheaper than walking costs less.
};

} // namespace navlib::detail
