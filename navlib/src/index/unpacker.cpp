#include "index/unpacker.h"

#include "graph/walk.h"

#include <hwy/cache_control.h>

#include <cstring>

namespace navlib::detail {
namespace {

constexpr Unpacker::Position kEnd = 1;

/// Equal for offsets in the same direction, and 0 for none.
int signsOf(Cell offset) {
    const auto sign = [](int v) { return static_cast<int>(v > 0) - static_cast<int>(v < 0); };
    return 3 * sign(offset.y) + sign(offset.x);
}

} // namespace

void Unpacker::begin(Cell start, Cell end) {
    stops_.take();
    stops_.makeRoom(2);
    stops_.add({keyOf(start), kEnd});
    stops_.add({keyOf(end), kEnd});
}

inline Unpacker::Position Unpacker::insert(Position position, CellKey key) {
    const auto inserted = static_cast<Position>(stops_.size());
    stops_.add({key, std::exchange(stops_[position].next, inserted)});
    return inserted;
}

Unpacker::Position Unpacker::insertAfter(Position position, CellKey key) {
    stops_.makeRoom(1);
    return insert(position, key);
}

inline Unpacker::Stretch Unpacker::entry(Position position, const Subdomain& domain, std::uint32_t from,
                                         std::uint32_t to) {
    const std::size_t index = packedAt(domain.front.size(), std::min(from, to), std::max(from, to));
    const std::byte* via = Tables(domain).viaAt(static_cast<Way>(from > to), index);
    hwy::Prefetch(via);
    return {&domain, via, position, 0, from, to};
}

void Unpacker::addEntry(Position position, const Subdomain& domain, std::size_t from, std::size_t to) {
    unread_.makeRoom(1);
    unread_.add(entry(position, domain, static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to)));
}

void Unpacker::addLeafWay(Position position, const Subdomain& leaf, std::size_t own, std::size_t slot,
                          Way way) {
    const auto end = static_cast<std::uint32_t>(slot);
    inLeaves_.makeRoom(1);
    inLeaves_.add({&leaf, nullptr, position, static_cast<Via>(own), way == Way::Forward ? 0 : end,
                   way == Way::Forward ? end : 0});
}

void Unpacker::addSearch(Position position, const Subdomain& domain) {
    toSearch_.makeRoom(1);
    toSearch_.add({&domain, nullptr, position, 0, 0, 0});
}

void Unpacker::takeOpenWays(const Graph& graph) {
    constexpr std::size_t kFewSteps = 16;
    stops_.makeRoom(unread_.size());
    for (const Stretch stretch : unread_.take()) {
        const Cell from = cellAt(stops_[stretch.position].key);
        const Cell to = cellAt(stops_[stops_[stretch.position].next].key);
        const auto take = [&](Cell corner) {
            const bool open = graph.isEvenRun(from, corner) && graph.isEvenRun(corner, to);
            if (open)
                insert(stretch.position, keyOf(corner));
            return open;
        };
        // A short way is quicker to unpack, and one far longer than its subdomain is wide is seldom open.
        const auto steps = static_cast<std::size_t>(stepCount(to - from));
        const bool worthATest =
            !stretch.domain->directed && steps >= kFewSteps && steps <= stretch.domain->front.size();
        unread_.add(stretch, !worthATest || std::ranges::none_of(cornersBetween(graph, from, to), take));
    }
}

void Unpacker::readVias() {
    throughOwn_.makeRoom(unread_.size());
    throughChild_.makeRoom(unread_.size());
    for (Stretch stretch : unread_.take()) {
        std::uint16_t narrow = 0;
        Via wide = 0;
        std::memcpy(&narrow, stretch.data, sizeof narrow);
        std::memcpy(&wide, stretch.data, sizeof wide);
        stretch.via = stretch.domain->viaBytes() == sizeof narrow ? narrow : wide;
        // A direct edge's mark is past every cell, and needs no more work.
        throughChild_.add(stretch, stretch.via < stretch.domain->firstOwnVia());
        throughOwn_.add(stretch, stretch.via - stretch.domain->firstOwnVia() < stretch.domain->ownCount);
    }
}

void Unpacker::split() {
    stops_.makeRoom(throughOwn_.size());
    unread_.makeRoom(2 * throughOwn_.size());
    for (const Stretch& stretch : throughOwn_.take()) {
        const Subdomain& domain = *stretch.domain;
        const std::uint32_t middle = stretch.via - domain.firstOwnVia();
        unread_.add(entry(insert(stretch.position, domain.front[middle]), domain, middle, stretch.to));
        unread_.add(entry(stretch.position, domain, stretch.from, middle));
    }
}

void Unpacker::descend() {
    entering_.makeRoom(throughChild_.size());
    for (const Stretch& stretch : throughChild_.take()) {
        const Subdomain& domain = *stretch.domain;
        const auto side = static_cast<std::uint32_t>(stretch.via >= domain.childCells[0]);
        const Slot* down = Tables(domain).down(side);
        const Subdomain* child = domain.children[side];
        hwy::Prefetch(down + stretch.from);
        hwy::Prefetch(down + stretch.to);
        hwy::Prefetch(child);
        entering_.add({child, down, stretch.position, stretch.via - side * domain.childCells[0], stretch.from,
                       stretch.to});
    }
}

void Unpacker::enter() {
    for (WorkList<Stretch>* list : {&throughOwn_, &throughChild_, &inLeaves_})
        list->makeRoom(entering_.size());
    for (Stretch stretch : entering_.take()) {
        const Subdomain& domain = *stretch.domain;
        stretch.from = static_cast<const Slot*>(stretch.data)[stretch.from];
        stretch.to = static_cast<const Slot*>(stretch.data)[stretch.to];
        if (domain.tables == nullptr) {
            addSearch(stretch.position, domain);
            continue;
        }
        // A leaf has no child cells, so its vias all count as own.
        const bool inChild = stretch.via < domain.firstOwnVia();
        hwy::Prefetch(domain.front.data() + (inChild ? 0 : stretch.via - domain.firstOwnVia()));
        throughChild_.add(stretch, inChild);
        throughOwn_.add(stretch, inChild == domain.isLeaf());
        inLeaves_.add(stretch, domain.isLeaf());
    }
}

// A leaf's via is the cell next to the earlier of the two slots, and its turns lead to the later.
void Unpacker::followLeaves() {
    while (inLeaves_.size() > 0) {
        stops_.makeRoom(inLeaves_.size());
        for (Stretch stretch : inLeaves_.take()) {
            const Subdomain& leaf = *stretch.domain;
            const Position inserted = insert(stretch.position, leaf.front[stretch.via]);
            const auto forward = static_cast<Position>(stretch.from < stretch.to);
            stretch.position += forward * (inserted - stretch.position);
            stretch.via = *Tables(leaf).turn(static_cast<Way>(1 - forward), stretch.via,
                                             std::max(stretch.from, stretch.to));
            inLeaves_.add(stretch, stretch.via != kArrive);
        }
    }
}

void Unpacker::searchSubdomains(const Index& index, SubdomainSearch& search) {
    for (const Stretch& stretch : toSearch_.take()) {
        Position position = stretch.position;
        search.find(index, *stretch.domain, cellAt(stops_[position].key),
                    cellAt(stops_[stops_[position].next].key));
        for (const CellId id : search.way())
            position = insertAfter(position, keyOf(index.graph().layout().cellOf(id)));
    }
}

void Unpacker::listPoints(const Graph& graph, std::vector<Waypoint>& points) {
    const GraphView view(graph);
    points.resize(stops_.size());
    Waypoint* last = points.data();
    Cell from = cellAt(stops_[kStart].key);
    *last = {from};
    int heading = 0;
    for (Position position = kStart; position != kEnd;) {
        position = stops_[position].next;
        const Cell to = cellAt(stops_[position].key);
        const int signs = signsOf(to - from);
        if (signs == 0)
            continue;
        const CellId id = graph.layout().idOf(from);
        const int link = graph.hasLinks(id) ? linkOfStep(view, id, graph.layout().idOf(to)) : kNoLink;
        last += static_cast<int>(signs != heading || link != kNoLink);
        *last = {to, link};
        heading = link == kNoLink ? signs : 0;
        from = to;
    }
    points.resize(static_cast<std::size_t>(last - points.data()) + 1);
}

void Unpacker::finish(const Index& index, SubdomainSearch& search, std::vector<Waypoint>& points) {
    while (unread_.size() + throughOwn_.size() + throughChild_.size() > 0) {
        if (index.graph().isUniform())
            takeOpenWays(index.graph());
        readVias();
        descend();
        split();
        enter();
    }
    followLeaves();
    searchSubdomains(index, search);
    listPoints(index.graph(), points);
}

} // namespace navlib::detail
