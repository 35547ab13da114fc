#pragma once

#include "navlib/search/nodes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace navlib {

/// A priority queue of nodes. Given the scale of the priorities, it parks entries in a ring of
/// buckets and sorts only the bucket whose turn has come, which keeps its heap tiny.
class OpenList {
public:
    struct Tuning {
        /// The span of priorities in one bucket. 0 keeps everything in one heap.
        double bucketWidth = 0;
        /// False leaves a bucket unsorted. That is right for Dijkstra if no edge is cheaper than the width.
        bool sorted = true;
    };

    void reset(Tuning tuning) {
        perBucket_ = tuning.bucketWidth > 0 ? 1 / tuning.bucketWidth : 0;
        sorted_ = tuning.sorted;
        current_ = 0;
        near_.clear();
        far_.clear();
        parked_.clear();
        free_ = kNoNode;
        filled_.fill(0);
        parkedCount_ = 0;
    }

    /// Both numbers are 0 or more. The lowest priority leaves first, and among equals the lowest tie.
    void push(NodeId node, double priority, double tie) {
        // Priorities keep 29 bits of fraction, so sums that differ only by rounding count as equal.
        const std::uint64_t major = (std::bit_cast<std::uint64_t>(priority) + (1U << 22)) >> 23;
        const std::uint32_t minor = (std::bit_cast<std::uint32_t>(static_cast<float>(tie)) << 1) >> 8;
        place({major << 24 | minor, node, kNoNode});
    }

    /// The next node for which `isWanted` holds, or `kNoNode`. Entries before it are dropped.
    template <class IsWanted> NodeId pop(const IsWanted& isWanted) {
        while (!near_.empty() || advance(isWanted)) {
            const NodeId node = (sorted_ ? popHeap(near_) : popBack(near_)).node;
            if (isWanted(node))
                return node;
        }
        return kNoNode;
    }

private:
    static constexpr std::uint64_t kRing = 2048;

    struct Entry {
        std::uint64_t key;
        NodeId node;
        std::uint32_t next; ///< In the same bucket.
    };

    std::uint64_t bucketOf(const Entry& entry) const {
        const double bucket = std::bit_cast<double>(entry.key >> 24 << 23) * perBucket_;
        return static_cast<std::uint64_t>(static_cast<std::int64_t>(bucket < 4e18 ? bucket : 4e18));
    }

    void place(const Entry& entry) {
        const std::uint64_t bucket = bucketOf(entry);
        if (bucket <= current_)
            addNear(entry);
        else if (bucket - current_ < kRing)
            park(entry, bucket % kRing);
        else
            pushHeap(far_, entry);
    }

    void addNear(const Entry& entry) {
        if (sorted_)
            pushHeap(near_, entry);
        else
            near_.push_back(entry);
    }

    void park(Entry entry, std::uint64_t slot) {
        const std::uint64_t bit = std::uint64_t{1} << (slot % 64);
        entry.next = heads_[slot] | ((filled_[slot / 64] & bit) != 0 ? 0 : kNoNode);
        filled_[slot / 64] |= bit;
        ++parkedCount_;
        if (free_ == kNoNode) {
            heads_[slot] = static_cast<std::uint32_t>(parked_.size());
            parked_.push_back(entry);
        } else {
            heads_[slot] = free_;
            free_ = parked_[free_].next;
            parked_[heads_[slot]] = entry;
        }
    }

    /// Moves on to the next bucket that holds a wanted entry. False if there is none.
    template <class IsWanted> bool advance(const IsWanted& isWanted) {
        while (near_.empty()) {
            if (parkedCount_ > 0) {
                current_ = nextFilledBucket();
                unpark(current_ % kRing, isWanted);
            } else if (!far_.empty()) {
                current_ = bucketOf(far_.front());
            } else {
                return false;
            }
            while (!far_.empty() && bucketOf(far_.front()) - current_ < kRing)
                place(popHeap(far_));
        }
        return true;
    }

    std::uint64_t nextFilledBucket() const {
        for (std::uint64_t bucket = current_ + 1;; bucket += 64 - bucket % 64) {
            if (const std::uint64_t bits = filled_[bucket % kRing / 64] >> (bucket % 64); bits != 0)
                return bucket + static_cast<std::uint64_t>(std::countr_zero(bits));
        }
    }

    template <class IsWanted> void unpark(std::uint64_t slot, const IsWanted& isWanted) {
        filled_[slot / 64] &= ~(std::uint64_t{1} << (slot % 64));
        for (std::uint32_t at = heads_[slot]; at != kNoNode; --parkedCount_) {
            const Entry entry = parked_[at];
            if (isWanted(entry.node))
                addNear(entry);
            parked_[at].next = free_;
            free_ = at;
            at = entry.next;
        }
    }

    // The heap is written out because the standard one orders equal keys differently from one
    // library to the next, and paths must be the same everywhere.
    static void siftUp(std::vector<Entry>& heap, std::size_t at, const Entry& entry) {
        for (; at > 0 && entry.key < heap[(at - 1) / 2].key; at = (at - 1) / 2)
            heap[at] = heap[(at - 1) / 2];
        heap[at] = entry;
    }

    static void pushHeap(std::vector<Entry>& heap, const Entry& entry) {
        heap.push_back(entry);
        siftUp(heap, heap.size() - 1, entry);
    }

    static Entry popBack(std::vector<Entry>& entries) {
        const Entry last = entries.back();
        entries.pop_back();
        return last;
    }

    static Entry popHeap(std::vector<Entry>& heap) {
        const Entry top = heap.front();
        const std::size_t last = heap.size() - 1;
        std::size_t at = 0;
        for (std::size_t child = 1; child < last; child = 2 * at + 1) {
            child += static_cast<std::size_t>(heap[child + 1].key < heap[child].key && child + 1 < last);
            heap[at] = heap[child];
            at = child;
        }
        siftUp(heap, at, Entry(heap[last]));
        heap.pop_back();
        return top;
    }

    double perBucket_ = 0;
    bool sorted_ = true;
    std::uint64_t current_ = 0;
    std::vector<Entry> near_;   ///< Up to the current bucket.
    std::vector<Entry> parked_; ///< In the ring, chained by bucket.
    std::vector<Entry> far_;    ///< Beyond the ring; a heap.
    std::array<std::uint32_t, kRing> heads_{};
    std::array<std::uint64_t, kRing / 64> filled_{};
    std::uint32_t free_ = kNoNode;
    std::size_t parkedCount_ = 0;
};

} // namespace navlib
