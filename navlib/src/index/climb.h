#pragma once

#include "index/leaf_walker.h"
#include "index/row_kernels.h"
#include "index/unpacker.h"

namespace navlib::detail {

/// The costs between one end of a query and the fronts of the parts above it, found level by level.
class Climb {
public:
    struct Level {
        const Part* part;
        float* costs;                        ///< By place in the part's front; padded.
        std::span<const std::uint32_t> rows; ///< Those that gave the boundary its costs.
    };

    /// The lowest part above a cell that a query sees: its owner, unless that lies in a searched part.
    static const Part& footOf(const Index& index, Cell cell);

    /// Forward finds costs from the cell, and backward to it.
    void begin(const Index& index, Cell cell, Way way, PartSearch& search);
    /// Completes the costs of the current separator's own cells, for ways that end by going up to them.
    void spread(const RowFilter& filter);
    /// Chooses what `ascend` will read, and starts fetching it. Other work can hide the wait.
    void prepare(const RowFilter& filter);
    /// Then completes the boundary's costs, and carries them into the parent.
    void ascend();

    /// A whole climb, with no cost left out.
    void reachRoot(const Index& index, Cell cell, Way way, PartSearch& search);

    std::size_t level() const { return levels_.size() - 1; }
    const Part& part() const { return *levels_[level()].part; }
    const float* costs() const { return levels_[level()].costs; }
    const Level& at(std::size_t level) const { return levels_[level]; }
    Cell cell() const { return cell_; }

    /// Adds the way between this end and a place of a level. That place is next to `position` in the
    /// path: right after it going forward, and at it going backward.
    void trace(std::size_t level, std::size_t place, Unpacker& unpacker, Unpacker::Position position) const;

private:
    float* push(const Part& part);

    /// The own cell whose row gave a place its cost, if the level below did not.
    std::optional<std::size_t> rowBehind(std::size_t level, std::size_t place) const;

    const Graph* graph_ = nullptr;
    Cell cell_;
    Way way_ = Way::Forward;
    std::size_t footPlace_ = 0;
    std::vector<Level> levels_;
    LeafWalker leafWalker_;
    TableMemory memory_;
    TableMemory rowMemory_;
    float* free_ = nullptr;
    std::uint32_t* freeRows_ = nullptr;
};

} // namespace navlib::detail
