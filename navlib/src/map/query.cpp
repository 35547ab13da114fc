#include "navlib/query.h"

#include "data/validate.h"
#include "graph/walk.h"
#include "map/map_data.h"
#include "search/cost_finder.h"
#include "search/explain.h"
#include "search/flood.h"
#include "search/nearest.h"
#include "search/path_finder.h"

namespace navlib {
namespace detail {

struct QueryData {
    QueryData(std::shared_ptr<MapData> shared, int profile)
        : map(std::move(shared)),
          baked(*map->profiles[profile]),
          reader(map->gate),
          view(baked.graph),
          search(view),
          finder(baked, view, search),
          costFinder(baked, search, finder),
          fieldFlood(view) {}

    /// For any search but a sliced one, which it ends.
    void startOtherSearch(std::span<const Cell> blocked = {}, std::optional<Cell> start = {}) {
        slicedRevision.reset();
        view.block(blocked, start);
    }

    std::shared_ptr<MapData> map;
    const BakedProfile& baked;
    Gate::Reader reader;
    GraphView view;
    GridSearch search;
    PathFinder finder;
    CostFinder costFinder;
    FieldFlood fieldFlood;
    PathRequest slicedRequest{};                 ///< Keeps the predicate.
    std::optional<std::uint64_t> slicedRevision; ///< Set while a sliced search runs.
};

} // namespace detail

using namespace detail;

namespace {

Result<> checkLimit(double limit, const char* what) {
    return limit >= 0 ? Result<>() : invalid(std::string(what) + " must be 0 or more");
}

CellInfo describe(const QueryData& data, Cell cell) {
    const Graph& graph = data.baked.graph;
    if (!graph.layout().contains(cell))
        return {.cost = kImpassable};
    const CellId id = graph.layout().idOf(cell);
    const Part* owner = data.baked.index ? data.baked.index->dissection().ownerOf(cell) : nullptr;
    return {.fits = graph.fits(id),
            .cost = graph.clearance(id) > 0 ? groundCost(graph.world(), graph.costTable(), id) : kImpassable,
            .moves = graph.moves(id),
            .clearance = graph.clearance(id),
            .region = graph.fits(id) ? data.baked.graph.regions().of(cell) : -1,
            .separatorDepth = owner != nullptr && !owner->isLeaf() ? owner->depth : -1};
}

} // namespace

Query::Query(const NavMap& map) : Query(map, 0) {}
Query::Query(const NavMap& map, int profile) : data_(std::make_unique<QueryData>(map.data_, profile)) {}
Query::Query(Query&&) noexcept = default;
Query& Query::operator=(Query&&) noexcept = default;
Query::~Query() = default;

Result<Query> Query::forProfile(const NavMap& map, int profile) {
    NAVLIB_TRY(checkIndex(profile, map.world().profiles.size(), "profile"));
    return Query(map, profile);
}

Result<Query> Query::forProfile(const NavMap& map, std::string_view name) {
    if (const int profile = indexOfName(map.world().profiles, name); profile >= 0)
        return Query(map, profile);
    std::string message = "there is no profile '" + std::string(name) + "'; the profiles are";
    for (const Profile& profile : map.world().profiles)
        message += " '" + profile.name + "'";
    return Error{ErrorCode::UnknownName, message};
}

Result<PathStatus> Query::findPath(const PathRequest& request, Path& path) {
    const std::scoped_lock reading(data_->reader);
    NAVLIB_TRY(data_->finder.check(request));
    data_->slicedRevision.reset();
    data_->finder.begin(request);
    return data_->finder.resume(kNoBudget, path);
}

PathStatus Query::findPath(Cell start, Cell goal, Path& path) {
    return *findPath({.start = start, .goal = goal}, path);
}

Result<> Query::beginPath(const PathRequest& request) {
    const std::scoped_lock reading(data_->reader);
    NAVLIB_TRY(data_->finder.check(request));
    data_->slicedRevision.reset();
    data_->slicedRequest = request;
    data_->finder.begin(data_->slicedRequest);
    data_->slicedRevision = data_->baked.revision;
    return {};
}

Result<PathStatus> Query::resumePath(std::uint64_t maxExpansions, Path& path) {
    const std::scoped_lock reading(data_->reader);
    // Taken away for the slice, since a search that an exception interrupts cannot go on.
    const std::optional<std::uint64_t> revision = std::exchange(data_->slicedRevision, std::nullopt);
    if (!revision)
        return invalid("no sliced search is under way");
    const PathStatus status = *revision == data_->baked.revision && !data_->finder.hasLostItsGuide()
                                  ? data_->finder.resume(maxExpansions, path)
                                  : clearPath(path, PathStatus::WorldChanged);
    if (status == PathStatus::InProgress)
        data_->slicedRevision = revision;
    return status;
}

double Query::findCost(Cell start, Cell goal) {
    const std::scoped_lock reading(data_->reader);
    data_->startOtherSearch();
    return data_->finder.findCost(start, goal);
}

Result<> Query::findCosts(std::span<const Cell> starts, std::span<const Cell> goals,
                          std::span<double> costs) {
    if (costs.size() != starts.size() * goals.size())
        return invalid("the cost table needs " + std::to_string(starts.size() * goals.size()) +
                       " places, not " + std::to_string(costs.size()));
    const std::scoped_lock reading(data_->reader);
    NAVLIB_TRY(checkCells(data_->map->world.grid, starts, "the start"));
    NAVLIB_TRY(checkCells(data_->map->world.grid, goals, "the goal"));
    data_->startOtherSearch();
    data_->costFinder.fill(starts, goals, costs);
    return {};
}

bool Query::isReachable(Cell start, Cell goal) {
    const std::scoped_lock reading(data_->reader);
    data_->startOtherSearch();
    return data_->finder.isReachable(start, goal);
}

Result<std::optional<Cell>> Query::nearestOpen(Cell cell, double maxDistance) {
    NAVLIB_TRY(checkLimit(maxDistance, "the distance"));
    const std::scoped_lock reading(data_->reader);
    const Graph& graph = data_->baked.graph;
    std::optional<Cell> nearest;
    std::uint64_t limit = squaredRadius(maxDistance);
    scanOutward({data_->baked.graph.regions(), graph.layout().bounds()}, cell, limit,
                [&](Cell other, std::uint64_t distance) {
                    if (graph.fits(other) && (!nearest || distance < limit ||
                                              graph.layout().idOf(other) < graph.layout().idOf(*nearest))) {
                        nearest = other;
                        limit = distance;
                    }
                });
    return nearest;
}

bool Query::hasLineOfSight(Cell from, Cell to) {
    const std::scoped_lock reading(data_->reader);
    const GraphView view(data_->baked.graph);
    return view.fits(from) && view.fits(to) && traceLine(view, from, to, [](CellId, double) {});
}

Result<> Query::findRange(const RangeRequest& request, std::vector<ReachedCell>& cells) {
    const std::scoped_lock reading(data_->reader);
    NAVLIB_TRY(checkLimit(request.budget, "the budget"));
    NAVLIB_TRY(checkHeading(request.startHeading));
    NAVLIB_TRY(checkCells(data_->map->world.grid, {&request.start, 1}, "the start"));
    NAVLIB_TRY(checkCells(data_->map->world.grid, request.blocked, "the blocked cell"));
    data_->startOtherSearch(request.blocked, request.start);
    cells.clear();
    if (!data_->view.fits(request.start))
        return {};
    floodFrom(data_->search, request.start, request.startHeading, [&](Cell cell, double cost) {
        if (cost <= inclusive(request.budget))
            cells.push_back({cell, cost});
        return cost <= inclusive(request.budget);
    });
    return {};
}

Result<> Query::findField(const FieldRequest& request, Field& field) {
    const std::scoped_lock reading(data_->reader);
    const Grid& grid = data_->map->world.grid;
    NAVLIB_TRY(checkLimit(request.maxCost, "the cost limit"));
    NAVLIB_TRY(checkCells(grid, request.sources, "the source"));
    NAVLIB_TRY(checkCells(grid, request.blocked, "the blocked cell"));
    if (request.flow > Flow::FromSources)
        return invalid("the flow is unknown");
    data_->startOtherSearch(request.blocked);
    data_->fieldFlood.fill(request, field);
    return {};
}

Result<> Query::explain(const Path& path, CostBreakdown& breakdown) {
    const std::scoped_lock reading(data_->reader);
    return explainPath(GraphView(data_->baked.graph), path, breakdown);
}

CellInfo Query::inspect(Cell cell) {
    const std::scoped_lock reading(data_->reader);
    return describe(*data_, cell);
}

Result<> Query::inspect(Rect area, std::span<CellInfo> cells) {
    constexpr int kFar = std::numeric_limits<int>::max();
    if (cells.size() != area.area() ||
        (!area.empty() && (area.x > kFar - area.width || area.y > kFar - area.height)))
        return invalid("the buffer does not have one place for each cell of the area");
    const std::scoped_lock reading(data_->reader);
    auto next = cells.begin();
    if (!area.empty())
        forEachCell(area, [&](Cell cell) { *next++ = describe(*data_, cell); });
    return {};
}

} // namespace navlib
