#pragma once

#include "graph/graph.h"

namespace navlib::detail {

/// A cell as y * 65536 + x. Keys sort in row order, and give their coordinates without a division.
using CellKey = std::uint32_t;

constexpr CellKey keyOf(Cell cell) {
    return static_cast<CellKey>(cell.y) << 16 | static_cast<CellKey>(cell.x);
}
constexpr Cell cellAt(CellKey key) { return {static_cast<int>(key & 0xFFFF), static_cast<int>(key >> 16)}; }

/// Calls `visit(cell)` for each cell that a move or a link joins to `cell`, in either direction.
template <class Visit> void forEachJoined(const Graph& graph, Cell cell, const Visit& visit) {
    const CellId id = graph.layout().idOf(cell);
    forEachDirection(graph.joins(id), [&](unsigned d) { visit(cell + kSteps[d]); });
    if (!graph.hasLinks(id))
        return;
    for (const Way way : kWays) {
        for (const LinkEdge& link : graph.linksAt(id, way))
            visit(graph.layout().cellOf(link.there));
    }
}

/// Finds a key's slot in a list.
class SlotMap {
public:
    static constexpr std::uint32_t kAbsent = ~0U;

    void assign(std::span<const CellKey> keys) {
        shift_ = 32 - static_cast<int>(std::bit_width(4 * keys.size() + 1));
        buckets_.assign(std::size_t{1} << (32 - shift_), {});
        for (std::uint32_t slot = 0; slot < keys.size(); ++slot)
            buckets_[bucketOf(keys[slot])] = {keys[slot], slot};
    }

    std::uint32_t find(CellKey key) const { return buckets_[bucketOf(key)].slot; }

private:
    struct Bucket {
        CellKey key = 0;
        std::uint32_t slot = kAbsent;
    };

    std::size_t bucketOf(CellKey key) const {
        std::size_t bucket = key * 0x9E3779B1U >> shift_;
        while (buckets_[bucket].key != key && buckets_[bucket].slot != kAbsent)
            bucket = (bucket + 1) & (buckets_.size() - 1);
        return bucket;
    }

    std::vector<Bucket> buckets_;
    int shift_ = 0;
};

} // namespace navlib::detail
