#include "index/climb.h"

#include "graph/walk.h"

#include <hwy/cache_control.h>

namespace navlib::detail {

namespace {

void prefetch(const void* bytes, std::size_t count) {
    constexpr std::size_t kCacheLine = 64;
    for (std::size_t offset = 0; offset < count; offset += kCacheLine)
        hwy::Prefetch(static_cast<const std::byte*>(bytes) + offset);
}

} // namespace

const Part& Climb::footOf(const Index& index, Cell cell) {
    const Part* part = index.dissection().ownerOf(cell);
    while (part->tables == nullptr && part->parent->tables == nullptr)
        part = part->parent;
    return *part;
}

void Climb::begin(const Index& index, Cell cell, Way way, PartSearch& search) {
    cell_ = cell;
    way_ = way;
    const Part& foot = footOf(index, cell);
    std::size_t room = 2 * kLanes;
    if (foot.tables != nullptr && foot.isLeaf()) {
        prefetch(Tables(foot).turns(way, foot.ownCount), foot.ownCount * foot.boundary().size());
        prefetch(foot.front.data(), foot.front.size() * sizeof(Spot));
    }
    for (const Part* part = &foot; part != nullptr; part = part->parent) {
        room += padded(part->front.size());
        if (const Part* parent = part->parent) {
            const Tables tables(*parent);
            prefetch(tables.up(part->sideInParent()), part->boundary().size() * sizeof(Place));
            prefetch(tables.margins(way, {}), kMarginCount * parent->ownCount * sizeof(float));
        }
    }
    free_ = std::fill_n(memory_.reuseFor<float>(room), kLanes, kInfinity);
    freeRows_ = rowMemory_.reuseFor<std::uint32_t>(room);
    levels_.clear();
    float* costs = push(foot);
    if (foot.tables == nullptr)
        return search.spread(index, foot, cell, way, costs);
    footPlace_ = foot.placeOf(spotOf(cell));
    if (foot.isLeaf())
        walkLeaf(index.graph(), foot, costs);
    else
        costs[footPlace_] = 0;
}

float* Climb::push(const Part& part) {
    float* costs = free_;
    free_ = std::fill_n(costs, padded(part.front.size()), kInfinity);
    levels_.push_back({&part, costs, {}});
    return costs;
}

void Climb::walkLeaf(const Graph& graph, const Part& leaf, float* costs) const {
    const std::size_t own = leaf.ownCount;
    const std::size_t size = leaf.front.size();
    const std::uint8_t* table = Tables(leaf).turns(way_, own);
    // Ways share their first runs, so each turning point's cost is found once.
    costs[footPlace_] = 0;
    for (std::size_t target = own; target < size; ++target, table += own) {
        for (std::size_t place = footPlace_; place < own && table[place] != kNoWay;) {
            const std::size_t next = table[place] == kArrive ? target : table[place];
            if (costs[next] == kInfinity)
                costs[next] = costs[place] + static_cast<float>(runCost(graph, cellAt(leaf.front[place]),
                                                                        cellAt(leaf.front[next])));
            place = next;
        }
    }
}

void Climb::spread(const RowFilter& filter) { spreadAmongOwn(part(), way_, filter, levels_.back().costs); }

void Climb::ascend(const RowFilter& filter) {
    const Part& child = part();
    if (child.hasRows()) {
        levels_.back().rows = {freeRows_,
                               spreadToBoundary(child, way_, filter, levels_.back().costs, freeRows_)};
        freeRows_ += levels_.back().rows.size();
    }
    const float* from = costs() + child.ownCount;
    const Place* up = Tables(*child.parent).up(child.sideInParent());
    float* to = push(*child.parent);
    for (std::size_t i = 0; i < child.boundary().size(); ++i)
        to[up[i]] = from[i];
}

void Climb::reachRoot(const Index& index, Cell cell, Way way, PartSearch& search) {
    for (begin(index, cell, way, search);; ascend({})) {
        if (part().hasRows())
            spread({});
        if (part().parent == nullptr)
            return;
    }
}

std::optional<std::size_t> Climb::rowBehind(std::size_t level, std::size_t place) const {
    const auto [part, costs, rows] = levels_[level];
    const Tables tables(*part);
    if (level > 0) {
        const Level& below = levels_[level - 1];
        const Place lower = tables.down(below.part->sideInParent())[place];
        const bool shared = lower >= below.part->ownCount && lower < below.part->front.size() &&
                            below.part->front[lower] == part->front[place];
        if (shared && below.costs[lower] == costs[place])
            return std::nullopt;
    } else if (place == footPlace_) {
        return std::nullopt;
    }
    const std::size_t size = part->front.size();
    const float* entries = tables.costs(way_);
    for (std::size_t i = 0;; ++i) {
        const std::size_t row = place < part->ownCount ? i : rows[i];
        if (costs[row] + entries[packedAt(size, row, place)] == costs[place])
            return row;
    }
}

void Climb::trace(std::size_t level, std::size_t place, Unpacker& unpacker,
                  Unpacker::Position position) const {
    const bool forward = way_ == Way::Forward;
    for (;; --level) {
        const Part& part = *levels_[level].part;
        if (part.tables == nullptr)
            return unpacker.addSearch(position, part);
        if (part.isLeaf())
            return unpacker.addLeafWay(position, part, footPlace_, place, way_);
        while (const std::optional<std::size_t> row = rowBehind(level, place)) {
            const Unpacker::Position inserted = unpacker.insertAfter(position, part.front[*row]);
            if (forward)
                unpacker.addEntry(inserted, part, *row, place);
            else
                unpacker.addEntry(std::exchange(position, inserted), part, place, *row);
            place = *row;
        }
        if (level == 0)
            return;
        place = Tables(part).down(levels_[level - 1].part->sideInParent())[place];
    }
}

} // namespace navlib::detail
