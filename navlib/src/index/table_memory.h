#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>

namespace navlib::detail {

/// A block of uninitialised memory, aligned for any vector. Large ones ask for huge pages where the
/// system offers them, since queries jump all over their tables.
class TableMemory {
public:
    static constexpr std::size_t kHugePage = std::size_t{2} << 20;

    TableMemory() = default;
    explicit TableMemory(std::size_t size);

    std::byte* data() const { return bytes_.get(); }
    std::size_t size() const { return size_; }

    /// At least `count` items, of any value. It forgets what the block held.
    template <class T> T* reuseFor(std::size_t count) {
        if (const std::size_t bytes = count * sizeof(T); size_ < bytes) {
            *this = {};
            *this = TableMemory(bytes + std::min(bytes / 2, kHugePage / 8));
        }
        return reinterpret_cast<T*>(data());
    }

private:
    struct Free {
        std::align_val_t alignment;
        void operator()(std::byte* bytes) const { ::operator delete(bytes, alignment); }
    };

    std::unique_ptr<std::byte, Free> bytes_{nullptr, Free{}};
    std::size_t size_ = 0;
};

} // namespace navlib::detail
