#pragma once

#include "graph/layout.h"
#include "navlib/grid.h"

namespace navlib::detail {

/// Lays a grid of any kind on the one plane that graphs, searches and the index know. There, neighbours
/// are `kSteps` apart: hexagons have axial coordinates, and floors lie one below another with a row
/// between them. Plane cells have floor 0, and those that stand for no cell of the grid are walls.
class Embedding {
public:
    /// Where every cell outside the grid goes.
    static constexpr Cell kOutside{-1, -1};

    explicit Embedding(const Grid& grid)
        : grid_(grid),
          lattice_(grid.shape),
          shift_(Cell{grid.width - 1, grid.height - 1} - lattice_.toAxial({grid.width - 1, grid.height - 1})),
          pitch_(grid.height + shift_.y + 1),
          floorOfRow_(pitch_, grid.floors),
          layout_(grid.width + shift_.x, pitch_ * grid.floors - 1) {}

    const Layout& layout() const { return layout_; }
    Shape shape() const { return grid_.shape; }
    /// Whether cells, directions and indices are the same on both sides.
    bool isIdentity() const { return !lattice_.isHex() && grid_.floors == 1; }

    Cell toPlane(Cell cell) const { return grid_.contains(cell) ? extendedToPlane(cell) : kOutside; }
    /// As if the cell's floor had no edge.
    Cell extendedToPlane(Cell cell) const {
        const Cell axial = lattice_.toAxial(cell) + shift_;
        return {axial.x, axial.y + cell.floor * pitch_};
    }
    Cell toGrid(Cell cell) const {
        const int floor = floorOf(cell);
        return lattice_.fromAxial(Cell{cell.x, cell.y - floor * pitch_, floor} - shift_);
    }

    std::optional<Direction> toPlane(std::optional<Direction> direction) const {
        return direction ? std::optional(lattice_.toAxial(*direction)) : std::nullopt;
    }
    std::optional<Direction> toGrid(std::optional<Direction> direction) const { return toPlane(direction); }
    /// The same call serves in the other direction.
    DirectionMask maskToPlane(DirectionMask mask) const {
        if (!lattice_.isHex())
            return mask;
        unsigned result = 0;
        forEachDirection(mask,
                         [&](unsigned d) { result |= maskOf(lattice_.toAxial(static_cast<Direction>(d))); });
        return static_cast<DirectionMask>(result);
    }

    /// A block that holds a block of the grid.
    Rect toPlane(Rect area, int floor) const {
        Rect result;
        for (const int x : {area.x, area.right() - 1}) {
            for (const int y : {area.y, area.bottom() - 1})
                result = result.united(Rect::of(extendedToPlane({x, y, floor})));
        }
        return result;
    }

    /// The place in the world's planes of an id that stands for a cell.
    std::size_t indexOf(CellId id) const {
        return isIdentity() ? id : grid_.indexOf(toGrid(layout_.cellOf(id)));
    }

    /// Calls `visit(x, index)` for the cells of the grid in one row of a block, with their places in the
    /// world's planes.
    template <class Visit> void forEachInRow(Rect area, int y, const Visit& visit) const {
        if (isFlat(grid_.shape)) {
            for (int x = area.x; x < area.right(); ++x) {
                if (const Cell cell = toGrid({x, y}); grid_.contains(cell))
                    visit(x, grid_.indexOf(cell));
            }
        } else if (const Cell first = toGrid({0, y}); first.y < grid_.height) {
            const std::size_t rowStart = grid_.indexOf({0, first.y, first.floor});
            const int end = std::min(area.right(), grid_.width - first.x);
            for (int x = std::max(area.x, -first.x); x < end; ++x)
                visit(x, rowStart + static_cast<std::size_t>(x + first.x));
        }
    }

    int floorCount() const { return grid_.floors; }
    /// The rows from one floor to the next.
    int pitch() const { return pitch_; }
    int floorOf(Cell cell) const {
        return grid_.floors == 1 ? 0 : floorOfRow_.cellOf(static_cast<CellId>(cell.y)).y;
    }
    Rect boundsOf(int floor) const { return {0, floor * pitch_, layout_.width(), pitch_ - 1}; }
    /// The cell above or below. Bounds on costs are measured between cells that were moved to one floor.
    Cell onFloor(Cell cell, int floor) const { return {cell.x, cell.y + (floor - floorOf(cell)) * pitch_}; }

private:
    Grid grid_;
    Lattice lattice_;
    Cell shift_; ///< Keeps axial coordinates from being negative.
    int pitch_;
    Layout floorOfRow_; ///< Divides by the pitch.
    Layout layout_;
};

} // namespace navlib::detail
