#include "search/room_search.h"

#include "search/tuning.h"

namespace navlib::detail {

std::optional<std::uint32_t> RoomSearch::portalAt(CellId id) const {
    const auto found = std::ranges::lower_bound(openPortals_, std::pair(id, std::uint32_t{0}));
    return found != openPortals_.end() && found->first == id ? std::optional(found->second) : std::nullopt;
}

template <class Visit> void RoomSearch::neighbours(CellId id, const Visit& visit) {
    const int room = roomOf(id);
    if (isSearched(room)) [[likely]] {
        if (guide_->at(id) == 0 && std::ranges::count(goal_->cells, view_->layout().cellOf(id)) > 0)
            visit(goalState(), 0);
        return view_->forEachEdge(id, Way::Forward, visit);
    }
    listLegs(id, room);
    for (const auto& [next, cost] : legs_)
        visit(next, cost);
}

HWY_NOINLINE void RoomSearch::listLegs(CellId id, int room) {
    legs_.clear();
    // Only the start is no portal.
    const std::optional<std::uint32_t> from = portalAt(id);
    const Portals::End here = from ? portals_->endAt(*from, Way::Forward) : *start_;
    if (portals_->goalRooms_.reach(view_->layout().cellOf(id), room))
        legs_.emplace_back(goalState(), portals_->indexCost(here, *goal_));
    for (const auto& [next, to] : openPortals_) {
        const Portals::Portal& portal = portals_->portals_[to];
        if (next == id || !view_->fits(next))
            continue;
        if (from && portal.site == portals_->portals_[*from].site)
            legs_.emplace_back(next, portals_->edgeCost(*view_, *from, to));
        if (room != Portals::kNoRoom && portal.room == room)
            legs_.emplace_back(next, from ? portals_->indexCost(*from, to)
                                          : portals_->indexCost(here, portals_->endAt(to, Way::Backward)));
    }
}

double RoomSearch::heuristic(CellId id) {
    if (isGoal(id))
        return 0;
    if (isSearched(roomOf(id))) [[likely]]
        return tieBroken(guide_->at(id));
    const std::optional<std::uint32_t> portal = portalAt(id);
    return portal ? portals_->sites_[portals_->portals_[*portal].site].rest : 0;
}

void RoomSearch::begin(int room, const GraphView& view, Portals& portals, Portals::End start,
                       Portals::End goal, GoalCosts& guide) {
    view_ = &view;
    portals_ = &portals;
    start_.emplace(start);
    goal_.emplace(goal);
    guide_ = &guide;
    rooms_.push_back(room);

    // A path leaves these rooms by one of their own doors, or ends in one. Other doors would only mislead.
    guide.begin(*portals.index_, Way::Forward);
    openPortals_.clear();
    for (const std::uint32_t number : portals.openSites_) {
        const Portals::Site& site = portals.sites_[number];
        bool isExit = false;
        for (std::uint32_t portal = site.first; portal < site.end; ++portal) {
            openPortals_.emplace_back(view.layout().idOf(portals.portals_[portal].cell), portal);
            isExit = isExit || isSearched(portals.portals_[portal].room);
        }
        if (isExit)
            portals.addSite(guide, number, Way::Forward);
    }
    std::ranges::sort(openPortals_);
    if (std::ranges::any_of(portals.goalRooms_.rooms, [&](int each) { return isSearched(each); }))
        guide.add(goal.cells, goal.label);

    search_.nodes().reserve(std::size_t{goalState()} + 1);
    search_.reset({}, aStarTuning(view.graph()));
    search_.addStart(*this, view.layout().idOf(start.cells[0]));
}

// Flattened for the same reason as `FieldFlood::spread`.
HWY_FLATTEN SearchStatus RoomSearch::run(std::uint64_t& budget) {
    const std::uint64_t before = search_.expansions();
    const SearchStatus status = search_.run(*this, budget);
    budget -= search_.expansions() - before;
    return status;
}

void RoomSearch::trace(std::vector<Portals::Stop>& stops) {
    search_.path(states_);
    stops.clear();
    for (std::size_t i = 1; i + 1 < states_.size(); ++i) {
        const int room = roomOf(states_[i - 1]);
        bool byIndex = room != Portals::kNoRoom && !isSearched(room) && roomOf(states_[i]) == room;
        if (const auto from = portalAt(states_[i - 1]), to = portalAt(states_[i]); byIndex && from && to)
            byIndex = portals_->indexCost(*from, *to) <
                      portals_->edgeCost(*view_, *from, *to) * Portals::kClearlyLess;
        stops.push_back({view_->layout().cellOf(states_[i]), byIndex});
    }
}

} // namespace navlib::detail
