#pragma once

#include "index/cell_key.h"
#include "work/steps.h"

#include <memory>

namespace navlib::detail {

/// Names the cell that a way between two cells passes, by its number within a subdomain: the cells of the
/// first child come first, then the second's, then the subdomain's own.
using Via = std::uint32_t;
inline constexpr Via kDirect = ~Via{0}; ///< The way is one move or link.

/// A slot in a subdomain's front.
using Slot = std::uint16_t;
inline constexpr Slot kNoSlot = 0xFFFF;

// In a leaf's table of turns, besides the slots of its own cells.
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

/// Stays with a subdomain through its revisions. 0 is no subdomain.
using SubdomainId = std::uint32_t;

class Clique;

/// A node of the dissection: a set of cells. A leaf owns all of its cells. Any other subdomain owns a
/// separator, and its two children share the rest.
///
/// Its *boundary* is the cells outside it that are joined to it, all of which its ancestors own. Its
/// *front* is its own cells in row order, then the boundary with the deepest owners' cells first. So a
/// child's boundary is a subsequence of its parent's front.
struct alignas(64) Subdomain {
    /// Of a subdomain and all below it.
    struct Totals {
        std::size_t bytes = 0;
        std::size_t tableBytes = 0;
        std::size_t scratchBytes = 0; ///< The most that one thread needs besides, to fill them.
        Effort effort = 0;            ///< The most that filling them takes.
    };

    /// Vector loads may start this far before a separator's tables, and end this far after them.
    static constexpr std::size_t kSlack = 64;

    // What queries read most fills the first cache line.
    std::vector<CellKey> front;
    std::byte* tables = nullptr; ///< Laid out by `Tables`. Null if it is open, or the budget left them out.
    std::array<Subdomain*, 2> children{};
    SubdomainId id = 0;
    SubdomainId parentId = 0;
    std::uint32_t ownCount = 0;
    std::uint16_t depth = 0;
    bool directed = false; ///< Some edge in it differs from its reverse, so tables come in pairs.
    std::uint8_t side = 0; ///< Which child of its parent it is.

    std::array<std::uint32_t, 2> childCells{};
    Rect openBox; ///< Its cells if it is open (see open_box.h), and else empty.
    float evenCost =
        0; ///< Of a leaf or an open subdomain: what each cell of its front costs, or 0 if they differ.
    bool hasLeafCosts = false; ///< It is a leaf whose tables hold costs besides turns.
    /// Its boundary and tables are out of date, and it belongs to one dissection alone. So do its ancestors.
    bool dirty = true;
    bool keepsClique = false;
    std::uint32_t ownWhenSplit = 0; ///< With `cellsWhenSplit`, tells when edits have spoilt the split.
    std::uint32_t cellsWhenSplit = 0;
    Totals totals;
    std::shared_ptr<const Clique> clique; ///< Kept in some subdomains, to make updates quick.
    // These own what `children` and `tables` point to.
    std::array<std::shared_ptr<Subdomain>, 2> heldChildren;
    std::shared_ptr<std::byte> heldTables;

    void setChild(std::size_t which, std::shared_ptr<Subdomain> child) {
        if (child) {
            child->depth = static_cast<std::uint16_t>(depth + 1);
            child->side = static_cast<std::uint8_t>(which);
        }
        children[which] = child.get();
        heldChildren[which] = std::move(child);
    }

    void setTables(std::shared_ptr<std::byte> block) {
        tables = block ? block.get() + (isLeaf() ? 0 : kSlack) : nullptr;
        heldTables = std::move(block);
    }

    bool isLeaf() const { return children[0] == nullptr; }
    bool isOpen() const { return !openBox.empty(); }
    /// Whether it is a separator with tables.
    bool hasRows() const { return tables != nullptr && !isLeaf(); }
    std::size_t cellCount() const { return std::size_t{childCells[0]} + childCells[1] + ownCount; }
    Via firstOwnVia() const { return childCells[0] + childCells[1]; }
    std::span<const CellKey> own() const { return std::span(front).first(ownCount); }
    std::span<const CellKey> boundary() const { return std::span(front).subspan(ownCount); }
    std::size_t wayCount() const { return directed ? 2 : 1; }
    std::size_t tableFor(Way way) const {
        return static_cast<std::size_t>(directed) & static_cast<std::size_t>(way);
    }
    /// Most subdomains have so few cells that a `Via` fits 16 bits.
    std::size_t viaBytes() const { return cellCount() < 0xFFFF ? 2 : 4; }

    /// The slot of one of its own cells, or where the cell would go among them.
    std::size_t slotOf(CellKey key) const {
        // A binary search without branches, which a processor could only guess.
        std::size_t first = 0;
        for (std::size_t count = ownCount; count > 0; count /= 2)
            first += (count + 1) / 2 * static_cast<std::size_t>(front[first + (count - 1) / 2] < key);
        return first;
    }
};

/// Calls `visit(subdomain)` for a subdomain and all below it, parents first, while `visit` returns true.
template <class P, class Visit> void forEachSubdomain(P& domain, const Visit& visit) {
    if (!visit(domain) || domain.isLeaf())
        return;
    for (Subdomain* child : domain.children)
        forEachSubdomain(static_cast<P&>(*child), visit);
}

} // namespace navlib::detail
