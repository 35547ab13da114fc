#pragma once

#include "index/climb.h"

namespace navlib::detail {

/// A hub label: the cheapest costs between a set of cells and the separators above them. Every path
/// passes a separator that lies above both of its ends, so two labels give its cost with no search.
class Label {
public:
    struct Entry {
        const Subdomain* domain;
        std::size_t offset; ///< Of its own cells' costs. A subdomain without rows has none, and holds one of
                            ///< the cells.
    };

    /// The working memory for making labels.
    struct Scratch {
        Climb climb;
        SubdomainSearch search;
        std::vector<std::pair<SubdomainId, Cell>> byFoot;
        std::vector<Cell> group;
    };

    /// Forward finds costs from the cells, and backward to them. Cells that the index lacks are skipped.
    /// The index outlives the label.
    Effort assign(const Index& index, std::span<const Cell> cells, Way way, Scratch& scratch);

    /// Sorted by the subdomains' ids.
    std::span<const Entry> entries() const { return entries_; }
    const float* costs(const Entry& entry) const { return &costs_[entry.offset]; }

    /// No path from these cells to those of a backward label costs less. It is exact, but for giving 0 where
    /// both have a cell in one leaf, or in one subdomain without tables.
    float leastCostTo(const Label& other) const;

private:
    void add(const Subdomain& domain, const float* costs);

    std::vector<Entry> entries_;
    std::vector<float> costs_; ///< Ends with room for a vector.
};

} // namespace navlib::detail
