#pragma once

#include "data/shared_world.h"
#include "graph/layout.h"

#include <optional>

namespace navlib::detail {

class Graph;

/// The sets of positions that moves and links join, direction aside. Cells are labelled within
/// tiles and the tiles' labels are then merged, so an update relabels only the tiles that it touches.
class Regions {
public:
    static constexpr int kSide = 64; ///< Of a tile.

    /// Of a graph with no positions.
    explicit Regions(const Layout& layout);

    /// Catches up with a graph that changed only in its links, and in the fit and moves of cells in `areas`.
    void refresh(const Graph& graph, std::span<const Rect> areas);

    /// The agent must fit at the cell.
    int of(Cell cell) const { return static_cast<int>(regionOfPiece_[pieceAt(cell)]); }

    static Cell tileOf(Cell cell) { return {cell.x / kSide, cell.y / kSide}; }
    static Rect tilesOver(Rect cells);
    Rect cellsOf(Cell tile) const;
    /// Whether the tile has a position of the region or, without one, of any.
    bool tileHolds(Cell tile, std::optional<int> region) const;

    std::size_t byteCount() const { return labels_.byteCount(); }

private:
    using Label = std::uint16_t;

    /// A move from a piece of this tile into a later tile.
    struct Exit {
        Label label;
        Cell to;
    };

    struct Tile {
        std::uint32_t firstPiece = 0;
        std::uint32_t pieceCount = 0;
        SharedList<Exit> exits;
    };

    std::uint32_t pieceAt(Cell cell) const {
        return tiles_[tileLayout_.idOf(tileOf(cell))].firstPiece + labels_[layout_.idOf(cell)];
    }
    void label(const Graph& graph, Cell tile);
    void findExits(const Graph& graph, Cell tile);
    void merge(const Graph& graph);

    Layout layout_;
    Layout tileLayout_;
    Paged<Label> labels_;
    std::vector<Tile> tiles_;
    std::vector<std::uint32_t> regionOfPiece_;
};

} // namespace navlib::detail
