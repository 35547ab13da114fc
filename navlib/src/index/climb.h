#pragma once

#include "index/leaf_walker.h"
#include "index/row_kernels.h"
#include "index/unpacker.h"

namespace navlib::detail {

/// The costs between one end of a query and the fronts of the subdomains above it, found level by level.
class Climb {
public:
    struct Level {
        const Subdomain* domain;
        float* costs;                        ///< By slot in the subdomain's front; padded.
        std::span<const std::uint32_t> rows; ///< Those that gave the boundary its costs.
    };

    /// The lowest subdomain above a cell that a query sees: its owner, unless that lies in a larger
    /// one without tables.
    static const Subdomain& footOf(const Index& index, Cell cell);

    /// Forward finds costs from the cells, and backward to them. They have the same foot. Only a climb
    /// from one cell can be traced.
    void begin(const Index& index, std::span<const Cell> cells, Way way, SubdomainSearch& search);
    /// Completes the costs of the current separator's own cells, for ways that end by going up to them.
    void spread(const RowFilter& filter);
    /// Chooses what `ascend` will read, and starts fetching it. Other work can hide the wait.
    void prepare(const RowFilter& filter);
    /// Then completes the boundary's costs, and carries them into the parent.
    void ascend();

    /// A whole climb, with no cost left out.
    void reachRoot(const Index& index, std::span<const Cell> cells, Way way, SubdomainSearch& search);

    std::size_t level() const { return level_; }
    bool isAtRoot() const { return level_ + 1 == levels_.size(); }
    const Subdomain& domain() const { return *levels_[level()].domain; }
    const float* costs() const { return levels_[level()].costs; }
    const Level& at(std::size_t level) const { return levels_[level]; }
    Cell cell() const { return cell_; }

    /// Adds the way between this end and a slot of a level.
    void trace(std::size_t level, std::size_t slot, Unpacker& unpacker);

private:
    /// The own cell whose row gave a slot its cost, if the level below did not.
    std::optional<std::size_t> rowBehind(std::size_t level, std::size_t slot) const;

    const Graph* graph_ = nullptr;
    Cell cell_;
    Way way_ = Way::Forward;
    std::size_t footSlot_ = 0;
    bool walksLeaf_ = false;
    std::vector<Level> levels_; ///< From the foot to the root.
    std::size_t level_ = 0;
    std::vector<Unpacker::Entry> entries_; ///< Scratch.
    LeafWalker leafWalker_;
    TableMemory memory_;
    TableMemory rowMemory_;
    std::uint32_t* freeRows_ = nullptr;
};

} // namespace navlib::detail
