#include "formats/mapping/footprint.h"

#include "formats/grid_geometry.h"
#include "formats/mapping/cover.h"
#include "formats/mapping/floor_plan.h"

namespace waypaint {
namespace {

using navlib::Cell;
using navlib::Grid;

std::size_t visitObjects(const RuleMatch& match, const Grid& grid, double percent, const RunVisitor& visit,
                         const EdgeVisitor& visitEdge) {
    std::size_t outside = 0;
    for (const std::size_t item : match.items) {
        const SourceObject& object = match.layer->objects[item];
        const auto& shapes = match.selection->usesCollision() ? object.traits.collision : object.shapes;
        const Cell foot = grid.cellAt(toPoint(object.foot));
        Claim claim = claimOf(shapes, match.rule->role, grid, grid.bounds(), percent);
        std::ranges::for_each(claim.edges, visitEdge);
        if (claim.isAllEdges || (claim.cells.empty() && !claim.edges.empty()))
            continue;
        // A point, or a shape too small to claim any cell, takes the one where it stands.
        if (claim.cells.empty() && grid.contains(foot))
            claim.cells = {foot};
        outside += claim.cells.empty() ? 1 : 0;
        for (const Cell cell : claim.cells)
            visit(item, grid.indexOf(cell), 1);
    }
    return outside;
}

/// Only Tiled has collision shapes, and all of its layers have cells of one size.
void visitCollisions(const RuleMatch& match, const Grid& grid, double percent, const RunVisitor& visit,
                     const EdgeVisitor& visitEdge) {
    constexpr int kFurthestReach = 256; // In cells, from the tile's own.
    const SourceLayer& layer = *match.layer;
    const navlib::Lattice lattice(grid.shape);
    // What each kind of tile would claim from the layer's first cell.
    const QPointF corner = cornerOf(layer.grid, {});
    const navlib::Rect reach = navlib::Rect::of(grid.cellAt(layer.grid.centreOf({}))).grown(kFurthestReach);
    std::vector<Claim> claims(layer.values.size());
    for (const std::size_t item : match.items) {
        const Shapes& shapes = match.item(item).traits.collision;
        claims[item] = claimOf(shapes.mapped(QTransform::fromTranslate(corner.x(), corner.y())),
                               match.rule->role, grid, reach, percent);
    }
    for (int y = 0; y < layer.grid.height; ++y) {
        for (int x = 0; x < layer.grid.width; ++x) {
            const std::uint32_t item = layer.cells[layer.grid.indexOf({x, y})];
            const Cell offset = navlib::Lattice(layer.grid.shape).offset({}, {x, y});
            for (const Cell claimed : claims[item].cells) {
                if (const Cell cell = lattice.moved(claimed, offset); grid.contains(cell))
                    visit(item, grid.indexOf(cell), 1);
            }
            for (const navlib::Edge edge : claims[item].edges)
                visitEdge({lattice.moved(edge.cell, offset), edge.side});
        }
    }
}

/// Visits each run of cells in a row, within the layer's map, for which `itemAt(cell)` gives one item.
template <class ItemAt>
void visitRuns(const Grid& grid, const SourceLayer& layer, const ItemAt& itemAt, const RunVisitor& visit) {
    const navlib::Rect block =
        layer.area ? cellsIn(*layer.area, grid).intersected(grid.bounds()) : grid.bounds();
    for (int y = block.y; y < block.bottom(); ++y) {
        for (int x = block.x, end = 0; x < block.right(); x = end) {
            const std::optional<std::uint32_t> item = itemAt(Cell{x, y});
            for (end = x + 1; end < block.right() && itemAt(Cell{end, y}) == item; ++end) {
            }
            if (item)
                visit(*item, grid.indexOf({x, y}), static_cast<std::size_t>(end - x));
        }
    }
}

/// Along one axis, where a cell of the grid lies in a layer. No layer in use has finer cells.
struct Overlap {
    int first = 0;
    double share = 1; ///< The rest lies in the layer's next cell.
};

/// `start` and `step` are the grid's origin and cell size, in the layer's cells.
std::vector<Overlap> overlapsAlong(int count, double start, double step, bool byCentre) {
    constexpr double kRounding = 1e-9;
    constexpr double kFarOutside = 1e9;
    std::vector<Overlap> overlaps;
    overlaps.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        const double from = start + (byCentre ? i + 0.5 : i) * step;
        const double first = std::floor(from + kRounding);
        const double share = byCentre ? 1 : (first + 1 - from) / step;
        overlaps.push_back({static_cast<int>(std::fmin(std::fmax(first, -kFarOutside), kFarOutside)),
                            share > 1 - kRounding ? 1 : share});
    }
    return overlaps;
}

/// Where a layer's cells do not line up with the grid's, walls claim what they cover, as shapes do.
/// Anything else goes by each cell's centre, since a cell has only one terrain or cost. So do
/// hexagons.
std::size_t visitCells(const RuleMatch& match, const Grid& grid, double percent, const RunVisitor& visit) {
    const SourceLayer& layer = *match.layer;
    std::vector<std::uint32_t> taken(layer.values.size()); // The value itself, or 0.
    for (const std::size_t item : match.items)
        taken[item] = static_cast<std::uint32_t>(item);
    const QRectF first = pixelsToCells(layer.grid)
                             .mapRect(QRectF(grid.origin.x, grid.origin.y, grid.cellSize.x, grid.cellSize.y));
    const bool byCentre = match.rule->role != Role::Wall || match.selection->usesSides();
    const std::vector<Overlap> columns = overlapsAlong(grid.width, first.x(), first.width(), byCentre);
    const std::vector<Overlap> rows = overlapsAlong(grid.height, first.y(), first.height(), byCentre);
    const auto itemAt = [&](Cell cell) {
        const Overlap column = columns[static_cast<std::size_t>(cell.x)];
        const Overlap row = rows[static_cast<std::size_t>(cell.y)];
        std::optional<std::uint32_t> item;
        double covered = 0;
        const auto add = [&](Cell step, double share) {
            const Cell own = Cell{column.first, row.first} + step;
            if (share > 0 && layer.grid.contains(own) && taken[layer.cells[layer.grid.indexOf(own)]] != 0) {
                item = layer.cells[layer.grid.indexOf(own)];
                covered += share;
            }
        };
        add({0, 0}, column.share * row.share);
        add({1, 0}, (1 - column.share) * row.share);
        add({0, 1}, column.share * (1 - row.share));
        add({1, 1}, (1 - column.share) * (1 - row.share));
        return covered * 100.001 >= percent ? item : std::nullopt;
    };
    const auto itemAtCentre = [&](Cell cell) {
        const Cell own = layer.grid.cellAt(grid.centreOf(cell));
        const std::uint32_t item = layer.grid.contains(own) ? taken[layer.cells[layer.grid.indexOf(own)]] : 0;
        return item != 0 ? std::optional(item) : std::nullopt;
    };
    if (grid.shape == navlib::Shape::Square)
        visitRuns(grid, layer, itemAt, visit);
    else
        visitRuns(grid, layer, itemAtCentre, visit);
    std::size_t outside = 0;
    for (int y = 0; y < layer.grid.height && layer.grid != grid; ++y) {
        for (int x = 0; x < layer.grid.width; ++x) {
            if (taken[layer.cells[layer.grid.indexOf({x, y})]] != 0)
                outside += grid.contains(grid.cellAt(layer.grid.centreOf({x, y}))) ? 0 : 1;
        }
    }
    return outside;
}

} // namespace

std::size_t visitFootprint(const RuleMatch& match, Grid grid, double coverPercent, const RunVisitor& visit,
                           const EdgeVisitor& visitEdge) {
    if (match.items.empty() || match.rule->role == Role::Ignore)
        return 0;
    const int floor = match.layer->floor;
    const RunVisitor runs = [&, start = grid.indexOf({0, 0, floor})](auto item, auto first, auto count) {
        visit(item, start + first, count);
    };
    const EdgeVisitor edges = [&](navlib::Edge edge) {
        visitEdge({edge.cell + Cell{0, 0, floor}, edge.side});
    };
    grid.floors = 1;
    if (match.layer->cells.empty())
        return visitObjects(match, grid, coverPercent, runs, edges);
    if (match.selection->isEmptyCells()) {
        const LayerStack stack = match.selection->stackOf(*match.layer);
        const auto itemAt = [&](Cell cell) {
            return isEmptyAt(stack, grid.centreOf(cell)) ? std::optional(0U) : std::nullopt;
        };
        visitRuns(grid, *match.layer, itemAt, runs);
    } else if (match.selection->usesCollision() && match.rule->role != Role::Marker) {
        visitCollisions(match, grid, coverPercent, runs, edges);
    } else {
        return visitCells(match, grid, coverPercent, runs);
    }
    return 0;
}

} // namespace waypaint
