#pragma once

#include "graph/graph.h"

namespace navlib::detail {

/// A cell as y * 65536 + x. Spots sort in row order, and give their coordinates without a division.
using Spot = std::uint32_t;

constexpr Spot spotOf(Cell cell) { return static_cast<Spot>(cell.y) << 16 | static_cast<Spot>(cell.x); }
constexpr Cell cellAt(Spot spot) { return {static_cast<int>(spot & 0xFFFF), static_cast<int>(spot >> 16)}; }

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

/// Finds a spot's place in a list.
class SpotPlaces {
public:
    static constexpr std::uint32_t kAbsent = ~0U;

    void assign(std::span<const Spot> spots) {
        shift_ = 32 - static_cast<int>(std::bit_width(4 * spots.size() + 1));
        slots_.assign(std::size_t{1} << (32 - shift_), {});
        for (std::uint32_t place = 0; place < spots.size(); ++place)
            slots_[slotOf(spots[place])] = {spots[place], place};
    }

    std::uint32_t find(Spot spot) const { return slots_[slotOf(spot)].place; }

private:
    struct Slot {
        Spot spot = 0;
        std::uint32_t place = kAbsent;
    };

    std::size_t slotOf(Spot spot) const {
        std::size_t slot = spot * 0x9E3779B1U >> shift_;
        while (slots_[slot].spot != spot && slots_[slot].place != kAbsent)
            slot = (slot + 1) & (slots_.size() - 1);
        return slot;
    }

    std::vector<Slot> slots_;
    int shift_ = 0;
};

} // namespace navlib::detail
