#pragma once

#include "search/index_router.h"
#include "search/smoother.h"
#include "search/target_chooser.h"
#include "search/turn_search.h"

namespace navlib::detail {

/// Takes one path request from its checks to its answer, in as many slices as the caller likes.
class PathFinder {
public:
    PathFinder(GraphView& view, GridSearch& search)
        : view_(view), search_(search), turnSearch_(view), chooser_(view), router_(view), smoother_(view) {}

    /// Later calls ask this revision, which outlives them. It ends any search.
    void bind(const BakedProfile& baked) {
        baked_ = &baked;
        view_.bind(*baked.graph);
    }
    const BakedProfile& baked() const { return *baked_; }

    static Result<> check(const SharedWorld& world, const PathRequest& request);
    /// The request has passed `check`. Its predicate and listener outlive the search. The view has its
    /// blocked cells and its doors, whose states are as for `Sight::bind`.
    void begin(const PathRequest& request, const std::vector<bool>& openDoors = {});
    /// Call it after `begin`, until it gives another status than `InProgress`.
    PathStatus resume(std::uint64_t budget, Path& path);

    double findCost(Cell start, Cell goal);
    bool isReachable(Cell start, Cell goal);

private:
    enum class Stage : std::uint8_t {
        Settled,   ///< `status_` is the answer, and there is no path.
        Targeted,  ///< The targets are ready.
        Routing,   ///< The router is searching rooms.
        Searching, ///< A* is under way.
    };

    /// Goes on with what a step of the chooser gave.
    void follow(PathStatus status);
    Heuristic heuristic() const;
    bool isPlainSearch() const;
    /// Takes the nodes that it expands off `budget`.
    IndexRouter::Answer askRouter(std::uint64_t& budget, Path& path);
    /// Gives the answer if the router had it, and otherwise starts A*.
    bool answerOrStartSearch(IndexRouter::Answer answer, Path& path);
    void startSearch(Way way, bool isReachable = false);
    /// These two are of the search that is in use.
    std::uint64_t expanded() const {
        return usesTurnSearch_ ? turnSearch_.expansions() : search_.expansions();
    }
    bool gaveUp() const { return usesTurnSearch_ ? turnSearch_.gaveUp() : search_.gaveUp(); }
    /// It has found the path once the status is `Found`.
    SearchStatus search(std::uint64_t budget, Path& path);
    /// Whether the index has a clear path onward from the cell that A* has just expanded.
    bool rejoins();
    void losePatience();
    PathStatus pause(Path& path) const;
    /// A path whose cost is known has no needless turn.
    void finish(Path& path, std::optional<double> cost = std::nullopt);

    GraphView& view_;
    GridSearch& search_;
    TurnSearch turnSearch_;
    bool usesTurnSearch_ = false; ///< In place of `search_`.
    const BakedProfile* baked_ = nullptr;
    TargetChooser chooser_;
    IndexRouter router_;
    Smoother smoother_;

    PathRequest request_{}; ///< Without its goal and lists, but with the starts that the chooser kept.
    Stage stage_ = Stage::Settled;
    PathStatus status_ = PathStatus::Unreachable; ///< What reaching a target will mean.
    bool routed_ = false;                         ///< The router has the request's ends.
    Way way_ = Way::Forward;
    Targets startAsTarget_; ///< Of a backward search.
    GoalCosts* guide_ = nullptr;
    double rejoinBelow_ = 0; ///< The guide's estimate under which its path may be clear.
    std::vector<Waypoint> rest_;
    std::uint64_t expansions_ = 0;
    std::uint64_t patience_ = 0; ///< The expansions after which a search turns round, or looks for a pocket.
    Path scratch_;
};

} // namespace navlib::detail
