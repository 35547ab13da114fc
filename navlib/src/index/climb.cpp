#include "index/climb.h"

#include "index/prefetch.h"

namespace navlib::detail {

const Subdomain& Climb::footOf(const Index& index, Cell cell) {
    const Subdomain* domain = index.dissection().ownerOf(cell);
    while (domain->tables == nullptr && index.dissection().parentOf(*domain)->tables == nullptr)
        domain = index.dissection().parentOf(*domain);
    return *domain;
}

void Climb::begin(const Index& index, std::span<const Cell> cells, Way way, SubdomainSearch& search) {
    cell_ = cells[0];
    way_ = way;
    graph_ = &index.graph();
    const Subdomain& foot = footOf(index, cell_);
    if (foot.tables != nullptr)
        prefetch(foot.front.data(), foot.front.size());
    levels_.clear();
    level_ = 0;
    std::size_t room = 2 * kLanes;
    for (const Subdomain* domain = &foot; domain != nullptr; domain = index.dissection().parentOf(*domain)) {
        levels_.push_back({domain, nullptr, {}});
        room += padded(domain->front.size());
    }
    float* costs = levels_[0].costs = memory_.reuseFor<float>(room);
    freeRows_ = rowMemory_.reuseFor<std::uint32_t>(room);
    std::fill_n(costs, padded(foot.front.size()), kInfinity);
    walksLeaf_ = foot.isLeaf() && foot.tables != nullptr && cells.size() == 1;
    if (!walksLeaf_ && !foot.hasRows())
        return search.spread(index, foot, cells, way, costs);
    for (const Cell cell : cells) {
        footSlot_ = foot.slotOf(keyOf(cell));
        costs[footSlot_] = 0;
    }
}

void Climb::spread(const RowFilter& filter) { spreadAmongOwn(domain(), way_, filter, levels_[level_].costs); }

void Climb::prepare(const RowFilter& filter) {
    auto& [domain, costs, rows] = levels_[level_];
    if (domain->hasRows()) {
        rows = {freeRows_, chooseRows(*domain, way_, filter, costs, freeRows_)};
        freeRows_ += rows.size();
    } else if (walksLeaf_ && domain->hasLeafCosts) {
        prefetch(Tables(*domain).leafCosts(way_, footSlot_), domain->boundary().size());
        prefetch(Tables(*domain).turn(way_, footSlot_, domain->ownCount), domain->boundary().size());
    } else if (walksLeaf_) {
        prefetch(Tables(*domain).turn(way_, 0, domain->ownCount),
                 domain->ownCount * domain->boundary().size());
    }
    const Subdomain& parent = *levels_[level_ + 1].domain;
    const Tables above(parent);
    prefetch(above.down(domain->side), parent.front.size());
    prefetch(above.margins(way_, {}), kMarginCount * parent.ownCount);
}

void Climb::ascend() {
    const auto [domain, costs, rows] = levels_[level_];
    if (level_ == 0 && walksLeaf_)
        leafWalker_.walk(*graph_, *domain, way_, footSlot_, costs);
    Level& above = levels_[++level_];
    above.costs = costs + padded(domain->front.size());
    carryUp(*domain, *above.domain, way_, rows, costs, above.costs);
}

void Climb::reachRoot(const Index& index, std::span<const Cell> cells, Way way, SubdomainSearch& search) {
    for (begin(index, cells, way, search);; ascend()) {
        if (domain().hasRows())
            spread({});
        if (isAtRoot())
            return;
        prepare({});
    }
}

std::optional<std::size_t> Climb::rowBehind(std::size_t level, std::size_t slot) const {
    const auto [domain, costs, rows] = levels_[level];
    const Tables tables(*domain);
    if (level > 0) {
        const Level& below = levels_[level - 1];
        const Slot lower = tables.down(below.domain->side)[slot];
        if (lower != kNoSlot && below.costs[lower] == costs[slot])
            return std::nullopt;
    } else if (slot == footSlot_) {
        return std::nullopt;
    }
    const std::size_t size = domain->front.size();
    const float* entries = tables.costs(way_);
    for (std::size_t i = 0;; ++i) {
        const std::size_t row = slot < domain->ownCount ? i : rows[i];
        if (costs[row] + entries[packedAt(size, row, slot)] == costs[slot])
            return row;
    }
}

void Climb::trace(std::size_t level, std::size_t slot, Unpacker& unpacker) {
    const bool forward = way_ == Way::Forward;
    entries_.clear();
    for (; levels_[level].domain->hasRows(); --level) {
        const Subdomain& domain = *levels_[level].domain;
        while (const std::optional<std::size_t> row = rowBehind(level, slot)) {
            entries_.push_back({&domain, static_cast<std::uint32_t>(forward ? *row : slot),
                                static_cast<std::uint32_t>(forward ? slot : *row)});
            unpacker.prefetch(entries_.back());
            slot = *row;
        }
        if (level == 0)
            break;
        slot = Tables(domain).down(levels_[level - 1].domain->side)[slot];
    }
    const auto addEntry = [&](const Unpacker::Entry& entry) { unpacker.addEntry(entry); };
    if (!forward)
        std::ranges::for_each(entries_, addEntry);
    if (const Subdomain& foot = *levels_[0].domain; walksLeaf_)
        unpacker.addLeafWay(foot, footSlot_, slot, way_);
    else if (!foot.hasRows() && forward)
        unpacker.addSearch(foot, keyOf(cell_), foot.front[slot]);
    else if (!foot.hasRows())
        unpacker.addSearch(foot, foot.front[slot], keyOf(cell_));
    for (std::size_t left = forward ? entries_.size() : 0; left > 0; --left)
        addEntry(entries_[left - 1]);
}

} // namespace navlib::detail
