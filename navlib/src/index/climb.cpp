#include "index/climb.h"

#include "index/prefetch.h"

namespace navlib::detail {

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
    if (foot.tables != nullptr)
        prefetch(foot.front.data(), foot.front.size());
    std::size_t room = 2 * kLanes;
    for (const Part* part = &foot; part != nullptr; part = part->parent)
        room += padded(part->front.size());
    graph_ = &index.graph();
    free_ = memory_.reuseFor<float>(room);
    freeRows_ = rowMemory_.reuseFor<std::uint32_t>(room);
    levels_.clear();
    float* costs = push(foot);
    std::fill(costs, free_, kInfinity);
    if (foot.tables == nullptr)
        return search.spread(index, foot, cell, way, costs);
    // Counting takes no branch, and does not wait for one cache miss after another.
    footPlace_ = static_cast<std::size_t>(
        std::ranges::count_if(foot.own(), [&](Spot spot) { return spot < spotOf(cell); }));
    costs[footPlace_] = 0;
}

float* Climb::push(const Part& part) {
    levels_.push_back({&part, std::exchange(free_, free_ + padded(part.front.size())), {}});
    return levels_.back().costs;
}

void Climb::spread(const RowFilter& filter) { spreadAmongOwn(part(), way_, filter, levels_.back().costs); }

void Climb::prepare(const RowFilter& filter) {
    auto& [part, costs, rows] = levels_.back();
    if (part->hasRows()) {
        rows = {freeRows_, chooseRows(*part, way_, filter, costs, freeRows_)};
        freeRows_ += rows.size();
    } else if (part->tables != nullptr) {
        prefetch(Tables(*part).turn(way_, 0, part->ownCount), part->ownCount * part->boundary().size());
    }
    const Tables above(*part->parent);
    prefetch(above.down(part->sideInParent()), part->parent->front.size());
    prefetch(above.margins(way_, {}), kMarginCount * part->parent->ownCount);
}

void Climb::ascend() {
    const auto [part, costs, rows] = levels_.back();
    if (part->isLeaf() && part->tables != nullptr)
        leafWalker_.walk(*graph_, *part, way_, footPlace_, costs);
    carryUp(*part, way_, rows, costs, push(*part->parent));
}

void Climb::reachRoot(const Index& index, Cell cell, Way way, PartSearch& search) {
    for (begin(index, cell, way, search);; ascend()) {
        if (part().hasRows())
            spread({});
        if (part().parent == nullptr)
            return;
        prepare({});
    }
}

std::optional<std::size_t> Climb::rowBehind(std::size_t level, std::size_t place) const {
    const auto [part, costs, rows] = levels_[level];
    const Tables tables(*part);
    if (level > 0) {
        const Level& below = levels_[level - 1];
        const Place lower = tables.down(below.part->sideInParent())[place];
        if (lower != kNoPlace && below.costs[lower] == costs[place])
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
