#include "pipeline/route_query.h"

#include "level/objects.h"
#include "level/user_error.h"
#include "pipeline/live_map.h"

#include <cmath>

namespace waypaint {
namespace {

constexpr std::uint64_t kExpansionsPerSlice = 20000;

/// Lower is better: a whole path, a partial one, and then the failure that says least against its start.
std::pair<navlib::PathStatus, double> rankOf(const navlib::Path& path) {
    return {path.status, path.hasPoints() ? path.cost : 0};
}

/// False if it was abandoned.
bool searchInSlices(navlib::Query& query, const navlib::PathRequest& request,
                    const std::function<bool()>& abandoned, navlib::Path& path) {
    orThrow(query.beginPath(request));
    while (orThrow(query.resumePath(kExpansionsPerSlice, path)) == navlib::PathStatus::InProgress) {
        if (abandoned && abandoned())
            return false;
    }
    return true;
}

struct RouteStart {
    Cell cell;
    double leastCost = 0;
};

/// Gives each start a bound from one field, which leaves out only turns, and puts the lowest first.
void boundStarts(navlib::Query& query, const Region& goalArea, std::span<RouteStart> starts) {
    std::vector<Cell> goals;
    for (const Span& span : goalArea.spans()) {
        for (int x = span.left; x < span.right; ++x)
            goals.push_back({x, span.y});
    }
    navlib::Field field;
    orThrow(query.findField({goals, navlib::Flow::ToSources}, field));
    constexpr double kRoundingMargin = 1 - 1e-4;
    for (RouteStart& start : starts)
        start.leastCost = field.costAt(start.cell) * kRoundingMargin;
    std::ranges::sort(starts, {}, [](const RouteStart& start) {
        return std::tuple(start.leastCost, start.cell.y, start.cell.x);
    });
}

/// The best path from any of the route's starts; nothing if it was abandoned. Once the searches have cost as
/// much as a field does, one rules out most of the starts that are left.
std::optional<navlib::Path> searchFromEach(navlib::Query& query, navlib::PathRequest request,
                                           const Level& level, const Route& route,
                                           const std::function<bool()>& abandoned) {
    std::vector<RouteStart> starts;
    for (const Cell cell : cellsOfEndpoint(level, route.from))
        starts.push_back({cell});
    const bool smoothsLast = request.smooth && starts.size() > 1;
    request.smooth = request.smooth && !smoothsLast;
    std::optional<navlib::Path> best;
    std::uint64_t expansions = 0;
    bool bounded = false;
    for (std::size_t i = 0; i < starts.size(); ++i) {
        if (expansions > level.grid.cellCount() && !std::exchange(bounded, true))
            boundStarts(query, goalAreaOf(level, route), std::span(starts).subspan(i));
        if (best && best->status == navlib::PathStatus::Found && starts[i].leastCost > best->cost)
            break;
        navlib::Path path;
        request.start = starts[i].cell;
        if (!searchInSlices(query, request, abandoned, path))
            return std::nullopt;
        expansions += path.expansions;
        if (!best || rankOf(path) < rankOf(*best))
            best = std::move(path);
    }
    if (!smoothsLast || !best->hasPoints())
        return best;
    request.start = best->points.front().cell;
    request.smooth = true;
    return searchInSlices(query, request, abandoned, *best) ? best : std::nullopt;
}

} // namespace

std::vector<Cell> cellsOfEndpoint(const Level& level, const Endpoint& end) {
    if (const std::optional<Cell> cell = cellOfEndpoint(level, end))
        return {*cell};
    if (const auto* marker = std::get_if<MarkerRef>(&end))
        throw UserError("there is no marker named '" + marker->name + "'");
    const std::string& tag = std::get<TagRef>(end).tag;
    std::vector<Cell> cells;
    for (const Marker& marker : level.markers) {
        if (marker.tag == tag)
            cells.push_back(marker.cell);
    }
    if (cells.empty())
        throw UserError("no marker has the tag '" + tag + "'");
    return cells;
}

Region goalAreaOf(const Level& level, const Route& route) {
    const auto limit = static_cast<double>(navlib::squaredRadius(route.options.radius));
    const Rect bounds = level.grid.bounds();
    Region area;
    std::vector<Span> spans;
    for (const Cell goal : cellsOfEndpoint(level, route.to)) {
        const Rect square = Rect::of(goal).grown(static_cast<int>(std::sqrt(limit))).intersected(bounds);
        for (int y = square.y; y < square.bottom(); ++y) {
            const double down = y - goal.y;
            const auto reach = static_cast<int>(std::sqrt(limit - down * down));
            spans.push_back({y, std::max(goal.x - reach, 0), std::min(goal.x + reach + 1, bounds.width)});
        }
        if (spans.size() > level.grid.cellCount() / 16) // Many wide circles would fill the memory.
            area = area.united(Region(std::exchange(spans, {})));
    }
    return area.united(Region(std::move(spans)));
}

Level withDoorsOf(Level level, const Route& route) {
    for (Door& door : level.doors) {
        if (const auto own = route.options.doors.find(door.name); own != route.options.doors.end())
            door.open = own->second;
    }
    return level;
}

struct RouteQuery::Variant {
    LiveMap live;
    Queries queries;
};

RouteQuery::RouteQuery(const navlib::NavMap& map) : map_(map) {}
RouteQuery::~RouteQuery() = default;

navlib::Query& RouteQuery::queryFor(const Level& level, const Route& route) {
    const auto queryOf = [&](Queries& queries, const navlib::NavMap& map) -> navlib::Query& {
        if (!queries.contains(route.profile))
            queries.emplace(route.profile, orThrow(navlib::Query::forProfile(map, route.profile)));
        return queries.at(route.profile);
    };
    if (route.options.doors.empty())
        return queryOf(queries_, map_);
    const Level wanted = withDoorsOf(level, route);
    if (wanted.doors == level.doors)
        return queryOf(queries_, map_);
    if (!variant_)
        variant_ = std::make_unique<Variant>();
    if (variant_->live.update(wanted) == LiveMap::Update::Baked)
        variant_->queries.clear();
    return queryOf(variant_->queries, variant_->live.map());
}

std::optional<RouteResult> RouteQuery::run(const Level& level, const Route& route,
                                           const std::function<bool()>& abandoned, SearchSetup setup) try {
    navlib::Query& query = queryFor(level, route);
    const std::vector<Cell> goals = cellsOfEndpoint(level, route.to);
    const auto* tag = std::get_if<TagRef>(&route.to);
    const RouteOptions& options = route.options;
    const navlib::PathRequest request{.start = {},
                                      .goal = tag != nullptr ? navlib::Goal(navlib::Tag{tag->tag})
                                                             : goals.front(),
                                      .radius = options.radius,
                                      .startHeading = options.startHeading,
                                      .goalHeading = options.goalHeading,
                                      .allowPartial = options.partial,
                                      .smooth = options.smooth,
                                      .strategy = setup.strategy,
                                      .heuristic = options.heuristic,
                                      .listener = setup.listener};
    std::optional<navlib::Path> path = searchFromEach(query, request, level, route, abandoned);
    if (!path)
        return std::nullopt;
    RouteResult result{std::move(*path)};
    orThrow(query.explain(result.path, result.breakdown));
    return result;
} catch (const UserError& error) {
    RouteResult refused;
    refused.problem = error.what();
    return refused;
}

} // namespace waypaint
