#pragma once

#include "index/goal_costs.h"
#include "index/index_search.h"
#include "search/baked_profile.h"
#include "search/room_search.h"
#include "search/targets.h"

namespace navlib::detail {

/// Puts a request's targets to an index. That knows only single cells, no blocked ones, and perhaps only
/// an earlier graph. So its answers are checked, and where they fail they still guide a search.
class IndexRouter {
public:
    enum class Answer : std::uint8_t {
        Path, ///< The cheapest, turns aside.
        NoPath,
        Unknown,    ///< It takes a search.
        Unfinished, ///< Call `resume`.
    };

    /// How much of the index's path can still be walked for what the index says: at its start, and at its
    /// end.
    struct ClearEnds {
        double head = 0;
        double tail = 0;
    };

    explicit IndexRouter(const GraphView& view) : view_(view) {}

    /// Lists the cells where the best path may end. False if they are too many to be worth it.
    /// The arguments outlive the other calls.
    bool begin(const BakedProfile& baked, std::span<const Cell> starts, const Targets& targets);
    std::span<const Cell> ends() const { return ends_; }

    Answer findPath(std::vector<Waypoint>& points);
    /// Goes on with `findPath`, and takes the nodes that it expands off `budget`.
    Answer resume(std::uint64_t& budget, std::vector<Waypoint>& points);
    /// Of the path that was the answer, if that came whole from a current index. It then has no needless
    /// turn.
    std::optional<double> tracedCost() const { return tracedCost_; }
    /// Of the last path that was not the answer.
    ClearEnds clearEnds() const { return clear_; }

    /// A heuristic for a search from the start or, backward, from the only end. Null without an index.
    GoalCosts* guide(Way way);
    /// The index's path from a cell of such a search to its goal, if that is clear and costs at most `limit`.
    /// Its points run from the request's start to its end.
    bool findRest(Cell cell, Way way, double limit, std::vector<Waypoint>& points);

    /// The index is current.
    double findCost(const Index& index, Cell start, Cell goal) { return search_.find(index, start, goal); }

private:
    void addRim(Cell centre);
    /// Drops the ends that are out of sight or too near. Until then they are tested only when they would win.
    void narrowEnds();
    /// The cost of ending at a cell; infinite if a path cannot.
    double costOfEnd(Cell end) const;
    Answer findFromBestStart(std::vector<Waypoint>& points);
    Answer findThroughPortals(std::vector<Waypoint>& points);
    /// Makes a path of `stops_`, or begins a search of the room where that fails.
    Answer joinStops(std::vector<Waypoint>& points);
    /// Adds the index's path from the last point, if that is clear.
    bool appendLeg(std::span<const Cell> ends, std::vector<Waypoint>& points);
    bool findStraightWay(std::vector<Waypoint>& points) const;
    /// The index's cheapest path to any of the ends. It gives the cost, and points if that is finite.
    /// For `ends_`, the cost of ending counts too. A path of `bound` or more counts as none.
    double lookUp(Cell start, std::span<const Cell> ends, bool mayDescend, std::vector<Waypoint>& points,
                  double bound = kImpassable);
    /// Whether that path can be walked for its cost. It renumbers its links for the current graph.
    bool isClear(std::vector<Waypoint>& points);
    /// Whether a way through a shortcut may cost less.
    bool mayBeBeaten(double cost);

    const GraphView& view_;
    const BakedProfile* baked_ = nullptr;
    const Targets* targets_ = nullptr;
    std::span<const Cell> starts_;
    Cell start_;
    bool isNarrowed_ = false; ///< Every one of `ends_` will do.
    std::vector<Cell> ends_;
    ClearEnds clear_;
    std::optional<double> tracedCost_;
    IndexSearch search_;
    GoalCosts goalCosts_;
    Label::Scratch labelling_;
    Label startLabel_;
    Label endLabel_;
    Label legLabel_; ///< Of the start of one look-up. A search of rooms still needs the other two after that.
    std::vector<float> siteCosts_;
    RoomSearch rooms_;
    std::vector<Portals::Stop> stops_;
    std::vector<Waypoint> leg_;
};

} // namespace navlib::detail
