#pragma once

#include "index/lanes.h"
#include "index/subdomain.h"
#include "index/table_arena.h"

namespace navlib::detail {

/// A separator's own cells form a binary hierarchy, in which each but the first and last has two *flanks*
/// that rank above it. Slot 6 has 4 and 8, and slot 8 has 0 and 16.
constexpr std::size_t lowerFlank(std::size_t slot) { return slot & (slot - 1); }
constexpr std::size_t upperFlank(std::size_t slot, std::size_t ownCount) {
    return std::min((slot | (slot - 1)) + 1, ownCount - 1);
}

/// A query needs no row for a cell whose flanks it reaches more cheaply by these margins: their rows then
/// lead to every cell of the boundary at no more cost.
enum class Margin : std::uint8_t {
    LowerAlone,
    UpperAlone,
    Main, ///< For either flank, if the other has its helping margin.
    LowerHelping,
    UpperHelping,
};
inline constexpr std::size_t kMarginCount = 5;

/// A view of a subdomain's tables. Backward tables describe the graph with its edges reversed.
class Tables {
public:
    explicit Tables(const Subdomain& domain) : domain_(domain), size_(domain.front.size()) {}

    /// Of a leaf: the next turning point on the cheapest way from an own cell to a slot of the boundary.
    std::uint8_t* turn(Way way, std::size_t own, std::size_t slot) const {
        return at<std::uint8_t>((domain_.tableFor(way) * domain_.ownCount + own) *
                                    (size_ - domain_.ownCount) +
                                slot - domain_.ownCount);
    }

    /// Of a leaf that `hasLeafCosts`: what those ways cost from an own cell, by slot in the boundary.
    float* leafCosts(Way way, std::size_t own) const {
        return at<float>(padded(leafEntryCount(), sizeof(float))) +
               (domain_.tableFor(way) * domain_.ownCount + own) * (size_ - domain_.ownCount);
    }
    std::size_t leafEntryCount() const {
        return domain_.wayCount() * domain_.ownCount * (size_ - domain_.ownCount);
    }

    /// By slot: its slot in the child's front, or `kNoSlot`.
    Slot* down(std::size_t child) const { return at<Slot>(child * size_ * sizeof(Slot)); }

    /// A packed row for each own cell, with the cheapest way to each later slot. One to the boundary may
    /// pass any cell of the subdomain; one to an own cell passes only the children's cells and earlier slots.
    float* costs(Way way) const {
        return at<float>(costsOffset() + domain_.tableFor(way) * entryCount() * sizeof(float));
    }

    /// By own cell.
    float* margins(Way way, Margin margin) const {
        return at<float>(2 * size_ * sizeof(Slot)) +
               (domain_.tableFor(way) * kMarginCount + static_cast<std::size_t>(margin)) * domain_.ownCount;
    }

    std::byte* viaAt(Way way, std::size_t entry) const {
        return domain_.tables + viasOffset() +
               (domain_.tableFor(way) * entryCount() + entry) * domain_.viaBytes();
    }

    std::size_t byteCount() const {
        const std::size_t bytes = domain_.isLeaf()
                                      ? padded(leafEntryCount(), sizeof(float)) +
                                            (domain_.hasLeafCosts ? leafEntryCount() * sizeof(float) : 0)
                                      : 2 * Subdomain::kSlack + viasOffset() +
                                            domain_.wayCount() * entryCount() * domain_.viaBytes();
        return padded(std::max<std::size_t>(bytes, 1), TableArena::kGrain);
    }

private:
    template <class T> T* at(std::size_t offset) const {
        return reinterpret_cast<T*>(domain_.tables + offset);
    }
    std::size_t entryCount() const { return packedCount(size_, domain_.ownCount); }

    std::size_t costsOffset() const {
        return 2 * size_ * sizeof(Slot) +
               domain_.wayCount() * kMarginCount * domain_.ownCount * sizeof(float);
    }

    std::size_t viasOffset() const {
        return costsOffset() + domain_.wayCount() * entryCount() * sizeof(float);
    }

    const Subdomain& domain_;
    std::size_t size_;
};

} // namespace navlib::detail
