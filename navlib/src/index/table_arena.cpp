#include "index/table_arena.h"

#include <algorithm>

namespace navlib::detail {

std::shared_ptr<std::byte> TableArena::allocate(std::size_t size) {
    return {take(std::max(size, kGrain)),
            [arena = shared_from_this()](std::byte* first) { arena->release(first); }};
}

std::size_t TableArena::spareBytes() const {
    const std::scoped_lock lock(mutex_);
    return reserved_ - used_;
}

void TableArena::addFree(std::byte* first, std::size_t size, std::shared_ptr<TableMemory> chunk) {
    BySize entry{{size, first}};
    blocks_.emplace(first, Block{size, std::move(chunk), {}});
    free_.merge(entry);
}

std::byte* TableArena::take(std::size_t size) {
    const std::scoped_lock lock(mutex_);
    if (free_.empty() || free_.rbegin()->first < size) {
        const auto chunk = std::make_shared<TableMemory>(std::max(size, nextChunk_));
        addFree(chunk->data(), chunk->size(), chunk);
        reserved_ += chunk->size();
        nextChunk_ = std::min(reserved_ / 32 / kGrain * kGrain, TableMemory::kHugePage);
    }
    const auto best = free_.lower_bound({size, nullptr});
    std::byte* const first = best->second;
    Block& block = blocks_.find(first)->second;
    if (block.size > size)
        addFree(first + size, block.size - size, block.chunk);
    block.size = size;
    block.entry = free_.extract(best);
    used_ += size;
    return first;
}

void TableArena::release(std::byte* first) {
    const std::scoped_lock lock(mutex_);
    auto block = blocks_.find(first);
    BySize::node_type entry = std::move(block->second.entry);
    used_ -= block->second.size;
    const auto claim = [&](ByAddress::iterator other) {
        return other->second.chunk == block->second.chunk &&
               free_.erase({other->second.size, other->first}) > 0;
    };
    const auto joinNext = [&] {
        block->second.size += std::next(block)->second.size;
        blocks_.erase(std::next(block));
    };
    if (std::next(block) != blocks_.end() && claim(std::next(block)))
        joinNext();
    if (block != blocks_.begin() && claim(std::prev(block))) {
        --block;
        joinNext();
    }
    // A little spare memory stays, or each edit would take a chunk from the system and give it back.
    if (block->second.size == block->second.chunk->size() && reserved_ - used_ > used_ / 8) {
        reserved_ -= block->second.size;
        blocks_.erase(block);
        return;
    }
    entry.value() = {block->second.size, block->first};
    free_.insert(std::move(entry));
}

} // namespace navlib::detail
