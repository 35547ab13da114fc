#include "pipeline/route_query.h"

#include "level/objects.h"
#include "level/user_error.h"
#include "pipeline/live_map.h"

#include <ranges>

namespace waypaint {
namespace {

constexpr std::uint64_t kExpansionsPerSlice = 20000;
constexpr std::size_t kMostVariants = 8;

/// Lower is better: a whole path, a partial one, and then the failure that says least against its start.
std::pair<navlib::PathStatus, double> rankOf(const navlib::Path& path) {
    return {path.status, path.hasPoints() ? path.cost : 0};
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
    const auto opens = std::views::transform(wanted.doors, &Door::open);
    const std::vector<bool> states(opens.begin(), opens.end());
    if (!variants_.contains(states)) {
        if (variants_.size() == kMostVariants)
            variants_.erase(variants_.begin());
        variants_[states] = std::make_unique<Variant>();
    }
    Variant& variant = *variants_[states];
    if (variant.live.update(wanted) == LiveMap::Update::Baked)
        variant.queries.clear();
    return queryOf(variant.queries, variant.live.map());
}

std::optional<RouteResult> RouteQuery::run(const Level& level, const Route& route,
                                           const std::function<bool()>& abandoned, SearchSetup setup) try {
    navlib::Query& query = queryFor(level, route);
    const std::vector<Cell> goals = cellsOfEndpoint(level, route.to);
    const auto* tag = std::get_if<TagRef>(&route.to);
    const RouteOptions& options = route.options;
    navlib::PathRequest request{.start = {},
                                .goal = tag != nullptr ? navlib::Goal(navlib::Tag{tag->tag}) : goals.front(),
                                .radius = options.radius,
                                .startHeading = options.startHeading,
                                .goalHeading = options.goalHeading,
                                .allowPartial = options.partial,
                                .smooth = options.smooth,
                                .strategy = setup.strategy,
                                .heuristic = options.heuristic,
                                .listener = setup.listener};
    std::optional<RouteResult> best;
    for (const Cell start : cellsOfEndpoint(level, route.from)) {
        navlib::Path path;
        request.start = start;
        orThrow(query.beginPath(request));
        while (orThrow(query.resumePath(kExpansionsPerSlice, path)) == navlib::PathStatus::InProgress) {
            if (abandoned && abandoned())
                return std::nullopt;
        }
        if (!best || rankOf(path) < rankOf(best->path))
            best = RouteResult{std::move(path)};
    }
    orThrow(query.explain(best->path, best->breakdown));
    return best;
} catch (const UserError& error) {
    RouteResult refused;
    refused.problem = error.what();
    return refused;
}

} // namespace waypaint
