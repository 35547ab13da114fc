#include "tools/flood.h"

#include "level/sunlight.h"
#include "level/thin_walls.h"
#include "render/projection.h"

#include <deque>

namespace waypaint {
namespace {

/// 1 for each cell of `area` that a flood from `seed` may enter.
std::vector<std::uint8_t> cellsLike(const Level& level, Part target, Cell seed, Rect area) {
    const auto valuesIn = [&](Rect part) {
        if (target.kind == Part::Kind::Layer)
            return layerValues(level, itemAt(level.layers, target.index), part, seed.floor);
        return (target.kind == Part::Kind::Terrain ? level.terrain : level.walls).read(part, seed.floor);
    };
    std::vector<std::uint8_t> alike = valuesIn(area);
    const std::vector<std::uint8_t> walls = level.walls.read(area, seed.floor);
    const std::uint8_t value = valuesIn(Rect::of(seed)).front();
    const std::uint8_t wall = level.walls.at(seed);
    std::ranges::transform(alike, walls, alike.begin(), [=](std::uint8_t own, std::uint8_t ownWall) {
        return static_cast<std::uint8_t>(((own ^ value) | (ownWall ^ wall)) == 0);
    });
    // Cells with costs of their own are a kind of ground apart.
    if (target.kind == Part::Kind::Terrain && !level.costs.isAllZero()) {
        const bool seedHasCost = level.costs.at(seed) != 0;
        std::ranges::transform(alike, level.costs.read(area, seed.floor), alike.begin(),
                               [=](std::uint8_t like, double cost) {
                                   return static_cast<std::uint8_t>(like != 0 && (cost != 0) == seedHasCost);
                               });
    }
    return alike;
}

/// Fills run by run. Two cells next to each other in a row share a side, whatever their shape.
class Flood {
public:
    Flood(const Level& level, Part target, Cell seed, Rect area)
        : lattice_(level.lattice()), area_(area), open_(cellsLike(level, target, seed, area)) {
        for (const Edge edge : thinWallsIn(level, area, seed.floor))
            bar(edge);
        for (const Door& door : level.doors)
            shut(door, seed);
        pending_.push_back({seed.y, seed.x, seed.x + 1});
    }

    Region run() {
        std::vector<Span> found;
        for (; !pending_.empty(); pending_.pop_front()) {
            const Span scan = pending_.front();
            for (Cell cell{scan.left, scan.y}; cell.x < scan.right; ++cell.x) {
                if (!isOpen(cell))
                    continue;
                const Span span = found.emplace_back(Span{cell.y, endOfRun(cell, -1), endOfRun(cell, 1) + 1});
                std::fill_n(&open_[indexOf({span.left, span.y})], span.right - span.left, 0);
                spreadFrom(span);
                cell.x = span.right - 1;
            }
        }
        return Region(std::move(found));
    }

private:
    std::size_t indexOf(Cell cell) const {
        return navlib::Grid{area_.width, area_.height}.indexOf({cell.x - area_.x, cell.y - area_.y});
    }
    bool isOpen(Cell cell) const { return area_.contains(cell) && open_[indexOf(cell)] != 0; }
    bool isBarred(Edge edge) const {
        return (navlib::valueAt(barred_, indexOf(edge.cell)) & navlib::maskOf(edge.side)) != 0;
    }

    void bar(Edge edge) {
        barred_.resize(area_.area());
        for (const Edge name : {edge, lattice_.flipped(edge)}) {
            if (area_.contains(name.cell))
                barred_[indexOf(name.cell)] |= navlib::maskOf(name.side);
        }
    }

    void shut(const Door& door, Cell seed) {
        for (const Edge edge : door.edges) {
            if (edge.cell.floor == seed.floor)
                bar(edge);
        }
        if (std::ranges::find(door.cells, seed) != door.cells.end())
            return;
        for (const Cell cell : door.cells) {
            if (cell.floor == seed.floor && area_.contains(cell))
                open_[indexOf(cell)] = 0;
        }
    }

    /// The last column that can be reached along the row.
    int endOfRun(Cell cell, int step) const {
        for (Cell next{cell.x + step, cell.y}; isOpen(next); cell = next, next.x += step) {
            if (!barred_.empty() && isBarred({cell, lattice_.runDirection(cell, next).value()}))
                break;
        }
        return cell.x;
    }

    void spreadFrom(Span span) {
        if (!lattice_.isHex() && barred_.empty()) {
            pending_.push_back({span.y - 1, span.left, span.right});
            pending_.push_back({span.y + 1, span.left, span.right});
            return;
        }
        for (const navlib::Direction side : directionsIn(lattice_.sides()))
            spreadThrough(span, side);
    }

    void spreadThrough(Span span, navlib::Direction side) {
        for (Cell cell{span.left, span.y}; cell.x < span.right; ++cell.x) {
            const Cell next = lattice_.neighbour(cell, side);
            if (!isOpen(next) || isBarred({cell, side}))
                continue;
            // The front is being scanned, so it must not grow.
            if (pending_.size() > 1 && pending_.back().y == next.y && pending_.back().right == next.x)
                ++pending_.back().right;
            else
                pending_.push_back({next.y, next.x, next.x + 1});
        }
    }

    navlib::Lattice lattice_;
    Rect area_;
    std::vector<std::uint8_t> open_; ///< Not 0: yet to be filled.
    navlib::BytePlane barred_;       ///< The `DirectionMask` of each cell's barred sides.
    std::deque<Span> pending_;
};

} // namespace

Region floodRegion(const Level& level, Part target, Cell seed, Rect limit) {
    const Rect area = limit.intersected(level.grid.bounds());
    return area.contains(seed) ? Flood(level, target, seed, area).run() : Region();
}

} // namespace waypaint
