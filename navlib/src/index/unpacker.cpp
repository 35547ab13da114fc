#include "index/unpacker.h"

#include "graph/straighten.h"

#include <hwy/cache_control.h>

#include <cstring>

namespace navlib::detail {
namespace {

EntryCache::Key cacheKeyOf(const Unpacker::Entry& entry) {
    return EntryCache::keyOf(*entry.domain, entry.from, entry.to);
}

const std::byte* viaAddressOf(const Unpacker::Entry& entry) {
    const auto [domain, from, to] = entry;
    return Tables(*domain).viaAt(static_cast<Way>(from > to),
                                 packedAt(domain->front.size(), std::min(from, to), std::max(from, to)));
}

Via viaOf(const Unpacker::Entry& entry) {
    std::uint16_t narrow = 0;
    Via wide = 0;
    std::memcpy(&narrow, viaAddressOf(entry), sizeof narrow);
    std::memcpy(&wide, viaAddressOf(entry), sizeof wide);
    return entry.domain->viaBytes() == sizeof narrow ? narrow : wide;
}

} // namespace

void Unpacker::begin(const Index& index, SubdomainSearch& search, std::vector<Waypoint>& points) {
    index_ = &index;
    search_ = &search;
    points_ = &points;
    points.clear();
    pieces_.clear();
    tasks_.clear();
    // How deep these get depends on what the cache holds, and a query that is repeated should not allocate.
    constexpr std::size_t kRoom = 256;
    pieces_.reserve(kRoom);
    tasks_.reserve(2 * kRoom);
    cache_.bind(index);
}

// Where both ways are the same, only one is unpacked and remembered.
inline Unpacker::Task Unpacker::taskFor(const Entry& entry) {
    const bool isReversed = !entry.domain->directed && entry.from > entry.to;
    return {{entry.domain, isReversed ? entry.to : entry.from, isReversed ? entry.from : entry.to},
            isReversed,
            false};
}

void Unpacker::prefetch(const Entry& entry) const {
    cache_.prefetch(cacheKeyOf(taskFor(entry).entry));
    hwy::Prefetch(viaAddressOf(entry));
}

void Unpacker::addEntry(const Entry& entry) {
    for (start(taskFor(entry)); !tasks_.empty();) {
        const Task task = tasks_.back();
        tasks_.pop_back();
        if (task.isSplit) {
            join();
            cache_.remember(cacheKeyOf(task.entry), std::span(*points_).subspan(pieces_.back().begin),
                            cost());
            reverseIfNeeded(task);
        } else {
            start(task);
        }
    }
    join();
}

void Unpacker::addLeafWay(const Subdomain& leaf, std::size_t own, std::size_t slot, Way way) {
    takeLeafWay(leaf, own, own, slot, way);
    join();
}

void Unpacker::addSearch(const Subdomain& domain, CellKey from, CellKey to) {
    takeSearch(domain, from, to);
    join();
}

void Unpacker::start(const Task& task) {
    const std::size_t begin = points_->size();
    std::array<Entry, 2> halves;
    if (const std::optional<double> known = cache_.recall(cacheKeyOf(task.entry), *points_)) {
        pieces_.push_back({begin, *known});
    } else if (takeEvenWay(task.entry) || followVias(task.entry, halves)) {
        cache_.remember(cacheKeyOf(task.entry), std::span(*points_).subspan(begin), cost());
    } else {
        prefetch(halves[0]);
        prefetch(halves[1]);
        tasks_.push_back({task.entry, task.isReversed, true});
        tasks_.push_back(taskFor(halves[1]));
        tasks_.push_back(taskFor(halves[0]));
        return;
    }
    reverseIfNeeded(task);
}

inline void Unpacker::reverseIfNeeded(const Task& task) {
    if (task.isReversed)
        std::ranges::reverse(std::span(*points_).subspan(pieces_.back().begin));
}

bool Unpacker::followVias(Entry entry, std::array<Entry, 2>& halves) {
    auto& [domain, from, to] = entry;
    Via via = viaOf(entry);
    while (domain->hasRows() && via < domain->firstOwnVia()) {
        const auto side = static_cast<std::uint32_t>(via >= domain->childCells[0]);
        const Slot* down = Tables(*domain).down(side);
        via -= side * domain->childCells[0];
        entry = {domain->children[side], down[from], down[to]};
    }
    const std::uint32_t middle = via - domain->firstOwnVia();
    if (domain->tables == nullptr) {
        takeSearch(*domain, domain->front[from], domain->front[to]);
    } else if (domain->isLeaf()) {
        // A leaf's via is the cell next to the earlier of the two slots, and its turns lead to the later.
        takeLeafWay(*domain, std::min(from, to), via, std::max(from, to), static_cast<Way>(from > to));
    } else if (middle >= domain->ownCount) {
        takeEdge(domain->front[from], domain->front[to]);
    } else {
        halves = {{{domain, from, middle}, {domain, middle, to}}};
        return false;
    }
    return true;
}

// Over the cheapest ground, an even way of two runs is as cheap as any.
bool Unpacker::takeEvenWay(const Entry& entry) {
    const Graph& graph = index_->graph();
    const Cell from = cellAt(entry.domain->front[entry.from]);
    const Cell to = cellAt(entry.domain->front[entry.to]);
    const std::size_t begin = points_->size();
    if (graph.cost(graph.layout().idOf(from)) > index_->leastCostPerLength() ||
        !EvenGround(graph).appendWay(from, to, *points_))
        return false;
    pieces_.push_back({begin, index_->leastCost(from, to)});
    return true;
}

void Unpacker::takeEdge(CellKey from, CellKey to) {
    points_->push_back({cellAt(from)});
    points_->push_back({cellAt(to)});
    takePoints(points_->size() - 2);
}

void Unpacker::takeLeafWay(const Subdomain& leaf, std::size_t first, std::size_t own, std::size_t slot,
                           Way way) {
    const std::size_t begin = points_->size();
    if (first != own)
        points_->push_back({cellAt(leaf.front[first])});
    for (; own != kArrive; own = *Tables(leaf).turn(way, own, slot))
        points_->push_back({cellAt(leaf.front[own])});
    points_->push_back({cellAt(leaf.front[slot])});
    if (way == Way::Backward)
        std::ranges::reverse(std::span(*points_).subspan(begin));
    const Graph& graph = index_->graph();
    double sum = 0;
    for (std::size_t i = begin + 1; i < points_->size(); ++i)
        sum += runCost(graph, (*points_)[i - 1].cell, (*points_)[i].cell);
    straighten(*points_, begin, EvenGround(graph));
    pieces_.push_back({begin, sum});
}

void Unpacker::takeSearch(const Subdomain& domain, CellKey from, CellKey to) {
    const std::size_t begin = points_->size();
    const double cost = search_->find(*index_, domain, cellAt(from), cellAt(to));
    if (domain.isOpen()) {
        EvenGround(index_->graph()).appendWay(cellAt(from), cellAt(to), *points_);
        return pieces_.push_back({begin, cost});
    }
    for (const CellId id : search_->way())
        points_->push_back({index_->graph().layout().cellOf(id)});
    takePoints(begin);
}

void Unpacker::takePoints(std::size_t begin) {
    const Graph& graph = index_->graph();
    double sum = 0;
    for (std::size_t i = begin + 1; i < points_->size(); ++i) {
        const Cell& from = (*points_)[i - 1].cell;
        Waypoint& to = (*points_)[i];
        if (const CellId id = graph.layout().idOf(from); graph.hasLinks(id))
            to.link = linkOfStep(GraphView(graph), id, graph.layout().idOf(to.cell));
        sum += to.link != kNoLink ? graph.world().links[to.link].cost : runCost(graph, from, to.cell);
    }
    straighten(*points_, begin, EvenGround(graph));
    pieces_.push_back({begin, sum});
}

void Unpacker::join() {
    if (pieces_.size() < 2)
        return;
    const Piece later = pieces_.back();
    pieces_.pop_back();
    pieces_.back().cost += later.cost;
    Waypoint* const points = points_->data();
    TurnRemover remover(points + pieces_.back().begin, points + later.begin - 1, EvenGround(index_->graph()));
    remover.addStraightened(points + later.begin + 1, points + points_->size());
    points_->resize(static_cast<std::size_t>(remover.end() - points));
}

} // namespace navlib::detail
