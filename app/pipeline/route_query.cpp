#include "pipeline/route_query.h"

#include "level/keys.h"
#include "level/objects.h"
#include "level/parts.h"
#include "level/user_error.h"
#include "pipeline/live_map.h"
#include "pipeline/route_search.h"

#include <ranges>

namespace waypaint {
namespace {

/// Where the agent can stand with some of its body on `area`.
Region positionsCovering(Region area, const Profile& profile, const Level& level) {
    const navlib::Lattice lattice = level.lattice();
    // A body is one cell swept along each axis in turn. Hexagons have a third.
    const std::vector<Cell> axes =
        lattice.isHex() ? std::vector<Cell>{{1, 0}, {-1, 1}, {0, -1}} : std::vector<Cell>{{1, 0}, {0, 1}};
    for (const Cell axis : axes) {
        for (int step = 1; step < profile.size; ++step)
            area = area.united(area.translated(axis, lattice));
    }
    const int back = lattice.isHex() ? 0 : -(profile.size / 2);
    return area.translated({back, back}).intersected(Region(level.grid.bounds()));
}

/// Appends the rows of the cells within `radius` of `centre`, as far as they lie in the level.
void addDisc(std::vector<Span>& spans, const Level& level, Cell centre, double radius) {
    const navlib::Lattice lattice = level.lattice();
    const int most = static_cast<int>(radius) + 1;
    const Rect square = Rect::of(centre).grown(most).intersected(level.grid.bounds());
    for (int y = square.y; y < square.bottom(); ++y) {
        // How many cells are within it, from the centre's column outwards.
        const auto count = [&](int sign) {
            const auto steps = std::views::iota(0, most + 1);
            const auto isWithin = [&](int step) {
                return lattice.isWithin(centre, {centre.x + sign * step, y, centre.floor}, radius);
            };
            return static_cast<int>(std::ranges::partition_point(steps, isWithin) - steps.begin());
        };
        spans.push_back(
            {y, std::max(centre.x + 1 - count(-1), 0), std::min(centre.x + count(1), level.grid.width)});
    }
}

/// By floor.
std::vector<Region> goalAreasOf(const Level& level, const Route& route) {
    std::vector<Region> areas;
    areas.reserve(static_cast<std::size_t>(level.grid.floors));
    for (int floor = 0; floor < level.grid.floors; ++floor)
        areas.push_back(goalAreaOf(level, route, floor));
    return areas;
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

Region goalAreaOf(const Level& level, const Route& route, int floor) {
    Region area;
    std::vector<Span> spans;
    for (const Cell goal : cellsOfEndpoint(level, route.to)) {
        if (goal.floor == floor)
            addDisc(spans, level, goal, route.options.radius);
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
                            const std::function<std::vector<Region>()>& goalAreas) {
        return RouteSearch{query, asked, starts, goalCount, level.grid.cellCount(), goalAreas, abandoned}
            .run();
    };
    std::optional<navlib::Path> path =
        search(request, goals.size(), [&] { return goalAreasOf(level, route); });
    if (!path)
        return std::nullopt;
    RouteResult result{std::move(*path)};
    orThrow(query.explain(result.path, result.breakdown));

    const Profile& profile = itemAt(level.profiles, route.profile);
    if (!result.found() && profile.size > 1 && mustBeUnreachable(route)) {
        std::vector<Region> areas = goalAreasOf(level, route);
        for (Region& area : areas)
            area = positionsCovering(area, profile, level);
        const std::vector<Cell> cells = cellsOfAreas(areas);
        path = search({.start = {}, .goal = std::span(cells)}, cells.size(), [&] { return areas; });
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
