#pragma once

#include "index/part.h"

namespace navlib::detail {

/// A separator's own cells form a binary hierarchy, in which each but the first and last has two *flanks*
/// that rank above it. Place 6 has 4 and 8, and place 8 has 0 and 16.
constexpr std::size_t lowerFlank(std::size_t place) { return place & (place - 1); }
constexpr std::size_t upperFlank(std::size_t place, std::size_t ownCount) {
    return std::min((place | (place - 1)) + 1, ownCount - 1);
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

/// A view of a part's tables. Backward tables describe the graph with its edges reversed.
class Tables {
public:
    /// Vector loads may start this far before a part's tables, and end this far after them.
    static constexpr std::size_t kSlack = 64;

    explicit Tables(const Part& part) : part_(part), size_(part.front.size()) {}

    /// Of a leaf: the next turning point on the cheapest way from an own cell to a place of the boundary.
    std::uint8_t* turn(Way way, std::size_t own, std::size_t place) const {
        return at<std::uint8_t>((part_.tableFor(way) * part_.ownCount + own) * (size_ - part_.ownCount) +
                                place - part_.ownCount);
    }

    /// By place: its place in the child's front, or `kNoPlace`.
    Place* down(std::size_t child) const { return at<Place>(child * size_ * sizeof(Place)); }

    /// A packed row for each own cell, with the cheapest way to each later place. One to the boundary may
    /// pass any cell of the part; one to an own cell passes only the children's cells and earlier places.
    float* costs(Way way) const {
        return at<float>(costsOffset() + part_.tableFor(way) * entryCount() * sizeof(float));
    }

    /// By own cell.
    float* margins(Way way, Margin margin) const {
        return at<float>(2 * size_ * sizeof(Place)) +
               (part_.tableFor(way) * kMarginCount + static_cast<std::size_t>(margin)) * part_.ownCount;
    }

    /// Most parts have so few cells that a `Via` fits 16 bits.
    bool hasShortVias() const { return part_.cellCount() < 0xFFFF; }
    std::byte* viaAt(Way way, std::size_t entry) const {
        return part_.tables + viasOffset() + (part_.tableFor(way) * entryCount() + entry) * viaBytes();
    }

    std::size_t byteCount() const {
        const std::size_t bytes = part_.isLeaf()
                                      ? part_.wayCount() * part_.ownCount * (size_ - part_.ownCount)
                                      : viasOffset() + part_.wayCount() * entryCount() * viaBytes();
        return (bytes + 3) / 4 * 4;
    }

private:
    template <class T> T* at(std::size_t offset) const { return reinterpret_cast<T*>(part_.tables + offset); }
    std::size_t entryCount() const { return packedCount(size_, part_.ownCount); }
    std::size_t viaBytes() const { return hasShortVias() ? 2 : 4; }

    std::size_t costsOffset() const {
        return 2 * size_ * sizeof(Place) + part_.wayCount() * kMarginCount * part_.ownCount * sizeof(float);
    }

    std::size_t viasOffset() const { return costsOffset() + part_.wayCount() * entryCount() * sizeof(float); }

    const Part& part_;
    std::size_t size_;
};

} // namespace navlib::detail
