#pragma once

#include "data/shared_world.h"
#include "graph/cell_set.h"

namespace navlib::detail {

/// What stops sight: walls, thin walls and shut doors, whatever the profile. It takes the grid's own cells,
/// not the plane's.
class Sight {
public:
    explicit Sight(const Grid& grid)
        : lattice_(grid.shape), shutCells_(Layout(grid.width, grid.height * grid.floors)) {}

    /// Looks at this revision from now on. It points to it. `open` may replace the state of every door.
    const Sight& bind(const SharedWorld& world, const std::vector<bool>& open = {});

    /// Whether the line between two centres is clear. The two cells themselves may be walls. A line through
    /// a corner needs one open way round it. False across floors and outside the grid.
    bool sees(Cell from, Cell to) const;

    const Grid& grid() const { return world_->grid; }
    const Lattice& lattice() const { return lattice_; }
    /// True outside the grid too.
    bool isOpaque(Cell cell) const {
        if (!grid().contains(cell))
            return true;
        const std::size_t index = grid().indexOf(cell);
        return valueAt(world_->walls, index) != 0 || shutCells_.contains(static_cast<CellId>(index));
    }
    bool hasThinWalls() const { return !world_->thinWalls.empty() || !shutEdges_.empty(); }
    bool isBarred(Edge edge) const { return hasThinWalls() && hasThinWall(lattice_.stored(edge)); }

private:
    bool hasThinWall(Edge stored) const;

    const SharedWorld* world_ = nullptr;
    Lattice lattice_;
    std::vector<bool> open_;
    SharedList<Door> doors_;                                   ///< What the next two were made from.
    CellSet shutCells_;                                        ///< By `Grid::indexOf`.
    std::vector<std::pair<std::size_t, Direction>> shutEdges_; ///< Stored names; sorted.
};

} // namespace navlib::detail
