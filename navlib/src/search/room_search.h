#pragma once

#include "navlib/search/search.h"
#include "search/portals.h"

namespace navlib::detail {

/// Goes on where `Portals` finds a chain with a leg that the index takes through a shut door. It is A* over
/// the same portals and legs, and over every cell of the rooms where that has happened.
class RoomSearch {
public:
    /// Forgets the rooms of the last request.
    void clear() { rooms_.clear(); }
    bool hasRooms() const { return !rooms_.empty(); }

    /// Starts over, with one more room to be searched cell by cell. `portals` has just found a chain between
    /// these ends. It refills `guide`. The arguments outlive the search.
    void begin(int room, const GraphView& view, Portals& portals, Portals::End start, Portals::End goal,
               GoalCosts& guide);
    /// Takes what it expands off `budget`.
    SearchStatus run(std::uint64_t& budget);
    /// Replaces `stops` by those of the chain that was found.
    void trace(std::vector<Portals::Stop>& stops);

    // The `SearchProblem`. A state is a cell, or the goal.
    template <class Visit> void neighbours(CellId id, const Visit& visit);
    double heuristic(CellId id);
    bool isGoal(CellId id) const { return id == goalState(); }

private:
    CellId goalState() const { return static_cast<CellId>(view_->layout().size()); }
    int roomOf(CellId id) const { return portals_->roomOf(view_->layout().cellOf(id)); }
    bool isSearched(int room) const { return std::ranges::count(rooms_, room) > 0; }
    /// Among those of the open sites.
    std::optional<std::uint32_t> portalAt(CellId id) const;
    /// Fills `legs_` for a cell of a room that is not searched.
    void listLegs(CellId id, int room);

    const GraphView* view_ = nullptr;
    Portals* portals_ = nullptr;
    std::optional<Portals::End> start_;
    std::optional<Portals::End> goal_;
    GoalCosts* guide_ = nullptr;
    std::vector<int> rooms_;
    std::vector<std::pair<CellId, std::uint32_t>> openPortals_; ///< Sorted.
    std::vector<std::pair<CellId, double>> legs_;               ///< Where each leads, and its cost.
    Search<CellId, DenseNodes> search_;
    std::vector<CellId> states_;
};

} // namespace navlib::detail
