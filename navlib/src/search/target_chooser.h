#pragma once

#include "graph/graph_view.h"
#include "navlib/path.h"
#include "search/grid_search.h"
#include "search/nearest.h"
#include "search/starts.h"
#include "search/zone_targets.h"

namespace navlib::detail {

/// Decides where a request's search should end: at its goals or, for a partial path, at the cells
/// nearest to them. Each step gives the status that follows. That is `Found` or `Partial` while
/// there are targets to search for, and otherwise the answer.
class TargetChooser {
public:
    explicit TargetChooser(const GraphView& view)
        : view_(view), sight_(view.world().grid), pocket_(view.layout()) {}

    /// The view has the request's blocked cells. Its predicate outlives the search. `openDoors` is as for
    /// `Sight::bind`.
    PathStatus begin(const PathRequest& request, Heuristic heuristic,
                     const std::vector<bool>& openDoors = {});

    /// Chooses again if the targets lie in a pocket of at most so many cells that the start is shut out of,
    /// as when a unit fills a doorway. A search would learn that only by flooding the rest of the region.
    /// Another call goes on where this one stopped.
    std::optional<PathStatus> avoidPocket(std::size_t mostCells);
    /// Whether that has found a way from the start to a target.
    bool isKnownToConnect() const {
        return std::ranges::any_of(starts_.cells(),
                                   [&](Cell start) { return pocket_.contains(view_.layout().idOf(start)); });
    }

    /// Chooses again after a search that reached no target.
    PathStatus afterFailure(const GridSearch& search);

    const Starts& starts() const { return starts_; }
    const Targets& targets() const { return targets_; }

private:
    /// False if the request has goals, and all are off the map.
    bool collectGoals(const PathRequest& request);
    /// Whether a cell of the area that passes is within the goal's reach.
    template <class IsWanted>
    bool isNear(const Target& goal, const ScanArea& area, const IsWanted& isWanted) const;
    /// Makes targets of the goals that a start may reach. False if there are none.
    bool chooseInRegion();
    /// Chooses the cells nearest to a goal among those that pass, or gives `failure`.
    template <class IsReachable>
    PathStatus chooseNear(PathStatus failure, Rect bounds, const IsReachable& isReachable);
    ScanArea startsRegion(Rect bounds) const { return {view_.graph(), bounds, starts_.region()}; }
    bool sharesRegion(Cell cell) const {
        return view_.fits(cell) && starts_.hasRegion(view_.graph().regions().of(cell));
    }
    /// Adds all that the pocket's cells lead to. False if that is too much.
    bool fillPocket(Way way, std::size_t mostCells);

    const GraphView& view_;

    Sight sight_;
    ZoneTargets zones_;
    Starts starts_;
    EndRule endRule_;
    bool allowPartial_ = false;
    Heuristic heuristic_ = Heuristic::Zero;
    std::vector<Target> goals_;  ///< As requested.
    std::vector<Target> chosen_; ///< Scratch for `targets_`.
    Targets targets_;
    CellSet pocket_;
    std::size_t followed_ = 0; ///< How many of its cells have had their edges followed.
};

} // namespace navlib::detail
