#include "map/kept_field.h"

namespace navlib::detail {

void KeptField::update(const GraphView& view, const FieldRequest& request, const Revision& now,
                       ChangeLog& changes, Field& field) {
    const Graph& graph = view.graph();
    const Grid& grid = view.world().grid;
    const std::optional<std::uint64_t> before = std::exchange(revision_, std::nullopt);
    changes.catchUp(now, static_cast<std::size_t>(profile_));
    blocked_.swap(blockedBefore_);
    blocked_.clear();
    for (const Cell cell : request.blocked) {
        if (grid.contains(cell))
            blocked_.push_back(view.layout().idOf(graph.embedding().toPlane(cell)));
    }
    std::ranges::sort(blocked_);
    const bool mayRepair = findAreas(graph, changes.since(before)) && isSameQuestion(request) &&
                           field.grid == grid && field.costs.size() == grid.cellCount() &&
                           field.steps.size() == grid.cellCount();
    if (mayRepair)
        units.remove(field);
    if (!mayRepair || !flood.repair(view, request, areas_, field)) {
        flood.fill(view, request, field);
        maxCost_ = request.maxCost;
        flow_ = request.flow;
        cutsPastBlocked_ = request.cutsPastBlocked;
        sources_.assign(request.sources.begin(), request.sources.end());
        sourceCosts_.assign(request.sourceCosts.begin(), request.sourceCosts.end());
        doors_.assign(request.doors.begin(), request.doors.end());
    }
    revision_ = now.number;
}

bool KeptField::isSameQuestion(const FieldRequest& request) const {
    return request.flow == flow_ && request.maxCost == maxCost_ &&
           request.cutsPastBlocked == cutsPastBlocked_ && std::ranges::equal(request.sources, sources_) &&
           std::ranges::equal(request.sourceCosts, sourceCosts_) &&
           std::ranges::equal(request.doors, doors_,
                              [](DoorState a, DoorState b) { return a.door == b.door && a.open == b.open; });
}

bool KeptField::findAreas(const Graph& graph, std::span<const ChangeLog::Entry> changes) {
    const Profile& profile = graph.world().profiles[profile_];
    areas_.clear();
    for (const ChangeLog::Entry& change : changes)
        areas_.push_back(change.area.grown(profile.wallCost > 0 ? profile.wallRange : 0));
    moved_.clear();
    std::ranges::set_symmetric_difference(blocked_, blockedBefore_, std::back_inserter(moved_));
    for (const CellId id : moved_)
        areas_.push_back(graph.positionsNear(Rect::of(graph.layout().cellOf(id))));
    std::size_t cells = 0;
    for (const Rect area : areas_)
        cells += area.area();
    return cells < graph.layout().size() / 4 + 4096;
}

} // namespace navlib::detail
