#pragma once

#include "graph/graph_view.h"
#include "index/goal_costs.h"
#include "index/index_search.h"
#include "index/shortcuts.h"

namespace navlib::detail {

/// Finds cheapest paths for one query's own doors, with an index that has those doors otherwise.
///
/// With the doors shut, the graph falls into *rooms*. The *portals* are the cells in and beside the doors,
/// which are the sites of some `Shortcuts`. A path crosses sites by single edges, and rooms from one portal
/// to another. No such leg costs less than the index says. So the cheapest chain of legs is the cheapest
/// path, if the index's path for each of them is clear.
class Portals {
public:
    /// One end of a path: its cells, and their label.
    struct End {
        std::span<const Cell> cells;
        const Label& label;
    };

    struct Stop {
        Cell cell;
        bool byIndex; ///< The index's path leads here, and not one edge of the view.
    };

    /// `open` has every edge that a query may use, and the regions of `shut` are the rooms. False if the
    /// portals are too many. All but `open` outlive the other calls.
    bool assign(const Index& index, const Shortcuts& sites, const Graph& open, const Graph& shut);

    /// Looks at which sites this query can cross. Call it before the rest.
    void begin(const GraphView& view);
    /// Whether a way through one of them may cost less than the index knows.
    bool mayBeatIndex() const;
    /// The cheapest chain's cost, or infinity. It replaces `stops` by the portals on it.
    double find(const GraphView& view, End start, End goal, std::vector<Stop>& stops);
    /// Adds those sites to a heuristic for the goal. Backward, its costs are from the goal.
    void addTo(GoalCosts& costs, End goal, Way way);

    /// The room to search cell by cell, for a leg of that chain which is not clear. None unless the leg
    /// passes a door, and none if the whole path may lie in that room: a search of the whole graph is then
    /// quicker, since it can begin at either end and stop early.
    std::optional<int> roomToSearch(std::span<const Waypoint> leg, bool isSearching) const;

private:
    friend class RoomSearch;

    /// The index's costs are floats. One that is less only by rounding must not replace an edge.
    static constexpr double kClearlyLess = 1 - 1e-7;
    static constexpr int kNoRoom = -1;
    static constexpr int kNoParent = -1;

    struct Portal {
        Cell cell;
        std::uint32_t site = 0;
        int room = kNoRoom;
        DirectionMask ownMoves = 0; ///< Those that the index or the rooms lack.
        bool isAlwaysOpen = false;  ///< It has a link, or costs less than the index says.
        std::array<bool, 2> isLabelled = {};
    };

    struct Site {
        std::uint32_t first = 0; ///< Of its portals.
        std::uint32_t end = 0;
        bool beatsIndex = false;
        // Lower bounds on the way to the goal.
        double direct = 0; ///< Past no other site.
        double rest = 0;
    };

    struct Node {
        double cost = kImpassable;
        int parent = kNoParent;
        bool byIndex = false;
        bool isDone = false;
    };

    /// The rooms of an end's cells.
    struct Rooms {
        std::vector<int> rooms; ///< Sorted.
        std::span<const Cell> cells;

        /// Whether a leg may join them and a cell, which has that room.
        bool reach(Cell cell, int room) const;
    };

    int roomOf(Cell cell) const { return shut_->fits(cell) ? shut_->regions().of(cell) : kNoRoom; }
    void findRooms(std::span<const Cell> cells, Rooms& rooms) const;
    bool isOpen(const GraphView& view, const Site& site) const;
    /// A lower bound on one leg from a site to an end or, backward, from the end.
    double boundLeg(std::uint32_t site, End end, const Rooms& rooms, Way way) const;
    double gap(std::uint32_t from, std::uint32_t to);
    void boundSites(End goal, Way way);
    void addSite(GoalCosts& costs, std::uint32_t site, Way way) const;

    void push(double estimate, std::uint32_t id);
    void reach(const GraphView& view, std::uint32_t portal, Node node);
    void enter(const GraphView& view, End start, const Site& site);
    void expand(const GraphView& view, std::uint32_t from, End goal);

    End endAt(std::uint32_t portal, Way way);
    double indexCost(End from, End to);
    double indexCost(std::uint32_t from, std::uint32_t to);
    double edgeCost(const GraphView& view, std::uint32_t from, std::uint32_t to) const;

    const Index* index_ = nullptr;
    const Shortcuts* shortcuts_ = nullptr;
    const Graph* shut_ = nullptr;
    std::vector<Portal> portals_;
    std::vector<Site> sites_;
    // These three are filled as they are needed. A negative cost is not known yet.
    std::vector<std::array<Label, 2>> labels_;
    std::vector<float> costs_; ///< A row for each portal.
    std::vector<float> gaps_;  ///< A row for each site.

    std::vector<std::uint32_t> openSites_;
    std::vector<std::uint32_t> unsettled_;
    Rooms startRooms_;
    Rooms goalRooms_;
    std::vector<Node> nodes_; ///< By portal.
    /// A heap. An id past the portals' stands for the legs from the start to a site.
    std::vector<std::pair<double, std::uint32_t>> open_;
    double best_ = kImpassable;
    int last_ = kNoParent; ///< The portal that the best chain ends with.
    Label::Scratch labelling_;
    IndexSearch search_;
};

} // namespace navlib::detail
