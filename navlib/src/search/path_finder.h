#pragma once

#include "search/aim.h"
#include "search/index_router.h"
#include "search/smoother.h"
#include "search/straightener.h"

namespace navlib::detail {

/// Takes one path request from its checks to its answer, in as many slices as the caller likes.
class PathFinder {
public:
    PathFinder(const BakedProfile& baked, GraphView& view, GridSearch& search)
        : baked_(baked),
          view_(view),
          search_(search),
          aim_(view),
          straightener_(view),
          router_(view, straightener_),
          smoother_(view) {}

    Result<> check(const PathRequest& request) const;
    /// The request has passed `check`. Its predicate and listener outlive the search.
    void begin(const PathRequest& request);
    /// Call it after `begin`, until it gives another status than `InProgress`.
    PathStatus resume(std::uint64_t budget, Path& path);

    /// Whether the index that guided the running search has been replaced.
    bool hasLostItsGuide() const {
        return stage_ == Stage::Searching && guidedBy_ && (!baked_.index || guidedBy_ != baked_.indexSerial);
    }

    double findCost(Cell start, Cell goal);
    bool isReachable(Cell start, Cell goal);

private:
    enum class Stage : std::uint8_t {
        Settled,   ///< `status_` is the answer, and there is no path.
        Aimed,     ///< The targets are ready.
        Searching, ///< A* is under way.
    };

    /// Goes on with what a step of the aim gave.
    void follow(PathStatus status);
    void avoidPockets();
    Heuristic heuristic() const;
    bool isPlainSearch() const;
    /// Gives the answer if the index has it, and otherwise starts A*.
    bool answerOrStartSearch(Path& path);
    void finish(Path& path);

    const BakedProfile& baked_;
    GraphView& view_;
    GridSearch& search_;
    Aim aim_;
    Straightener straightener_;
    IndexRouter router_;
    Smoother smoother_;

    PathRequest request_{}; ///< Without its goal and blocked cells.
    Stage stage_ = Stage::Settled;
    PathStatus status_ = PathStatus::Unreachable; ///< What reaching a target will mean.
    std::optional<std::uint64_t> guidedBy_;       ///< The index's serial number.
    std::uint64_t expansions_ = 0;
    std::uint64_t patience_ = 0; ///< The expansions after which a search looks for a pocket.
    Path scratch_;
};

/// Gives the path a status and no points.
PathStatus clearPath(Path& path, PathStatus status);

} // namespace navlib::detail
