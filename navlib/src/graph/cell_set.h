#pragma once

#include "graph/layout.h"

#include <span>
#include <vector>

namespace navlib::detail {

/// A few cells of a grid. It takes a bit a cell once it is used, and clears in time by its own size.
class CellSet {
public:
    explicit CellSet(const Layout& layout)
        : cellCount_(layout.size()), width_(static_cast<std::size_t>(layout.width())) {}

    bool empty() const { return ids_.empty(); }
    bool contains(CellId id) const { return !empty() && (bitsFrom(bitOf(id)) & 1) != 0; }
    /// False if it has neither the cell nor a neighbour. At the grid's edge it may be true for others.
    bool mayTouch(CellId id) const {
        const std::size_t left = bitOf(id) - 1;
        return !empty() && ((bitsFrom(left - width_) | bitsFrom(left) | bitsFrom(left + width_)) & 7) != 0;
    }
    /// In the order in which they were added.
    std::span<const CellId> ids() const { return ids_; }

    void add(CellId id) {
        if (contains(id))
            return;
        marks_.resize((cellCount_ + 2 * width_) / 8 + 3);
        ids_.push_back(id);
        marks_[bitOf(id) / 8] |= static_cast<std::uint8_t>(1U << bitOf(id) % 8);
    }

    void clear() {
        for (const CellId id : ids_)
            marks_[bitOf(id) / 8] = 0;
        ids_.clear();
    }

private:
    std::size_t bitOf(CellId id) const { return id + width_ + 1; }
    /// At least nine of them.
    unsigned bitsFrom(std::size_t bit) const {
        const std::uint8_t* bytes = &marks_[bit / 8];
        return (bytes[0] | unsigned{bytes[1]} << 8) >> bit % 8;
    }

    std::size_t cellCount_;
    std::size_t width_;
    std::vector<std::uint8_t> marks_; ///< With a row to spare at either end.
    std::vector<CellId> ids_;
};

} // namespace navlib::detail
