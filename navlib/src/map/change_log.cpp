#include "map/change_log.h"

#include <functional>

namespace navlib::detail {

// An entry for each tile that has a change. Unlike `changedAreas`, it allocates nothing of its own.
void ChangeLog::addChanges(const Graph& graph, std::uint64_t revision) {
    constexpr int kTile = 32;
    const std::size_t first = entries_.size();
    const auto add = [&](std::size_t index) {
        if (entries_.size() - first > kMostEntries)
            return; // All will be forgotten.
        const Cell cell = graph.embedding().toPlane(graph.world().grid.cellOf(index));
        for (std::size_t i = entries_.size(); i-- > first;) {
            if (Rect& area = entries_[i].area;
                area.x / kTile == cell.x / kTile && area.y / kTile == cell.y / kTile) {
                area = area.united(Rect::of(cell));
                return;
            }
        }
        entries_.push_back({revision, Rect::of(cell)});
    };
    entries_.reserve(2 * kMostEntries + 1);
    graph.world().forEachChangedCell(seen_->world(), std::cref(add));
    for (Entry& entry : std::span(entries_).subspan(first))
        entry.area = graph.positionsCovering(entry.area).grown(2);
}

void ChangeLog::record(const std::shared_ptr<const Graph>& graph, std::uint64_t revision) {
    const SharedWorld& world = graph->world();
    // A new list of links or doors may number them otherwise.
    if (seen_ && graph->costTable() == seen_->costTable() && world.links.sharesWith(seen_->world().links) &&
        world.listedDoors.sharesWith(seen_->world().listedDoors)) {
        addChanges(*graph, revision);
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
