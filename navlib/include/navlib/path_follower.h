#pragma once

#include "navlib/query.h"

#include <string>
#include <vector>

namespace navlib {

/// A path that one unit keeps while it walks: where it is, what comes next, and whether the way ahead is
/// still open. It is a plain value. Give it queries of one map and one profile; any of them will do. A call
/// that takes a query may end its sliced search.
class PathFollower {
public:
    /// Finds a path, and puts the unit at its start. For repairs it keeps a copy of the request, without its
    /// starts, blocked cells and listener.
    Result<PathStatus> follow(Query& query, const PathRequest& request);

    /// Tells it where the unit is now. A cell that is not on the way ahead makes the path need a repair.
    void moveTo(Cell cell);
    /// Replaces the request's door states, as when the unit finds a key. A better way takes a new `follow`.
    void setDoors(std::span<const DoorState> doors);

    /// The cell after the unit's or, on a smoothed path, the next corner. None at the end, or off the path.
    std::optional<Waypoint> next() const;
    /// The path's points that are still to come.
    std::span<const Waypoint> ahead() const;
    bool hasArrived() const { return isOnPath_ && ahead().empty(); }
    Cell position() const { return position_; }
    /// From where it was last found.
    const Path& path() const { return path_; }

    /// Whether the rest can still be walked. Without blocked cells, it looks only where the map has changed.
    /// Costs do not count.
    bool isClear(Query& query, std::span<const Cell> blocked = {});
    /// Keeps a clear path that reaches its goal, and otherwise finds the cheapest from where the unit is.
    Result<PathStatus> repair(Query& query, std::span<const Cell> blocked = {});

private:
    /// Finds `path_`, and puts the unit at its start if it has one.
    Result<PathStatus> find(Query& query, const PathRequest& request);
    /// Where the step to `ahead().front()` is checked from.
    Cell stepStart() const;

    std::optional<std::uint64_t> clearIn_; ///< The last revision in which the rest was found clear.
    Rect bounds_;                          ///< Of the path, in navlib's own coordinates.
    bool isOnPath_ = false;
    Cell position_;
    std::size_t next_ = 0; ///< In `path_.points`.
    Path path_;

    std::optional<PathRequest> request_; ///< The members below hold its lists and its name.
    std::vector<Cell> goals_;
    std::vector<double> goalCosts_;
    std::vector<DoorState> doors_;
    std::string goalName_;
};

} // namespace navlib
