#include "pipeline/route_query.h"

#include "level/objects.h"
#include "level/user_error.h"

namespace waypaint {
namespace {

constexpr std::uint64_t kExpansionsPerSlice = 20000;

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

} // namespace

std::optional<RouteResult> RouteQuery::run(const Level& level, const Route& route,
                                           const std::function<bool()>& abandoned) try {
    if (!queries_.contains(route.profile))
        queries_.emplace(route.profile, orThrow(navlib::Query::forProfile(map_, route.profile)));
    navlib::Query& query = queries_.at(route.profile);
    const std::vector<Cell> goals = cellsOfEndpoint(level, route.to);
    const auto* tag = std::get_if<TagRef>(&route.to);
    const navlib::Goal goal = tag != nullptr ? navlib::Goal(navlib::Tag{tag->tag}) : goals.front();
    std::optional<RouteResult> best;
    for (const Cell start : cellsOfEndpoint(level, route.from)) {
        navlib::Path path;
        orThrow(query.beginPath({start, goal}));
        while (orThrow(query.resumePath(kExpansionsPerSlice, path)) == navlib::PathStatus::InProgress) {
            if (abandoned && abandoned())
                return std::nullopt;
        }
        if (!best || (path.hasPoints() && (!best->path.hasPoints() || path.cost < best->path.cost)))
            best = RouteResult{std::move(path)};
    }
    return best;
} catch (const UserError& error) {
    RouteResult refused;
    refused.problem = error.what();
    return refused;
}

} // namespace waypaint
