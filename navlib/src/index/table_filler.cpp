#include "index/table_filler.h"

#include "graph/graph_view.h"

namespace navlib::detail {
namespace {

// What the loops take, in nanoseconds for each entry.
constexpr double kPerLeafEntry = 7;
constexpr double kPerComparison = 0.075;
constexpr double kPerAssembled = 1.0;
constexpr double kPerStored = 1.5;

std::size_t strideFor(std::size_t size) {
    return padded(size + 2 * kLanes) | kLanes; // An odd number of cache lines spreads columns over the cache.
}

/// Packs the rows from `begin` to `end` of the matrix whose corner is at slot `first` of a front.
void packRows(const Subdomain& domain, const Elimination& job, Way way, std::size_t first, std::size_t begin,
              std::size_t end, float* costs, std::byte* vias) {
    const FrontMatrix matrix = job.ways[domain.tableFor(way)];
    for (std::size_t row = begin; row < end; ++row) {
        const std::size_t from = job.rowAt(row) + row + 1;
        const std::size_t count = job.size - row - 1;
        const std::size_t to = packedCount(job.size - first, row - first);
        std::copy_n(matrix.costs + from, count, costs + to);
        if (domain.viaBytes() == sizeof(Via))
            std::copy_n(matrix.vias + from, count, reinterpret_cast<Via*>(vias) + to);
        else
            std::transform(matrix.vias + from, matrix.vias + from + count,
                           reinterpret_cast<std::uint16_t*>(vias) + to,
                           [](Via via) { return static_cast<std::uint16_t>(via); });
    }
}

std::span<const Way> waysOf(const Subdomain& domain) { return std::span(kWays).first(domain.wayCount()); }

} // namespace

Effort TableFiller::effortFor(const Subdomain& domain) {
    const std::size_t size = domain.front.size();
    const std::size_t own = domain.ownCount;
    if (domain.isOpen())
        return effortOf(packedCount(size - own, size - own), kPerAssembled);
    if (domain.isLeaf())
        return effortOf(domain.wayCount() * size * padded(size - own, 8), kPerLeafEntry) + effortOf(size, 80);
    // A slot must fit its type.
    const double perEntry =
        size >= kNoSlot ? 1e5 : kPerAssembled + kPerComparison * static_cast<double>(own) / 2;
    return effortOf(domain.wayCount() * packedCount(size, size), perEntry);
}

std::size_t TableFiller::bytesFor(const Subdomain& domain) {
    const std::size_t size = domain.front.size();
    return domain.isLeaf() || domain.isOpen() ? 0
                                              : domain.wayCount() * (padded(domain.ownCount) + kLanes) *
                                                    strideFor(size) * (sizeof(float) + sizeof(Via));
}

void TableFiller::findLeafMoves(const Graph& graph, const Subdomain& leaf, Way way) {
    LeafMoves none{};
    none.costs.fill(kImpassable);
    moves_.assign(leaf.front.size(), none);
    // Each pair of neighbours is looked up once, from the earlier slot.
    std::array<unsigned, kMaxLeafCells + 1> done{};
    const Way against = opposite(way);
    for (std::size_t slot = 0; slot < leaf.ownCount; ++slot) {
        const CellKey key = leaf.front[slot];
        const CellId id = graph.layout().idOf(cellAt(key));
        const unsigned leaving = graph.moves(id, way);
        const unsigned arriving = graph.moves(id, against);
        forEachDirection((leaving | arriving) & ~done[slot], [&](unsigned d) {
            const std::uint32_t next = slots_.find(keyOf(cellAt(key) + kSteps[d]));
            const CellId other = graph.layout().neighbour(id, d);
            const double there = graph.edgeCost(id, other, d, way);
            const double back = leaf.directed ? graph.edgeCost(other, id, opposite(d), way) : there;
            moves_[slot].costs[d] = (leaving >> d & 1) != 0 ? there : kImpassable;
            moves_[slot].slots[d] = static_cast<Slot>(next);
            moves_[next].costs[opposite(d)] = (arriving >> d & 1) != 0 ? back : kImpassable;
            moves_[next].slots[opposite(d)] = static_cast<Slot>(slot);
            done[std::min(next, leaf.ownCount)] |= 1U << opposite(d);
        });
    }
}

// Leaves are solved in doubles. In floats a cheap step can vanish beside a dear one, and the table
// of turns could then lead in a circle.
Effort TableFiller::fillLeaf(const Graph& graph, Subdomain& leaf, Clique& clique) {
    const std::size_t size = leaf.front.size();
    const std::size_t own = leaf.ownCount;
    if (size == own)
        return 0;
    const bool fillsTables = leaf.dirty && leaf.tables != nullptr;
    slots_.assign(leaf.front);
    const auto costAt = [&](CellKey key) { return graph.cost(graph.layout().idOf(cellAt(key))); };
    if (fillsTables)
        leaf.evenCost =
            std::ranges::adjacent_find(leaf.front, std::not_equal_to(), costAt) == leaf.front.end()
                ? costAt(leaf.front[0])
                : 0;
    const std::size_t stride = padded(size - own, 8);
    const std::size_t byteStride = padded(stride, 64);
    auto* bytes = details_.reuseFor<std::uint8_t>(2 * size * byteStride);
    for (const Way way : waysOf(leaf)) {
        findLeafMoves(graph, leaf, way);
        const LeafJob job{moves_,
                          own,
                          stride,
                          byteStride,
                          costs_.reuseFor<double>(size * stride),
                          bytes,
                          fillsTables ? bytes + size * byteStride : nullptr};
        solveLeaf(job);
        for (std::size_t slot = 0; slot < own && fillsTables; ++slot)
            std::copy_n(job.turns + slot * byteStride, size - own, Tables(leaf).turn(way, slot, own));
        for (std::size_t slot = 0; slot < own && fillsTables && leaf.hasLeafCosts; ++slot)
            std::transform(job.costs + slot * stride, job.costs + slot * stride + size - own,
                           Tables(leaf).leafCosts(way, slot),
                           [](double cost) { return static_cast<float>(cost); });
        float* costs = clique.costs(way);
        auto* vias = reinterpret_cast<std::uint16_t*>(clique.vias(way));
        for (std::size_t slot = own; slot < size; ++slot) {
            for (std::size_t column = slot - own + 1; column < size - own; ++column) {
                *costs++ = static_cast<float>(job.costs[slot * stride + column]);
                *vias++ = moves_[slot].slots[job.directions[slot * byteStride + column] % kDirectionCount];
            }
        }
    }
    return effortFor(leaf) * (fillsTables ? 4 : 3) / 4;
}

Elimination TableFiller::layOut(const Subdomain& domain) {
    const std::size_t size = domain.front.size();
    const std::size_t stride = strideFor(size);
    const std::size_t entries = (padded(domain.ownCount) + kLanes) * stride;
    const std::size_t ownPanels = padded(domain.ownCount) / kLanes;
    const std::size_t tiles = (stride / kLanes + 1) * ownPanels;
    auto* costs = costs_.reuseFor<float>(domain.wayCount() * entries);
    auto* vias = details_.reuseFor<Via>(domain.wayCount() * entries + (ownPanels + 1) * kLanes);
    auto* gains = gains_.reuseFor<FlankGains>(domain.wayCount() * tiles);
    const std::size_t backward = domain.tableFor(Way::Backward);
    return {{{{costs, vias, gains},
              {costs + backward * entries, vias + backward * entries, gains + backward * tiles}}},
            size,
            stride,
            domain.ownCount,
            domain.firstOwnVia(),
            vias + domain.wayCount() * entries};
}

void TableFiller::mapChildren(const Subdomain& domain) {
    slots_.assign(domain.front);
    for (std::size_t side = 0; side < 2; ++side) {
        const Subdomain& child = *domain.children[side];
        up_[side].clear();
        down_[side].assign(padded(domain.front.size() + kLanes), kNoSlot);
        for (const CellKey key : child.boundary()) {
            const std::uint32_t slot = slots_.find(key);
            down_[side][slot] = static_cast<Slot>(up_[side].size());
            up_[side].push_back(static_cast<Slot>(slot));
        }
        if (domain.dirty && domain.tables != nullptr) {
            std::transform(down_[side].data(), &down_[side][domain.front.size()], Tables(domain).down(side),
                           [&](Slot slot) {
                               return slot == kNoSlot ? kNoSlot : static_cast<Slot>(child.ownCount + slot);
                           });
        }
    }
}

void TableFiller::assemble(const Graph& graph, const Subdomain& domain, std::array<const Clique*, 2> children,
                           const Elimination& job, std::size_t panel) const {
    const GraphView view(graph);
    for (const Way way : waysOf(domain)) {
        const FrontMatrix matrix = job.ways[domain.tableFor(way)];
        for (std::size_t row = panel * kLanes; row < (panel + 1) * kLanes; ++row) {
            float* costs = matrix.costs + job.rowAt(row);
            std::fill(costs + panel * kLanes, costs + padded(job.size + kLanes), kInfinity);
            for (std::size_t side = 0; side < 2; ++side) {
                const Slot below = down_[side][row];
                if (below == kNoSlot)
                    continue;
                const std::size_t first = packedCount(up_[side].size(), below);
                const std::size_t viaBytes = domain.children[side]->viaBytes();
                addClique(job, matrix, row,
                          {children[side]->costs(way) + first, children[side]->vias(way) + first * viaBytes,
                           viaBytes, side == 0 ? 0 : domain.childCells[0], down_[side].data(),
                           static_cast<Slot>(below + 1)});
            }
            if (row >= domain.ownCount)
                continue;
            view.forEachEdge(graph.layout().idOf(cellAt(domain.front[row])), way,
                             [&](CellId next, double cost) {
                                 const std::uint32_t column = slots_.find(keyOf(graph.layout().cellOf(next)));
                                 if (column != SlotMap::kAbsent && column > row &&
                                     static_cast<float>(cost) <= costs[column]) {
                                     costs[column] = static_cast<float>(cost);
                                     matrix.vias[row * job.stride + column] = kDirect;
                                 }
                             });
        }
    }
}

Steps TableFiller::fillSeparator(const Graph& graph, const Subdomain& domain,
                                 std::array<const Clique*, 2> children, Clique& clique) {
    mapChildren(domain);
    const Elimination job = layOut(domain);
    const std::size_t own = domain.ownCount;
    const auto entriesFrom = [&](std::size_t row) { return domain.wayCount() * kLanes * (job.size - row); };
    co_yield effortOf(job.size, 20) + effortOf(own, 80);
    for (std::size_t row = 0; row < job.size; row += kLanes) {
        assemble(graph, domain, children, job, row / kLanes);
        const std::size_t compared = eliminate(job, row / kLanes);
        for (const Way way : waysOf(domain)) {
            packRows(domain, job, way, own, std::max(row, own),
                     std::max(own, std::min(row + kLanes, job.size)), clique.costs(way), clique.vias(way));
        }
        co_yield effortOf(entriesFrom(row), kPerAssembled) + effortOf(compared, kPerComparison);
    }
    if (!domain.dirty || domain.tables == nullptr)
        co_return;
    for (std::size_t panel = padded(own) / kLanes; panel-- > 0;)
        co_yield effortOf(closeOwnRows(job, panel), kPerComparison);
    for (std::size_t row = 0; row < own; row += kLanes) {
        for (const Way way : waysOf(domain)) {
            packRows(domain, job, way, 0, row, std::min(row + kLanes, own), Tables(domain).costs(way),
                     Tables(domain).viaAt(way, 0));
            findMargins(domain, way, job.ways[domain.tableFor(way)].costs, job.stride, row / kLanes);
        }
        co_yield effortOf(entriesFrom(row), kPerStored);
    }
}

} // namespace navlib::detail
