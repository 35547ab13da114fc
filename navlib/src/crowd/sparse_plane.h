#pragma once

#include "graph/layout.h"

#include <vector>

namespace navlib::detail {

/// A vector with room set aside, which its copies have too. Room that is never used is never touched.
template <class T> struct Reserved : std::vector<T> {
    explicit Reserved(std::size_t room) { this->reserve(room); }
    Reserved(const Reserved& other) : Reserved(other.capacity()) { this->assign(other.begin(), other.end()); }
    Reserved& operator=(const Reserved&) = delete;
    ~Reserved() = default;
};

/// A value for each cell, which takes memory only near the cells that were written to. It allocates only
/// when those are more than a million.
template <class T> class SparsePlane {
public:
    explicit SparsePlane(std::size_t size)
        : starts_(size / kPage + 1), values_(std::min(size, std::size_t{1} << 20) + 2 * kPage) {
        values_.resize(kPage); // Stands for every page that has not been written to.
    }

    const T& operator[](CellId id) const { return values_[starts_[id / kPage] + id % kPage]; }

    /// The reference lasts until the next call.
    T& edit(CellId id) {
        std::uint32_t& start = starts_[id / kPage];
        if (start == 0) [[unlikely]] {
            start = static_cast<std::uint32_t>(values_.size());
            values_.resize(values_.size() + kPage);
        }
        return values_[start + id % kPage];
    }

    std::size_t byteCount() const { return starts_.size() * sizeof(starts_[0]) + values_.size() * sizeof(T); }

private:
    static constexpr std::size_t kPage = 16;

    std::vector<std::uint32_t> starts_;
    Reserved<T> values_;
};

} // namespace navlib::detail
