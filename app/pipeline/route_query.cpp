#include "pipeline/route_query.h"

#include "level/keys.h"
#include "level/objects.h"
#include "level/parts.h"
#include "level/user_error.h"
#include "pipeline/live_map.h"
#include "pipeline/route_search.h"

#include <cmath>

namespace waypaint {
namespace {

/// Where the agent can stand with some of its body on `area`.
Region positionsCovering(const Region& area, const Profile& profile, Rect bounds) {
    const Rect body = footprintAt(profile, {});
    std::vector<Span> spans;
    for (const Span& span : area.spans()) {
        for (int down = body.y; down < body.bottom(); ++down)
            spans.push_back({span.y - down, span.left - (body.right() - 1), span.right - body.x});
    }
    return Region(std::move(spans)).intersected(Region(bounds));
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

Rect footprintAt(const Profile& profile, Cell cell) {
    const int before = (profile.size - 1) / 2;
    return {cell.x - before, cell.y - before, profile.size, profile.size};
}

bool mustBeUnreachable(const Route& route) {
    return std::ranges::count(route.assertions, Assertion::Kind::Unreachable, &Assertion::kind) > 0;
}

Level withDoorsOf(Level level, const Route& route) {
    for (Door& door : level.doors)
        door.open = isOpenFor(door, route.options);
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
    if (route.options.doors.empty() && route.options.keys.empty())
        return queryOf(queries_, map_);
    const Level wanted = withDoorsOf(level, route);
    if (wanted.doors == level.doors)
        return queryOf(queries_, map_);
    if (!variant_)
        variant_ = std::make_unique<Variant>();
    if (variant_->live.update(wanted) == LiveMap::Update::Baked)
        variant_->queries.clear();
    return queryOf(variant_->queries, *variant_->live.map());
}

std::optional<RouteResult> RouteQuery::run(const Level& level, const Route& route,
                                           const std::function<bool()>& abandoned, SearchSetup setup) try {
    navlib::Query& query = queryFor(level, route);
    const std::vector<Cell> goals = cellsOfEndpoint(level, route.to);
    const std::vector<Cell> starts = cellsOfEndpoint(level, route.from);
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
    const auto search = [&](const navlib::PathRequest& asked, std::size_t goalCount,
                            const std::function<Region()>& goalArea) {
        return RouteSearch{query, asked, starts, goalCount, level.grid.cellCount(), goalArea, abandoned}
            .run();
    };
    std::optional<navlib::Path> path =
        search(request, goals.size(), [&] { return goalAreaOf(level, route); });
    if (!path)
        return std::nullopt;
    RouteResult result{std::move(*path)};
    orThrow(query.explain(result.path, result.breakdown));

    const Profile& profile = itemAt(level.profiles, route.profile);
    if (!result.found() && profile.size > 1 && mustBeUnreachable(route)) {
        const Region area = positionsCovering(goalAreaOf(level, route), profile, level.grid.bounds());
        const std::vector<Cell> cells = cellsOfRegion(area);
        path = search({.start = {}, .goal = std::span(cells)}, cells.size(), [&] { return Region(area); });
        if (!path)
            return std::nullopt;
        if (path->hasPoints())
            result.coversGoalFrom = path->points.back().cell;
    }
    return result;
} catch (const UserError& error) {
    RouteResult refused;
    refused.problem = error.what();
    return refused;
}

} // namespace waypaint
