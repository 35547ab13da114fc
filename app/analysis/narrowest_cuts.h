#pragma once

#include "analysis/analysis_context.h"

namespace waypaint {

/// For each cell of a path on one floor, the fewest cells that would wall the floor off across it.
///
/// Such a cut runs from the floor's rim to the path on either side. So it is two shortest ways over the
/// corners of cells, on which following a wall is free and crossing a cell costs 1: a minimum cut of a planar
/// graph is a shortest path in its dual.
class NarrowestCuts {
public:
    /// The width where the path cannot be cut, such as at its ends.
    static constexpr int kNoCut = 1 << 28;

    struct Opening {
        std::vector<Cell> cells; ///< From side to side.
        bool hasPillars = false;
        int jambs = 0; ///< How many of its two ends have a wall along a side, and not only at a corner.
        bool isStraight = false;
    };

    /// The cells are the positions of the query's agent.
    NarrowestCuts(const AnalysisContext& context, navlib::Query& query, int floor);

    /// Each cell of the path is a move from the one before. It takes time for the whole floor.
    void measure(std::span<const Cell> path);
    /// By the path's cells.
    const std::vector<int>& widths() const { return widths_; }
    /// The part of the cut at one of them that is one opening. A pillar does not end that, and a wall does.
    Opening openingAt(std::size_t step) const;

private:
    using Index = std::int32_t; ///< Of a cell or a corner, in axial coordinates.

    /// One of the cells that meet at a corner.
    struct Touch {
        Index cell;         ///< From the corner's owner.
        std::size_t corner; ///< Which of that cell's it is.
    };

    /// The part of a cut on one side of the path.
    struct Flank {
        int width = kNoCut;
        Index corner = -1;    ///< Where it leaves the path,
        std::size_t step = 0; ///< and from which of its cells.
    };

    void listCorners();
    void readFloor(navlib::Query& query);
    Index cornerOnRim() const;
    void flood();
    Index indexOf(Cell cell) const;
    Cell cellOf(Index index) const;
    /// Corner k lies between sides k and k + 1.
    Index cornerOf(Index cell, std::size_t corner) const {
        return cell * owned_ + corners_[corner % corners_.size()];
    }
    /// In half sides, clockwise: side k is at 2k, and corner k at 2k + 1.
    std::size_t bearing(Cell from, Cell to) const;
    /// By the corners of one of the path's cells that lie clockwise between two bearings.
    Flank nearestFlank(std::size_t step, std::size_t from, std::size_t to) const;
    /// Many cuts are as narrow. One that runs straight from wall to wall through the path's cell reads best.
    /// False if there is none.
    bool straighten(std::vector<Cell>& cut, std::size_t step) const;

    const AnalysisContext& context_;
    navlib::Lattice lattice_;
    int floor_;
    std::vector<navlib::Direction> sides_;
    Rect box_;    ///< Holds the floor in axial coordinates, with a margin.
    Index owned_; ///< How many of its corners a cell numbers. Its neighbours number the others.
    std::vector<Index> corners_;              ///< Where each of a cell's corners is, from its first.
    std::vector<std::vector<Touch>> touches_; ///< For each corner that a cell owns.
    std::vector<std::uint8_t> cells_;         ///< A bit for each closed side, and one for an open cell.
    std::vector<int> distances_;              ///< By corner: from the rim.
    std::vector<Index> lastCrossed_; ///< By corner: the corner from which its way last crossed a cell, or -1.
    std::vector<Index> crossed_;     ///< By corner: that cell.
    std::vector<std::uint8_t>
        isOnPath_; ///< By corner: a diagonal move runs over it, so no way goes on from it.
    std::vector<Cell> path_;
    std::array<std::vector<Flank>, 2> flanks_; ///< Left and right, by the path's cells.
    std::vector<int> widths_;
};

} // namespace waypaint
