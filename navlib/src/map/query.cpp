#include "navlib/query.h"

#include "graph/lines.h"
#include "map/query_data.h"
#include "search/explain.h"
#include "search/nearest.h"

namespace navlib {

using namespace detail;

namespace {

CellInfo describe(const BakedProfile& baked, Cell given) {
    const Graph& graph = *baked.graph;
    const Cell cell = graph.embedding().toPlane(given);
    if (!graph.layout().contains(cell))
        return {.cost = kImpassable};
    const CellId id = graph.layout().idOf(cell);
    const Subdomain* owner = baked.index ? baked.index->dissection().ownerOf(cell) : nullptr;
    return {.fits = graph.fits(id),
            .cost = graph.exactCost(id),
            .moves = graph.embedding().maskToPlane(graph.moves(id)),
            .clearance = graph.clearance(id),
            .region = graph.fits(id) ? graph.regions().of(cell) : -1,
            .separatorDepth = owner != nullptr && !owner->isLeaf() ? owner->depth : -1};
}

} // namespace

Query::Query(const NavMap& map) : Query(map, 0) {}
Query::Query(const NavMap& map, int profile)
    : data_(std::make_unique<QueryData>(MapData::of(map), profile)) {}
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
    const Call call(*data_);
    NAVLIB_TRY(PathFinder::check(call.world(), request));
    call.beginPath(request);
    const PathStatus status = call->finder.resume(kNoBudget, path);
    call->translator.toGrid(path);
    return status;
}

PathStatus Query::findPath(Cell start, Cell goal, Path& path) {
    return *findPath({.start = start, .goal = goal}, path);
}

Result<> Query::beginPath(const PathRequest& request) {
    const Call call(*data_);
    NAVLIB_TRY(PathFinder::check(call.world(), request));
    call->sliced = nullptr;
    call->slicedRequest = request;
    call.beginPath(call->slicedRequest);
    call->sliced = call.revision().shared_from_this();
    return {};
}

Result<PathStatus> Query::resumePath(std::uint64_t maxExpansions, Path& path) {
    const Call call(*data_);
    // Taken away for the slice, since a search that an exception interrupts cannot go on.
    std::shared_ptr<const Revision> revision = std::move(call->sliced);
    if (!revision)
        return invalid("no sliced search is under way");
    const PathStatus status = call->finder.resume(maxExpansions, path);
    call->translator.toGrid(path);
    path.current = revision->number == call.revision().number;
    if (status == PathStatus::InProgress)
        call->sliced = std::move(revision);
    return status;
}

double Query::findCost(Cell start, Cell goal) {
    const Call call(*data_);
    call.startSearch();
    return call->finder.findCost(call->translator.toPlane(start), call->translator.toPlane(goal));
}

Result<> Query::findCosts(std::span<const Cell> starts, std::span<const Cell> goals,
                          std::span<double> costs) {
    if (costs.size() != starts.size() * goals.size())
        return invalid("the cost table needs " + std::to_string(starts.size() * goals.size()) +
                       " places, not " + std::to_string(costs.size()));
    const Call call(*data_);
    call.startSearch();
    call->costFinder.fill(call->translator.othersToPlane(starts), call->translator.goalsToPlane(goals),
                          costs);
    return {};
}

bool Query::isReachable(Cell start, Cell goal) {
    const Call call(*data_);
    call.startSearch();
    return call->finder.isReachable(call->translator.toPlane(start), call->translator.toPlane(goal));
}

Result<std::optional<Cell>> Query::nearestOpen(Cell cell, double maxDistance) {
    NAVLIB_TRY(checkLimit(maxDistance, "the distance"));
    const Call call(*data_);
    return nearestPosition(call.graph(), cell, maxDistance);
}

bool Query::hasLineOfSight(Cell from, Cell to) {
    const Call call(*data_);
    const GraphView view(call.graph());
    from = call->translator.toPlane(from);
    to = call->translator.toPlane(to);
    return view.fits(from) && view.fits(to) && canFollowLine(view, from, to);
}

Result<> Query::explain(const Path& path, CostBreakdown& breakdown, std::span<const DoorState> doors) {
    const Call call(*data_);
    if (doors.empty())
        return explainPath(GraphView(call.graph()), path, breakdown);
    NAVLIB_TRY(checkDoorStates(call.world(), doors));
    call.startSearch({}, {}, doors);
    return explainPath(call->view, path, breakdown);
}

CellInfo Query::inspect(Cell cell) {
    const Call call(*data_);
    return describe(call.baked(), cell);
}

Result<> Query::inspect(Rect area, std::span<CellInfo> cells, int floor) {
    constexpr int kFar = std::numeric_limits<int>::max();
    if (cells.size() != area.area() ||
        (!area.empty() && (area.x > kFar - area.width || area.y > kFar - area.height)))
        return invalid("the buffer does not have one place for each cell of the area");
    const Call call(*data_);
    auto next = cells.begin();
    if (!area.empty())
        forEachCell(area, [&](Cell cell) { *next++ = describe(call.baked(), {cell.x, cell.y, floor}); });
    return {};
}

} // namespace navlib
