#include "map/change_log.h"

#include "graph/areas.h"

namespace navlib::detail {

void ChangeLog::record(const std::shared_ptr<const Graph>& graph, std::uint64_t revision) {
    constexpr std::size_t kMostEntries = 64;
    const SharedWorld& world = graph->world();
    // A new list of links or doors may number them otherwise.
    if (seen_ && graph->costTable() == seen_->costTable() && world.links.sharesWith(seen_->world().links) &&
        world.listedDoors.sharesWith(seen_->world().listedDoors)) {
        for (const Rect area : changedAreas(world, seen_->world(), graph->embedding()))
            entries_.push_back({revision, graph->positionsCovering(area).grown(2)});
    } else {
        oldest_ = revision;
    }
    if (entries_.size() > kMostEntries)
        oldest_ = std::max(oldest_, entries_[entries_.size() - kMostEntries - 1].revision);
    std::erase_if(entries_, [&](const Entry& entry) { return entry.revision <= oldest_; });
    seen_ = graph;
    latest_ = revision;
}

std::span<const ChangeLog::Entry> ChangeLog::since(std::optional<std::uint64_t> earlier) const {
    static constexpr Entry kEverywhere{0, {-1, -1, 1 << 30, 1 << 30}};
    if (!earlier || *earlier < oldest_)
        return {&kEverywhere, 1};
    return {std::ranges::upper_bound(entries_, *earlier, {}, &Entry::revision), entries_.end()};
}

} // namespace navlib::detail
