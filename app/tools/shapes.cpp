#include "tools/shapes.h"

#include "level/sunlight.h"

#include <cmath>

namespace waypaint {
namespace {

/// 1 for each cell of `area` that a flood from `seed` may enter.
std::vector<std::uint8_t> cellsLike(const Level& level, Part target, Cell seed, Rect area) {
    const auto valuesIn = [&](Rect part) {
        if (target.kind == Part::Kind::Layer)
            return layerValues(level, itemAt(level.layers, target.index), part);
        return (target.kind == Part::Kind::Terrain ? level.terrain : level.walls).read(part);
    };
    std::vector<std::uint8_t> alike = valuesIn(area);
    const std::vector<std::uint8_t> walls = level.walls.read(area);
    const std::uint8_t value = valuesIn(Rect::of(seed)).front();
    const std::uint8_t wall = level.walls.at(seed);
    std::ranges::transform(alike, walls, alike.begin(), [=](std::uint8_t own, std::uint8_t ownWall) {
        return static_cast<std::uint8_t>(((own ^ value) | (ownWall ^ wall)) == 0);
    });
    // Cells with costs of their own are a kind of ground apart.
    if (target.kind == Part::Kind::Terrain && !level.costs.isAllZero()) {
        const bool seedHasCost = level.costs.at(seed) != 0;
        std::ranges::transform(alike, level.costs.read(area), alike.begin(),
                               [=](std::uint8_t like, double cost) {
                                   return static_cast<std::uint8_t>(like != 0 && (cost != 0) == seedHasCost);
                               });
    }
    return alike;
}

} // namespace

std::vector<Cell> lineCells(Cell from, Cell to) {
    const Cell delta = to - from;
    const int steps = std::max(std::abs(delta.x), std::abs(delta.y));
    std::vector<Cell> cells{from};
    for (int step = 1; step <= steps; ++step) {
        const auto part = [&](int whole) {
            return static_cast<int>(std::lround(1.0 * whole * step / steps));
        };
        cells.push_back(from + Cell{part(delta.x), part(delta.y)});
    }
    return cells;
}

Rect blockBetween(Cell a, Cell b) { return Rect::of(a).united(Rect::of(b)); }

Region ellipseIn(Rect bounds) {
    std::vector<Span> spans;
    for (int row = 0; row < bounds.height; ++row) {
        const double y = (2 * row + 1.0) / bounds.height - 1;
        // Drawn a little small, so that a width of 3 gives a cross and not a square.
        const double half = std::sqrt(1 - y * y) * bounds.width / 2 - 0.15;
        const int inset =
            std::min(static_cast<int>(std::lround(bounds.width / 2.0 - half)), (bounds.width - 1) / 2);
        spans.push_back({bounds.y + row, bounds.x + inset, bounds.right() - inset});
    }
    return Region(std::move(spans));
}

Rect brushBounds(Cell cell, int size) {
    return {cell.x - (size - 1) / 2, cell.y - (size - 1) / 2, size, size};
}

Region brushTrail(Cell from, Cell to, const ToolSettings& settings) {
    const Rect square = brushBounds({}, settings.size);
    const Region tip = settings.round ? ellipseIn(square) : Region(square);
    // The trail is convex, so each row of it is one span.
    const int top = std::min(from.y, to.y) + square.y;
    std::vector<Span> rows;
    for (int y = top; y < std::max(from.y, to.y) + square.bottom(); ++y)
        rows.push_back({y, std::numeric_limits<int>::max(), std::numeric_limits<int>::min()});
    for (const Cell cell : lineCells(from, to)) {
        for (const Span& span : tip.spans()) {
            Span& row = itemAt(rows, cell.y + span.y - top);
            row.left = std::min(row.left, cell.x + span.left);
            row.right = std::max(row.right, cell.x + span.right);
        }
    }
    return Region(std::move(rows));
}

std::vector<Rect> mirrorImages(Rect area, Mirror mirror, const navlib::Grid& grid) {
    const Rect across{grid.width - area.right(), area.y, area.width, area.height};
    const Rect down{area.x, grid.height - area.bottom(), area.width, area.height};
    const Rect opposite{across.x, down.y, area.width, area.height};
    switch (mirror) {
    case Mirror::LeftRight:
        return {area, across};
    case Mirror::TopBottom:
        return {area, down};
    case Mirror::FourWay:
        return {area, across, down, opposite};
    case Mirror::HalfTurn:
        return {area, opposite};
    case Mirror::None:
        break;
    }
    return {area};
}

Region withMirrorImages(const Region& region, Mirror mirror, const navlib::Grid& grid) {
    if (mirror == Mirror::None)
        return region;
    std::vector<Span> spans;
    for (const Span& span : region.spans()) {
        for (const Rect image : mirrorImages(span.rect(), mirror, grid))
            spans.push_back({image.y, image.x, image.right()});
    }
    return Region(std::move(spans));
}

Region floodRegion(const Level& level, Part target, Cell seed, Rect limit) {
    const Rect area = limit.intersected(level.grid.bounds());
    if (!area.contains(seed))
        return {};
    std::vector<std::uint8_t> open = cellsLike(level, target, seed, area);
    for (const Door& door : level.doors) {
        if (std::ranges::find(door.cells, seed) != door.cells.end())
            continue;
        for (const Cell cell : door.cells) {
            if (area.contains(cell))
                open[navlib::Grid{area.width, area.height}.indexOf(cell - Cell{area.x, area.y})] = 0;
        }
    }
    std::vector<Span> found;
    std::vector<Span> pending{{seed.y - area.y, seed.x - area.x, seed.x - area.x + 1}};
    while (!pending.empty()) {
        const Span scan = pending.back();
        pending.pop_back();
        if (scan.y < 0 || scan.y >= area.height)
            continue;
        std::uint8_t* row = open.data() + std::ptrdiff_t{scan.y} * area.width;
        for (int x = scan.left; x < scan.right; ++x) {
            if (row[x] == 0)
                continue;
            int left = x;
            while (left > 0 && row[left - 1] != 0)
                --left;
            x = static_cast<int>(std::find(row + x, row + area.width, 0) - row);
            std::fill(row + left, row + x, 0);
            found.push_back({area.y + scan.y, area.x + left, area.x + x});
            pending.push_back({scan.y - 1, left, x});
            pending.push_back({scan.y + 1, left, x});
        }
    }
    return Region(std::move(found));
}

} // namespace waypaint
