#pragma once

#include "index/cell_key.h"

#include <numeric>

namespace navlib::detail {

/// A set of cells, as stretches of rows in row order.
class Runs {
public:
    /// The cells from `first` on, `length` of them.
    struct Run {
        Cell first;
        int length;
    };

    /// The run comes after all others. It may be empty.
    void add(Run run) {
        if (run.length <= 0)
            return;
        cellCount_ += static_cast<std::size_t>(run.length);
        box_ = box_.united({run.first.x, run.first.y, run.length, 1});
        if (!runs_.empty() && runs_.back().first + Cell{runs_.back().length, 0} == run.first)
            runs_.back().length += run.length;
        else
            runs_.push_back(run);
    }

    void reserve(std::size_t runs) { runs_.reserve(runs); }

    std::span<const Run> all() const { return runs_; }
    std::size_t cellCount() const { return cellCount_; }
    Rect box() const { return box_; }

    std::vector<CellKey> keys() const {
        std::vector<CellKey> keys(cellCount_);
        auto next = keys.begin();
        for (const Run run : runs_) {
            std::iota(next, next + run.length, keyOf(run.first));
            next += run.length;
        }
        return keys;
    }

private:
    std::vector<Run> runs_;
    std::size_t cellCount_ = 0;
    Rect box_;
};

} // namespace navlib::detail
