#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

namespace navlib::detail {

/// An array whose copies share their pages until one of them writes. So a copy is cheap, and two copies
/// can be compared by the pages that they do not share. Pages never written to take no memory.
///
/// Threads may read copies of one array freely. Whoever writes to a copy keeps its source alive meanwhile.
template <class T> class Paged {
public:
    Paged() = default;
    explicit Paged(std::size_t size, T value = {}) : size_(size), blank_(allocate()) {
        std::fill_n(blank_.get(), pageSize(), value);
        pages_.assign((size + kMask) >> kShift, blank_);
    }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T operator[](std::size_t index) const { return pages_[index >> kShift].get()[index & kMask]; }

    /// The value's address, if the two beside it lie beside it in memory; or null.
    const T* around(std::size_t index) const {
        return ((index + 1) & kMask) < 2 ? nullptr : pages_[index >> kShift].get() + (index & kMask);
    }

    void read(std::size_t first, std::span<T> values) const {
        forEachStretch(first, values.size(), [&](std::size_t at, std::size_t count) {
            std::copy_n(pages_[at >> kShift].get() + (at & kMask), count, values.data() + (at - first));
        });
    }

    /// The values from `first` on, as many of `count` as lie in one page.
    std::span<const T> stretch(std::size_t first, std::size_t count) const {
        return {pages_[first >> kShift].get() + (first & kMask),
                std::min(count, kMask + 1 - (first & kMask))};
    }

    /// A page stays shared if it holds these values already. True if any differed.
    bool write(std::size_t first, std::span<const T> values) {
        bool changed = false;
        forEachStretch(first, values.size(), [&](std::size_t at, std::size_t count) {
            std::shared_ptr<Page>& page = pages_[at >> kShift];
            const T* source = values.data() + (at - first);
            if (areSame(source, page.get() + (at & kMask), count))
                return;
            if (page.use_count() > 1) {
                std::shared_ptr<Page> own = allocate();
                std::copy_n(page.get(), pageSize(), own.get());
                page = std::move(own);
            }
            std::copy_n(source, count, page.get() + (at & kMask));
            changed = true;
        });
        return changed;
    }

    void set(std::size_t index, T value) {
        if (const std::shared_ptr<Page>& page = pages_[index >> kShift]; page.use_count() == 1)
            page.get()[index & kMask] = value;
        else
            write(index, {&value, 1});
    }

    /// Calls `visit(index)` in order for each value that differs. The other has the same size.
    template <class Visit> void forEachDifference(const Paged& other, const Visit& visit) const {
        constexpr std::size_t kBlock = 256;
        forEachStretch(0, size_, [&](std::size_t first, std::size_t count) {
            const T* ours = pages_[first >> kShift].get();
            const T* theirs = other.pages_[first >> kShift].get();
            for (std::size_t block = 0; block < count && ours != theirs; block += kBlock) {
                const std::size_t end = std::min(count, block + kBlock);
                if (areSame(ours + block, theirs + block, end - block))
                    continue;
                for (std::size_t i = block; i < end; ++i) {
                    if (ours[i] != theirs[i])
                        visit(first + i);
                }
            }
        });
    }

    /// Of the pages that have been written to.
    std::size_t byteCount() const {
        return (pages_.size() - static_cast<std::size_t>(std::ranges::count(pages_, blank_))) * pageSize() *
               sizeof(T);
    }

private:
    using Page = T[]; // NOLINT(modernize-avoid-c-arrays): its length is chosen at run time

    static constexpr unsigned kShift = sizeof(T) > 4 ? 12 : 14;
    static constexpr std::size_t kMask = (std::size_t{1} << kShift) - 1;

    static bool areSame(const T* a, const T* b, std::size_t count) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are what sharing needs
        return std::memcmp(a, b, count * sizeof(T)) == 0;
    }

    std::size_t pageSize() const { return std::min(size_, kMask + 1); }
    std::shared_ptr<Page> allocate() const { return std::shared_ptr<Page>(new T[pageSize()]); }

    /// Calls `visit(first, count)` for the piece of a range in each page.
    template <class Visit>
    static void forEachStretch(std::size_t first, std::size_t count, const Visit& visit) {
        for (const std::size_t end = first + count; first < end; first = (first | kMask) + 1)
            visit(first, std::min(end, (first | kMask) + 1) - first);
    }

    std::size_t size_ = 0;
    std::shared_ptr<Page> blank_;
    std::vector<std::shared_ptr<Page>> pages_;
};

} // namespace navlib::detail
