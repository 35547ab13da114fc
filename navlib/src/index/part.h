#pragma once

#include "index/spot.h"

#include <memory>

namespace navlib::detail {

/// Names the cell that a way between two cells passes, by its number within a part: the cells of the
/// first child come first, then the second's, then the part's own.
using Via = std::uint32_t;
inline constexpr Via kDirect = ~Via{0}; ///< The way is one move or link.

/// A place in a part's front.
using Place = std::uint16_t;
inline constexpr Place kNoPlace = 0xFFFF;

// In a leaf's table of turns, besides the places of its own cells.
inline constexpr std::uint8_t kNoWay = 254;
inline constexpr std::uint8_t kArrive = 255;
inline constexpr std::size_t kMaxLeafCells = kNoWay;

/// Where entry (row, column) lies when each row of `size` columns holds only those after its own.
constexpr std::size_t packedAt(std::size_t size, std::size_t row, std::size_t column) {
    return row * (2 * size - row - 3) / 2 + column - 1;
}

/// How many entries the first `rows` such rows hold.
constexpr std::size_t packedCount(std::size_t size, std::size_t rows) {
    return rows * (2 * size - rows - 1) / 2;
}

/// The cheapest ways through a part between the cells of its boundary, packed; by `Way`, where
/// backward is empty unless the part is directed.
struct Crossings {
    std::array<std::vector<float>, 2> costs;
    std::array<std::vector<Via>, 2> vias;
};

/// A node of the dissection: a set of cells. A leaf owns all of its cells. Any other part owns a
/// separator, and its two children share the rest.
///
/// Its *boundary* is the cells outside it that are joined to it, all of which its ancestors own. Its
/// *front* is its own cells in row order, then the boundary with the deepest owners' cells first. So a
/// child's boundary is a subsequence of its parent's front.
struct alignas(64) Part {
    // What unpacking reads fills the first cache line.
    std::vector<Spot> front;
    std::array<std::unique_ptr<Part>, 2> children;
    std::byte* tables = nullptr; ///< Laid out by `Tables`. Null if the budget left them out.
    std::array<std::uint32_t, 2> childCells{};
    std::uint32_t ownCount = 0;
    std::uint16_t depth = 0;
    bool directed = false; ///< Some edge in it differs from its reverse, so tables come in pairs.
    bool dirty = true;     ///< Its boundary and tables are out of date. So are its ancestors'.
    Part* parent = nullptr;
    float evenCost = 0; ///< Of a leaf: what each cell of its front costs, or 0 if they differ.

    std::uint32_t id = 0;
    std::uint32_t ownWhenSplit = 0; ///< With `cellsWhenSplit`, tells when edits have spoilt the split.
    std::uint32_t cellsWhenSplit = 0;
    std::size_t tableCapacity = 0;
    std::size_t heapBytes = 0; ///< Of it and all below it, besides tables in their first place.
    std::unique_ptr<std::vector<std::byte>> outgrown; ///< Holds tables that no longer fit their first place.
    std::unique_ptr<Crossings> crossings;             ///< Kept in large parts, to make updates quick.

    bool isLeaf() const { return children[0] == nullptr; }
    /// Whether it is a separator with tables.
    bool hasRows() const { return tables != nullptr && !isLeaf(); }
    std::size_t cellCount() const { return std::size_t{childCells[0]} + childCells[1] + ownCount; }
    Via firstOwnVia() const { return childCells[0] + childCells[1]; }
    std::span<const Spot> own() const { return std::span(front).first(ownCount); }
    std::span<const Spot> boundary() const { return std::span(front).subspan(ownCount); }
    std::size_t wayCount() const { return directed ? 2 : 1; }
    std::size_t tableFor(Way way) const {
        return static_cast<std::size_t>(directed) & static_cast<std::size_t>(way);
    }
    std::size_t sideInParent() const { return parent->children[1].get() == this ? 1 : 0; }

    /// The place of one of its own cells.
    std::size_t placeOf(Spot spot) const {
        return static_cast<std::size_t>(std::ranges::lower_bound(own(), spot) - own().begin());
    }
};

/// The deepest part that holds both.
template <class P> P& commonAncestor(P& a, P& b) {
    P* first = &a;
    P* second = &b;
    while (first->depth > second->depth)
        first = first->parent;
    while (second->depth > first->depth)
        second = second->parent;
    for (; first != second; second = second->parent)
        first = first->parent;
    return *first;
}

/// Calls `visit(part)` for a part and all below it, parents first, while `visit` returns true.
template <class P, class Visit> void forEachPart(P& part, const Visit& visit) {
    if (!visit(part) || part.isLeaf())
        return;
    for (const auto& child : part.children)
        forEachPart(static_cast<P&>(*child), visit);
}

} // namespace navlib::detail
