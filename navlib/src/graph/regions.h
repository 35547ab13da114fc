#pragma once

#include "graph/graph.h"

#include <optional>

namespace navlib::detail {

/// The sets of positions that moves and links join, direction aside. Cells are labelled within
/// tiles and the tiles' labels are then merged, so an update relabels only the tiles that it touches.
class Regions {
public:
    static constexpr int kSide = 64; ///< Of a tile.

    explicit Regions(const Graph& graph);

    void refresh(const Graph& graph, const GraphDelta& delta);

    /// The agent must fit at the cell.
    int of(Cell cell) const { return static_cast<int>(regionOfPiece_[pieceAt(cell)]); }

    static Cell tileOf(Cell cell) { return {cell.x / kSide, cell.y / kSide}; }
    static Rect tilesOver(Rect cells);
    Rect cellsOf(Cell tile) const;
    /// Whether the tile has a position of the region or, without one, of any.
    bool tileHolds(Cell tile, std::optional<int> region) const;

    static std::size_t bytesFor(const Grid& grid) { return grid.cellCount() * sizeof(Label); }

private:
    using Label = std::uint16_t;

    /// A move from a piece of this tile into a later tile.
    struct Crossing {
        Label label;
        Cell to;
    };

    struct Tile {
        std::uint32_t firstPiece = 0;
        std::uint32_t pieceCount = 0;
        std::vector<Crossing> crossings;
    };

    std::uint32_t pieceAt(Cell cell) const {
        return tiles_[tileLayout_.idOf(tileOf(cell))].firstPiece + labels_[layout_.idOf(cell)];
    }
    void rebuild(const Graph& graph, std::span<const Rect> areas);
    void label(const Graph& graph, Cell tile);
    void findCrossings(const Graph& graph, Cell tile);
    void merge(const Graph& graph);

    Layout layout_;
    Layout tileLayout_;
    std::vector<Label> labels_;
    std::vector<Tile> tiles_;
    std::vector<std::uint32_t> regionOfPiece_;
};

} // namespace navlib::detail
