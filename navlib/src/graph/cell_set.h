#pragma once

#include "graph/layout.h"

#include <span>
#include <vector>

namespace navlib::detail {

/// A few cells of a grid. It takes a bit a cell once it is used, and clears in time by its own size.
class CellSet {
public:
    explicit CellSet(const Layout& layout) : cellCount_(layout.size()) {}

    bool empty() const { return ids_.empty(); }
    bool contains(CellId id) const { return !empty() && marks_[id]; }
    /// In the order in which they were added.
    std::span<const CellId> ids() const { return ids_; }

    void add(CellId id) {
        if (contains(id))
            return;
        marks_.resize(cellCount_);
        ids_.push_back(id);
        marks_[id] = true;
    }

    void clear() {
        for (const CellId id : ids_)
            marks_[id] = false;
        ids_.clear();
    }

private:
    std::size_t cellCount_;
    std::vector<bool> marks_;
    std::vector<CellId> ids_;
};

} // namespace navlib::detail
