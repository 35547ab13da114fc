#include "index/part_filler.h"

#include "graph/graph_view.h"

namespace navlib::detail {
namespace {

void resizeFor(const Part& part, Crossings& crossings) {
    const std::size_t count = packedCount(part.boundary().size(), part.boundary().size());
    for (std::size_t way = 0; way < 2; ++way) {
        crossings.costs[way].resize(way < part.wayCount() ? count : 0);
        crossings.vias[way].resize(crossings.costs[way].size());
    }
}

void addCrossings(const float* costs, const Via* vias, Via firstVia, std::span<const Place> up,
                  FrontMatrix matrix, std::size_t stride) {
    for (std::size_t i = 0; i < up.size(); ++i) {
        float* rowCosts = matrix.costs + up[i] * stride;
        Via* rowVias = matrix.vias + up[i] * stride;
        for (const Place column : up.subspan(i + 1)) {
            const float cost = *costs++;
            const Via via = firstVia + *vias++;
            if (cost < rowCosts[column]) {
                rowCosts[column] = cost;
                rowVias[column] = via;
            }
        }
    }
}

/// Packs the rows from `begin` to `end` of a square matrix.
template <class From, class To>
void pack(const From* matrix, std::size_t size, std::size_t stride, std::size_t begin, std::size_t end,
          To* packed) {
    for (std::size_t row = begin; row < end; ++row) {
        const From* first = matrix + row * stride;
        if constexpr (std::is_same_v<From, To>)
            packed = std::copy(first + row + 1, first + size, packed);
        else
            packed = std::transform(first + row + 1, first + size, packed,
                                    [](From value) { return static_cast<To>(value); });
    }
}

void storeRows(const Part& part, Way way, FrontMatrix matrix, std::size_t stride) {
    const Tables tables(part);
    const std::size_t size = part.front.size();
    const std::size_t own = part.ownCount;
    pack(matrix.costs, size, stride, 0, own, tables.costs(way));
    if (tables.hasShortVias())
        pack(matrix.vias, size, stride, 0, own, reinterpret_cast<std::uint16_t*>(tables.viaAt(way, 0)));
    else
        pack(matrix.vias, size, stride, 0, own, reinterpret_cast<Via*>(tables.viaAt(way, 0)));
    findMargins(part, way, matrix.costs, stride);
}

} // namespace

void PartFiller::findLeafMoves(const Graph& graph, const Part& leaf, Way way) {
    moves_.resize(leaf.front.size());
    for (std::size_t place = 0; place < moves_.size(); ++place) {
        LeafMoves& moves = moves_[place];
        moves.costs.fill(kImpassable);
        moves.places.fill(0);
        const Cell cell = cellAt(leaf.front[place]);
        const CellId id = graph.layout().idOf(cell);
        forEachDirection(graph.moves(id, way), [&](unsigned d) {
            const std::uint32_t next = places_.find(spotOf(cell + kSteps[d]));
            if (place < leaf.ownCount || next < leaf.ownCount) {
                moves.costs[d] = graph.moveCost(id, graph.layout().neighbour(id, d), d);
                moves.places[d] = static_cast<Place>(next);
            }
        });
    }
}

// Leaves are solved in doubles. In floats a cheap step can vanish beside a dear one, and the table
// of turns could then lead in a circle.
void PartFiller::fillLeaf(const Graph& graph, Part& leaf, Crossings& crossings) {
    resizeFor(leaf, crossings);
    const std::size_t size = leaf.front.size();
    const std::size_t own = leaf.ownCount;
    if (size == own)
        return;
    places_.assign(leaf.front);
    const auto costAt = [&](Spot spot) { return graph.cost(graph.layout().idOf(cellAt(spot))); };
    leaf.evenCost = std::ranges::adjacent_find(leaf.front, std::not_equal_to(), costAt) == leaf.front.end()
                        ? costAt(leaf.front[0])
                        : 0;
    const std::size_t stride = padded(size - own, 8);
    const std::size_t byteStride = padded(stride, 64);
    auto* bytes = details_.reuseFor<std::uint8_t>(2 * size * byteStride);
    for (const Way way : std::span(kWays).first(leaf.wayCount())) {
        findLeafMoves(graph, leaf, way);
        const LeafJob job{moves_,
                          own,
                          stride,
                          byteStride,
                          costs_.reuseFor<double>(size * stride),
                          bytes,
                          leaf.tables != nullptr ? bytes + size * byteStride : nullptr};
        solveLeaf(job);
        for (std::size_t place = 0; place < own && leaf.tables != nullptr; ++place)
            std::copy_n(job.turns + place * byteStride, size - own, Tables(leaf).turn(way, place, own));
        pack(job.costs + own * stride, size - own, stride, 0, size - own,
             crossings.costs[leaf.tableFor(way)].data());
        Via* vias = crossings.vias[leaf.tableFor(way)].data();
        for (std::size_t place = own; place < size; ++place) {
            for (std::size_t column = place - own + 1; column < size - own; ++column)
                *vias++ = moves_[place].places[job.directions[place * byteStride + column] % kDirectionCount];
        }
    }
}

void PartFiller::mapChildren(const Part& part) {
    for (std::size_t side = 0; side < 2; ++side) {
        const Part& child = *part.children[side];
        up_[side].clear();
        for (const Spot spot : child.boundary())
            up_[side].push_back(static_cast<Place>(places_.find(spot)));
        if (part.tables == nullptr)
            continue;
        const Tables tables(part);
        std::fill_n(tables.down(side), part.front.size(), kNoPlace);
        for (std::size_t i = 0; i < up_[side].size(); ++i)
            tables.down(side)[up_[side][i]] = static_cast<Place>(child.ownCount + i);
    }
}

void PartFiller::addOwnEdges(const Graph& graph, const Part& part, Way way, FrontMatrix matrix,
                             std::size_t stride) const {
    const GraphView view(graph);
    for (std::size_t place = 0; place < part.ownCount; ++place) {
        view.forEachEdge(graph.layout().idOf(cellAt(part.front[place])), way, [&](CellId next, double cost) {
            const std::uint32_t column = places_.find(spotOf(graph.layout().cellOf(next)));
            if (column == SpotPlaces::kAbsent || column < place)
                return;
            const std::size_t entry = place * stride + column;
            if (static_cast<float>(cost) <= matrix.costs[entry]) {
                matrix.costs[entry] = static_cast<float>(cost);
                matrix.vias[entry] = kDirect;
            }
        });
    }
}

void PartFiller::fillSeparator(const Graph& graph, const Part& part,
                               const std::array<const Crossings*, 2>& children, Crossings& crossings) {
    resizeFor(part, crossings);
    places_.assign(part.front);
    mapChildren(part);
    const std::size_t size = part.front.size();
    const std::size_t own = part.ownCount;
    const std::size_t stride =
        padded(size + kLanes) | kLanes; // An odd number of cache lines spreads columns over the cache.
    const std::size_t rows = padded(size, 4);
    auto* costs = costs_.reuseFor<float>(part.wayCount() * rows * stride);
    auto* vias = details_.reuseFor<Via>(part.wayCount() * rows * stride);
    const std::size_t backward = part.tableFor(Way::Backward) * rows * stride;
    const Elimination job{
        {{{costs, vias}, {costs + backward, vias + backward}}}, size, stride, own, part.firstOwnVia()};

    const auto ways = std::span(kWays).first(part.wayCount());
    for (const Way way : ways) {
        const FrontMatrix matrix = job.ways[part.tableFor(way)];
        for (std::size_t row = 0; row < rows; ++row)
            std::fill(matrix.costs + row * stride + row / kLanes * kLanes,
                      matrix.costs + row * stride + padded(size + kLanes), kInfinity);
        for (std::size_t side = 0; side < 2; ++side) {
            const std::size_t table = part.children[side]->tableFor(way);
            addCrossings(children[side]->costs[table].data(), children[side]->vias[table].data(),
                         side == 0 ? 0 : part.childCells[0], up_[side], matrix, stride);
        }
        addOwnEdges(graph, part, way, matrix, stride);
    }
    eliminate(job);
    for (const Way way : ways) {
        const FrontMatrix matrix = job.ways[part.tableFor(way)];
        pack(matrix.costs, size, stride, own, size, crossings.costs[part.tableFor(way)].data());
        pack(matrix.vias, size, stride, own, size, crossings.vias[part.tableFor(way)].data());
    }
    if (part.tables == nullptr)
        return;
    closeOwnRows(job);
    for (const Way way : ways)
        storeRows(part, way, job.ways[part.tableFor(way)], stride);
}

} // namespace navlib::detail
