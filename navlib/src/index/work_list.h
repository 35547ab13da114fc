#pragma once

#include <span>
#include <utility>
#include <vector>

namespace navlib::detail {

/// A list whose writer makes room first, and may then decide without a branch whether an item stays.
template <class T> class WorkList {
public:
    void makeRoom(std::size_t more) {
        if (size_ + more >= items_.size())
            items_.resize(2 * (size_ + more) + 256);
    }

    void add(const T& item, bool keep = true) {
        items_[size_] = item;
        size_ += static_cast<std::size_t>(keep);
    }

    /// Empties the list. The items stay valid until it is next written.
    std::span<const T> take() { return {items_.data(), std::exchange(size_, 0)}; }
    std::size_t size() const { return size_; }
    T& operator[](std::size_t index) { return items_[index]; }

private:
    std::vector<T> items_;
    std::size_t size_ = 0;
};

} // namespace navlib::detail
