#include "tools/shapes.h"

#include <cmath>
#include <numbers>

namespace waypaint {
namespace {

/// The offset of the cell that holds a point given in offsets.
Cell nearestOffset(const navlib::Lattice& lattice, double x, double y) {
    Cell cell{static_cast<int>(std::lround(x)), static_cast<int>(std::lround(y))};
    if (!lattice.isHex())
        return cell;
    // Cube coordinates: the one that was rounded most follows from the other two.
    const int sum = static_cast<int>(std::lround(x + y));
    const double sumError = std::abs(x + y - sum);
    if (std::abs(x - cell.x) > std::max(std::abs(y - cell.y), sumError))
        cell.x = sum - cell.y;
    else if (std::abs(y - cell.y) > sumError)
        cell.y = sum - cell.x;
    return cell;
}

Region ellipseOfHexagons(navlib::Shape shape, Rect bounds) {
    const navlib::Grid grid = regularGrid(shape);
    const navlib::Point first = grid.centreOf({bounds.x, bounds.y});
    const navlib::Point last = grid.centreOf({bounds.right() - 1, bounds.bottom() - 1});
    const navlib::Point radius{(std::abs(last.x - first.x) + 1) / 2, (std::abs(last.y - first.y) + 1) / 2};
    std::vector<std::uint8_t> inside;
    inside.reserve(bounds.area());
    for (int row = bounds.y; row < bounds.bottom(); ++row) {
        for (int column = bounds.x; column < bounds.right(); ++column) {
            const navlib::Point centre = grid.centreOf({column, row});
            const double x = (centre.x - (first.x + last.x) / 2) / radius.x;
            const double y = (centre.y - (first.y + last.y) / 2) / radius.y;
            inside.push_back(x * x + y * y < 0.999 ? 1 : 0);
        }
    }
    return Region::ofMask(bounds, inside);
}

} // namespace

std::vector<Cell> lineCells(const navlib::Lattice& lattice, Cell from, Cell to) {
    const Cell delta = lattice.offset(from, to);
    const auto steps = static_cast<int>(lattice.steps(delta));
    // A line along hexagons' sides then keeps to one hand of them.
    const double nudge = lattice.isHex() ? 1e-6 : 0;
    std::vector<Cell> cells{from};
    for (int step = 1; step <= steps; ++step) {
        cells.push_back(lattice.moved(from, nearestOffset(lattice, 1.0 * delta.x * step / steps + nudge,
                                                          1.0 * delta.y * step / steps + 2 * nudge)));
    }
    return cells;
}

Rect blockBetween(Cell a, Cell b) { return Rect::of(a).united(Rect::of(b)); }

Region ellipseIn(const navlib::Lattice& lattice, Rect bounds) {
    if (lattice.isHex())
        return ellipseOfHexagons(lattice.shape(), bounds);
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

Region brushCells(const navlib::Lattice& lattice, Cell cell, int size, bool round) {
    const Rect bounds = lattice.bodyBounds(cell, size);
    if (!lattice.isHex())
        return round ? ellipseIn(lattice, bounds) : Region(bounds);
    std::vector<Span> spans;
    for (int y = bounds.y; y < bounds.bottom(); ++y) {
        Span& row = spans.emplace_back(Span{y, bounds.x, bounds.right()});
        while (!lattice.covers(cell, size, {row.left, y, cell.floor}))
            ++row.left;
        while (!lattice.covers(cell, size, {row.right - 1, y, cell.floor}))
            --row.right;
    }
    return Region(std::move(spans));
}

Region brushTrail(const navlib::Lattice& lattice, Cell from, Cell to, const ToolSettings& settings) {
    // On hexagons, the spans differ between odd and even rows or columns.
    std::array<Region, 4> tips;
    for (int kind = 0; kind < countOf(tips); ++kind)
        itemAt(tips, kind) = brushCells(lattice, {kind % 2, kind / 2}, settings.size, settings.round);
    const Rect rows = blockBetween(from, to).grown(settings.size + 1);
    std::vector<Span> spans(static_cast<std::size_t>(rows.height)); // The first of them: each row's latest.
    for (const Cell cell : lineCells(lattice, from, to)) {
        const Cell shift{cell.x & ~1, cell.y & ~1};
        for (const Span& part : itemAt(tips, (cell.y & 1) * 2 + (cell.x & 1)).spans()) {
            const Span span{part.y + shift.y, part.left + shift.x, part.right + shift.x};
            Span& row = itemAt(spans, span.y - rows.y);
            if (row.left == row.right)
                row = span;
            else if (span.left <= row.right && row.left <= span.right)
                row = {row.y, std::min(row.left, span.left), std::max(row.right, span.right)};
            else
                spans.push_back(std::exchange(row, span));
        }
    }
    return Region(std::move(spans));
}

navlib::Grid regularGrid(navlib::Shape shape) {
    constexpr double kPointToPoint = 2 / std::numbers::sqrt3;
    return {.cellSize = {isFlat(shape) ? kPointToPoint : 1, isPointy(shape) ? kPointToPoint : 1},
            .shape = shape};
}

} // namespace waypaint
