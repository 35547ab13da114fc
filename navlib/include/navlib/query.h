#pragma once

#include "navlib/field.h"
#include "navlib/movement.h"
#include "navlib/nav_map.h"
#include "navlib/path.h"
#include "navlib/path_request.h"

#include <memory>

namespace navlib {

namespace detail {
struct QueryData;
}

/// What the bake knows of one cell, for one profile.
struct CellInfo {
    bool fits = false;       ///< The agent can stand here.
    double cost = 0;         ///< `kImpassable` for a wall, a shut door or impassable terrain.
    DirectionMask moves = 0; ///< The moves that leave it.
    /// The largest size of agent that fits, up to 32: with its top left here or, on hexagons, its centre.
    int clearance = 0;
    int region = -1; ///< Equal for cells joined by moves or links in either direction; -1 unless it fits.
    int separatorDepth = -1; ///< The depth of the index's separator that holds it, from 0; else -1.
};

/// Asks one map on behalf of one profile, and owns the working memory for it. Use one for each
/// thread. Once its buffers have grown, a call allocates nothing. Each call sees one revision of the
/// map, whole. A call that returns an error leaves its outputs as they were.
class Query {
public:
    /// For the first profile.
    explicit Query(const NavMap& map);
    static Result<Query> forProfile(const NavMap& map, int profile);
    static Result<Query> forProfile(const NavMap& map, std::string_view name);

    Query(Query&&) noexcept;
    Query& operator=(Query&&) noexcept;
    Query(const Query&) = delete;
    Query& operator=(const Query&) = delete;
    ~Query();

    /// The cheapest path. "No path" is a status, and only a bad request is an error.
    Result<PathStatus> findPath(const PathRequest& request, Path& path);
    PathStatus findPath(Cell start, Cell goal, Path& path);

    /// Starts a search to be run in slices. It copies the request, but not the listener. Any `find...`
    /// or `isReachable` on this query ends it, and so does an exception out of a slice.
    Result<> beginPath(const PathRequest& request);
    /// Expands at most `maxExpansions` nodes. In the end it gives what `findPath` would have
    /// given when the search began, whatever has changed since.
    Result<PathStatus> resumePath(std::uint64_t maxExpansions, Path& path);

    /// The cheapest path's cost, or `kUnreachable`. Quicker than the path.
    double findCost(Cell start, Cell goal);
    /// Fills `costs`, which has `starts.size() * goals.size()` places, with a row for each start.
    /// A cell off the map is unreachable.
    Result<> findCosts(std::span<const Cell> starts, std::span<const Cell> goals, std::span<double> costs);
    bool isReachable(Cell start, Cell goal);

    /// The cell nearest to `cell`, on its floor, where the agent fits, within `maxDistance` cells. Ties go to
    /// the first in row order. `cell` may lie outside the grid.
    Result<std::optional<Cell>> nearestOpen(Cell cell, double maxDistance = kUnreachable);
    /// Whether the agent fits all along the line between two cells' centres, under its corner rule.
    /// Under `Corners::Never` that is its whole body.
    /// Terrain that it cannot pass blocks the line, and one-way cells do not.
    bool hasLineOfSight(Cell from, Cell to);

    /// Every cell that the budget reaches, cheapest first. Empty if the start is blocked.
    Result<> findRange(const RangeRequest& request, std::vector<ReachedCell>& cells);
    /// The way to a cell of this query's last range, with no search. `Unreachable` for any other cell.
    PathStatus pathInRange(Cell cell, Path& path);
    Result<> findField(const FieldRequest& request, Field& field);
    /// One of the cells that the start reaches within `maxCost`, each as likely. The seed and the map decide
    /// which. None if the start is blocked. Like the next two, it ends a sliced search.
    Result<std::optional<Cell>> randomReachable(Cell start, std::uint64_t seed,
                                                double maxCost = kUnreachable);

    /// Whether new walls would leave a start that can reach a goal with no way to any. The map does not
    /// change. Cells off the map are skipped.
    bool wouldCutOff(std::span<const Cell> starts, std::span<const Cell> goals, std::span<const Cell> walls);
    /// The cells, other than starts and goals, where one wall would do that. In row order, floor after floor.
    void findMustPass(std::span<const Cell> starts, std::span<const Cell> goals, std::vector<Cell>& cells);

    /// Sight runs from centre to centre on one floor, and is symmetric. Walls, thin walls and shut doors stop
    /// it, and the profile does not matter. The two cells themselves may be walls.
    bool canSee(Cell from, Cell to);
    /// The field of view: the cells in sight within the radius, and the walls that bound them, in row order.
    Result<> findView(Cell viewer, double radius, std::vector<Cell>& cells);
    /// Where a line between two world positions first meets what stops sight, or the grid's edge. It starts
    /// inside the grid, and its first cell does not stop it.
    Result<std::optional<RayHit>> castRay(Point from, Point to, int floor = 0);
    /// Where a body ends that moves towards a world position and slides along the walls on its way.
    /// One that starts where the agent does not fit stays there.
    Result<Point> slide(const SlideRequest& request);

    /// A path's cost on today's map, by step and by source. An error if it can no longer be walked.
    /// Given the door states of the path's request, it ends a sliced search.
    Result<> explain(const Path& path, CostBreakdown& breakdown, std::span<const DoorState> doors = {});

    /// A cell outside the grid reads as a wall.
    CellInfo inspect(Cell cell);
    /// Fills `cells`, which has `area.area()` places, row by row.
    Result<> inspect(Rect area, std::span<CellInfo> cells, int floor = 0);

private:
    friend class PathFollower;
    Query(const NavMap& map, int profile);

    std::unique_ptr<detail::QueryData> data_;
};

} // namespace navlib
