#include "index/label.h"

namespace navlib::detail {

Effort Label::assign(const Index& index, std::span<const Cell> cells, Way way, Scratch& scratch) {
    entries_.clear();
    costs_.assign(kLanes, kInfinity);
    // Cells with the same foot climb together.
    scratch.byFoot.clear();
    for (const Cell cell : cells) {
        if (index.graph().fits(cell))
            scratch.byFoot.emplace_back(Climb::footOf(index, cell).id, cell);
    }
    std::ranges::sort(scratch.byFoot, {},
                      [](const auto& each) { return std::pair(each.first, keyOf(each.second)); });
    Effort effort = 0;
    for (auto next = scratch.byFoot.begin(); next != scratch.byFoot.end();) {
        scratch.group.clear();
        for (const SubdomainId foot = next->first; next != scratch.byFoot.end() && next->first == foot;
             ++next)
            scratch.group.push_back(next->second);
        scratch.climb.reachRoot(index, scratch.group, way, scratch.search);
        for (std::size_t level = 0; level <= scratch.climb.level(); ++level) {
            const auto [domain, costs, rows] = scratch.climb.at(level);
            add(*domain, costs);
            effort += domain->hasRows()  ? effortOf(domain->ownCount * domain->front.size(), 0.05)
                      : domain->isOpen() ? effortOf(scratch.group.size() * domain->boundary().size(), 1)
                                         : effortOf(domain->cellCount(), 100);
        }
    }
    return effort;
}

void Label::add(const Subdomain& domain, const float* costs) {
    const std::size_t count = domain.hasRows() ? domain.ownCount : 0;
    auto entry =
        std::ranges::lower_bound(entries_, domain.id, {}, [](const Entry& each) { return each.domain->id; });
    if (entry == entries_.end() || entry->domain != &domain) {
        entry = entries_.insert(entry, {&domain, costs_.size() - kLanes});
        costs_.resize(costs_.size() + count, kInfinity);
    }
    float* own = &costs_[entry->offset];
    for (std::size_t slot = 0; slot < count; ++slot)
        own[slot] = std::min(own[slot], costs[slot]);
}

float Label::leastCostTo(const Label& other) const {
    float least = kInfinity;
    auto theirs = other.entries_.begin();
    for (const Entry& ours : entries_) {
        while (theirs != other.entries_.end() && theirs->domain->id < ours.domain->id)
            ++theirs;
        if (theirs != other.entries_.end() && theirs->domain == ours.domain)
            least = std::min(least, ours.domain->hasRows()
                                        ? leastSum(costs(ours), other.costs(*theirs), ours.domain->ownCount)
                                        : 0);
    }
    return least;
}

} // namespace navlib::detail
