#include "formats/mapping/footprint.h"

#include "formats/mapping/cover.h"

namespace waypaint {
namespace {

using navlib::Cell;
using navlib::Grid;

std::size_t visitObjects(const RuleMatch& match, const Grid& grid, double percent, const RunVisitor& visit) {
    std::size_t outside = 0;
    for (const std::size_t item : match.items) {
        const SourceObject& object = match.layer->objects[item];
        const auto& shapes = match.selection->usesCollision() ? object.traits.collision : object.shapes;
        const Cell foot = grid.cellAt({object.foot.x(), object.foot.y()});
        std::vector<Cell> cells;
        if (match.rule->role != Role::Marker)
            cells = coveredCells(shapes, pixelsToCells(grid), grid.bounds(), percent);
        // A point, or a shape too small to claim any cell, takes the one where it stands.
        if (cells.empty() && grid.contains(foot))
            cells = {foot};
        outside += cells.empty() ? 1 : 0;
        for (const Cell cell : cells)
            visit(item, grid.indexOf(cell), 1);
    }
    return outside;
}

/// Only Tiled has collision shapes, and all of its layers have cells of one size.
std::size_t visitCollisions(const RuleMatch& match, const Grid& grid, double percent,
                            const RunVisitor& visit) {
    constexpr int kFurthestReach = 256; // In cells, from the tile's own.
    const SourceLayer& layer = *match.layer;
    const Cell first = grid.cellAt(layer.grid.centreOf({0, 0}));
    const QTransform toCells = QTransform::fromTranslate(layer.grid.origin.x, layer.grid.origin.y) *
                               pixelsToCells(grid) * QTransform::fromTranslate(-first.x, -first.y);
    std::vector<std::vector<Cell>> claims(layer.values.size());
    for (const std::size_t item : match.items) {
        claims[item] = coveredCells(match.item(item).traits.collision, toCells,
                                    navlib::Rect::of({}).grown(kFurthestReach), percent);
    }
    for (int y = 0; y < layer.grid.height; ++y) {
        for (int x = 0; x < layer.grid.width; ++x) {
            const std::uint32_t item = layer.cells[layer.grid.indexOf({x, y})];
            for (const Cell offset : claims[item]) {
                if (const Cell cell = first + Cell{x, y} + offset; grid.contains(cell))
                    visit(item, grid.indexOf(cell), 1);
            }
        }
    }
    return 0;
}

/// Each cell of the grid takes the layer's cell under its centre.
std::size_t visitCells(const RuleMatch& match, const Grid& grid, const RunVisitor& visit) {
    const SourceLayer& layer = *match.layer;
    std::vector<std::uint32_t> taken(layer.values.size()); // The value itself, or 0.
    for (const std::size_t item : match.items)
        taken[item] = static_cast<std::uint32_t>(item);
    std::vector<int> columns;
    columns.reserve(static_cast<std::size_t>(grid.width));
    for (int x = 0; x < grid.width; ++x)
        columns.push_back(layer.grid.cellAt(grid.centreOf({x, 0})).x);
    for (int y = 0; y < grid.height; ++y) {
        const int row = layer.grid.cellAt(grid.centreOf({0, y})).y;
        const auto itemAtColumn = [&](std::size_t x) {
            const Cell cell{columns[x], row};
            return layer.grid.contains(cell) ? taken[layer.cells[layer.grid.indexOf(cell)]] : 0;
        };
        for (std::size_t x = 0, end = 0; x < columns.size(); x = end) {
            const std::uint32_t item = itemAtColumn(x);
            for (++end; end < columns.size() && itemAtColumn(end) == item; ++end) {
            }
            if (item != 0)
                visit(item, grid.indexOf({0, y}) + x, end - x);
        }
    }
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

std::size_t visitFootprint(const RuleMatch& match, const Grid& grid, double coverPercent,
                           const RunVisitor& visit) {
    if (match.items.empty() || match.rule->role == Role::Ignore)
        return 0;
    if (match.layer->cells.empty())
        return visitObjects(match, grid, coverPercent, visit);
    if (match.selection->usesCollision() && match.rule->role != Role::Marker)
        return visitCollisions(match, grid, coverPercent, visit);
    return visitCells(match, grid, visit);
}

QTransform pixelsToCells(const Grid& grid) {
    return QTransform::fromTranslate(-grid.origin.x, -grid.origin.y) *
           QTransform::fromScale(1 / grid.cellSize.x, 1 / grid.cellSize.y);
}

} // namespace waypaint
