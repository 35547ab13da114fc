#pragma once

#include "index/table_memory.h"

#include <map>
#include <mutex>
#include <set>

namespace navlib::detail {

/// Holds the tables of an index and of its later revisions. New tables fill the gaps that old ones
/// leave, so an index that is edited for hours stays as small, and on as few pages, as a fresh one.
/// Any thread may use it.
class TableArena : public std::enable_shared_from_this<TableArena> {
public:
    /// Every size is a multiple of this.
    static constexpr std::size_t kGrain = 16;

    /// The first `expected` bytes come from one piece of memory.
    explicit TableArena(std::size_t expected) : nextChunk_(expected) {}

    /// Uninitialised. The block keeps the arena alive.
    std::shared_ptr<std::byte> allocate(std::size_t size);

    /// Taken from the system, and not in any block.
    std::size_t spareBytes() const;

private:
    using BySize = std::set<std::pair<std::size_t, std::byte*>>;

    struct Block {
        std::size_t size;
        std::shared_ptr<TableMemory> chunk;
        /// Its entry for `free_` while it is in use, so that freeing allocates nothing.
        BySize::node_type entry;
    };
    using ByAddress = std::map<std::byte*, Block>;

    std::byte* take(std::size_t size);
    void addFree(std::byte* first, std::size_t size, std::shared_ptr<TableMemory> chunk);
    void release(std::byte* first);

    mutable std::mutex mutex_;
    ByAddress blocks_;
    BySize free_;
    std::size_t nextChunk_;
    std::size_t reserved_ = 0;
    std::size_t used_ = 0;
};

} // namespace navlib::detail
