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
        return valueAt(world_->walls, index) != 0 || hasDoor(index, kWholeCell);
    }
    bool hasThinWalls() const { return !world_->thinWalls.empty() || hasShutEdges_; }
    bool isBarred(Edge edge) const { return hasThinWalls() && hasThinWall(lattice_.stored(edge)); }

    /// For a stretch of one row: not 0 where a cell is opaque.
    void readOpaque(Cell first, std::span<std::uint8_t> values) const {
        read(world_->walls, kWholeCell, first, values);
    }
    /// Likewise: the `Lattice::storedSides` that are barred.
    void readSides(Cell first, std::span<std::uint8_t> values) const {
        read(world_->thinWalls, lattice_.storedSides(), first, values);
    }

private:
    /// A place in the world's planes, and a stored side's mask or `kWholeCell`.
    using DoorPart = std::pair<std::size_t, std::uint8_t>;
    static constexpr std::uint8_t kWholeCell = 0x80;

    bool hasDoor(std::size_t index, std::uint8_t part) const {
        return shutCells_.contains(static_cast<CellId>(index)) &&
               std::ranges::binary_search(shutParts_, DoorPart(index, part));
    }
    bool hasThinWall(Edge stored) const;
    void read(const Paged<std::uint8_t>& plane, std::uint8_t parts, Cell first,
              std::span<std::uint8_t> values) const;

    const SharedWorld* world_ = nullptr;
    Lattice lattice_;
    std::vector<bool> open_;
    SharedList<Door> doors_;          ///< With `open_`, what the rest was made from.
    std::vector<DoorPart> shutParts_; ///< Sorted.
    CellSet shutCells_;               ///< The places of those, for a quick no.
    bool hasShutEdges_ = false;
};

} // namespace navlib::detail
