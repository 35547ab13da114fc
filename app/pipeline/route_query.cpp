#include "pipeline/route_query.h"

#include "level/keys.h"
#include "level/objects.h"
#include "level/parts.h"
#include "level/user_error.h"
#include "pipeline/route_branches.h"

namespace waypaint {
namespace {

constexpr std::uint64_t kExpansionsPerSlice = 20000;

/// Thrown, and caught, within this file.
struct SearchAbandoned : std::exception {};

/// Those that differ from the level's.
std::vector<navlib::DoorState> doorStatesOf(const Level& level, const RouteOptions& options) {
    std::vector<navlib::DoorState> states;
    if (options.doors.empty() && options.keys.empty())
        return states;
    for (int index = 0; index < countOf(level.doors); ++index) {
        if (const Door& door = itemAt(level.doors, index); isOpenFor(door, options) != door.open)
            states.push_back({index, !door.open});
    }
    return states;
}

/// Adds the keys that lie at markers for which `isTaken` holds.
template <class IsTaken> void pickUpKeys(const Level& level, RouteOptions& options, const IsTaken& isTaken) {
    for (const Marker& marker : level.markers) {
        if (isTaken(marker) && !keyOf(marker).empty())
            options.keys.insert(keyOf(marker));
    }
}

void addTo(navlib::CostBreakdown& sum, const navlib::CostBreakdown& part) {
    const auto addEach = [](std::vector<double>& to, const std::vector<double>& from) {
        to.resize(from.size());
        std::ranges::transform(to, from, to.begin(), std::plus());
    };
    using Sources = navlib::CostSources;
    for (const auto source :
         {&Sources::distance, &Sources::adjustments, &Sources::turns, &Sources::links, &Sources::nearWalls})
        sum.sources.*source += part.sources.*source;
    addEach(sum.sources.terrains, part.sources.terrains);
    addEach(sum.sources.layers, part.sources.layers);
    addEach(sum.exposure, part.exposure);
    sum.total += part.total;
    sum.steps.insert(sum.steps.end(), part.steps.begin(), part.steps.end());
}

/// A leg with no points leaves the whole with none.
void appendLeg(navlib::Path& whole, navlib::Path leg) {
    if (whole.hasPoints() && leg.hasPoints()) {
        leg.points.insert(leg.points.begin(), whole.points.begin(), whole.points.end() - 1);
        itemAt(leg.points, countOf(whole.points) - 1) = whole.points.back();
        leg.cost += whole.cost;
        leg.optimal = leg.optimal && whole.optimal;
        leg.startHeading = whole.startHeading;
    }
    leg.expansions += whole.expansions;
    whole = std::move(leg);
}

/// Searches for one route, leg by leg.
class RouteSearch {
public:
    RouteSearch(navlib::Query& query, const Level& level, const std::function<bool()>& abandoned,
                SearchSetup setup)
        : query_(query), level_(level), abandoned_(abandoned), setup_(setup) {}

    /// From now on, no part of the agent may come where this plane of the world is not 0.
    void shun(const navlib::BytePlane& plane) {
        shunned_ = &plane;
        for (std::size_t index = 0; index < plane.size(); ++index) {
            if (plane[index] != 0)
                blocked_.push_back(level_.grid.cellOf(index));
        }
    }

    RouteResult walk(const Route& route) {
        RouteResult result;
        RouteOptions carried = route.options;
        for (int index = 0; index < route.legCount(); ++index) {
            Route leg = legOf(route, index);
            if (index > 0) {
                leg.from = result.path.points.back().cell;
                leg.options.keys = carried.keys;
            }
            if (index == route.stopCount() - 1)
                leg.to = result.path.points.front().cell;
            navlib::Path path = search(leg);
            if (path.hasPoints())
                carried = withKeysAt(level_, carried, path.points.front().cell);
            navlib::CostBreakdown breakdown;
            orThrow(query_.explain(path, breakdown, doorStatesOf(level_, carried)));
            if (!path.hasPoints())
                result.breakdown = {};
            addTo(result.breakdown, breakdown);
            appendLeg(result.path, std::move(path));
            if (result.found())
                continue;
            if (route.isPatrol()) {
                result.brokenLeg = std::move(leg);
                result.missedStop = (index + 1) % route.stopCount();
            }
            break;
        }
        return result;
    }

    /// With `goals`, those replace the leg's own.
    navlib::Path search(const Route& leg, std::span<const Cell> goals = {}) {
        const std::vector<Cell> ends = cellsOfEndpoint(level_, leg.to);
        const navlib::Goal goal = goals.empty() ? goalOf(leg.to, ends.front()) : navlib::Goal(goals);
        std::vector<Cell> starts = cellsOfEndpoint(level_, leg.from);
        std::vector<navlib::Path> paths;
        // A key opens doors only for the start where it lies, so that start gets a search of its own.
        for (const Marker& marker : level_.markers) {
            if (keyOf(marker).empty() || std::erase(starts, marker.cell) == 0)
                continue;
            Route own = leg;
            own.options = withKeysAt(level_, leg.options, marker.cell);
            paths.push_back(searchFrom({marker.cell}, own, goal));
        }
        if (!starts.empty())
            paths.push_back(searchFrom(std::move(starts), leg, goal));
        return std::move(*std::ranges::min_element(paths, {}, [&](const navlib::Path& path) {
            return std::pair(gapOf(path, goals.empty() ? ends : goals), badnessOf(path));
        }));
    }

private:
    /// Floors apart, then squared distance: the order in which navlib chooses a partial path's end.
    using Gap = std::pair<int, std::uint64_t>;

    Gap gapOf(const navlib::Path& path, std::span<const Cell> goals) const {
        if (path.status == navlib::PathStatus::Found)
            return {};
        Gap gap{std::numeric_limits<int>::max(), 0};
        if (!path.hasPoints())
            return gap;
        const navlib::Lattice lattice = level_.lattice();
        const Cell end = path.points.back().cell;
        for (const Cell goal : goals) {
            gap = std::min(gap, Gap{std::abs(goal.floor - end.floor),
                                    lattice.squaredDistance(lattice.offset(end, goal))});
        }
        return gap;
    }

    navlib::Path searchFrom(std::vector<Cell> starts, const Route& leg, const navlib::Goal& goal) {
        // navlib lets an agent leave blocked cells that it starts on.
        if (shunned_ != nullptr &&
            std::erase_if(starts, [&](Cell start) { return isExposed(leg, start); }) > 0 && starts.empty())
            return {};
        const std::vector<navlib::DoorState> doors = doorStatesOf(level_, leg.options);
        navlib::PathRequest request{.start = starts.front(),
                                    .goal = goal,
                                    .radius = leg.options.radius,
                                    .startHeading = leg.options.startHeading,
                                    .goalHeading = leg.options.goalHeading,
                                    .allowPartial = leg.options.partial,
                                    .smooth = leg.options.smooth,
                                    .blocked = blocked_,
                                    .cutsPastBlocked = true,
                                    .doors = doors,
                                    // Of equal paths, a watcher takes the one that its sight follows.
                                    .engine = leg.vision ? navlib::Engine::AStar : navlib::Engine::Auto,
                                    .strategy = setup_.strategy,
                                    .heuristic = leg.options.heuristic,
                                    .listener = setup_.listener};
        if (starts.size() > 1)
            request.starts = starts;
        navlib::Path path;
        orThrow(query_.beginPath(request));
        while (orThrow(query_.resumePath(kExpansionsPerSlice, path)) == navlib::PathStatus::InProgress) {
            if (abandoned_ && abandoned_())
                throw SearchAbandoned();
        }
        return path;
    }

    static navlib::Goal goalOf(const Endpoint& end, Cell cell) {
        if (const auto* tag = std::get_if<TagRef>(&end))
            return navlib::Tag{tag->tag};
        if (const auto* zone = std::get_if<ZoneRef>(&end))
            return navlib::InZone{zone->name};
        return cell;
    }

    bool isExposed(const Route& route, Cell position) const {
        return level_.lattice().anyCovered(
            position, itemAt(level_.profiles, route.profile).size,
            [&](Cell cell) { return level_.grid.valueAt(*shunned_, cell) != 0; });
    }

    navlib::Query& query_;
    const Level& level_;
    const std::function<bool()>& abandoned_;
    SearchSetup setup_;
    const navlib::BytePlane* shunned_ = nullptr;
    std::vector<Cell> blocked_;
};

std::set<std::string> layersToAvoid(const Route& route) {
    std::set<std::string> names;
    for (const Assertion& assertion : route.assertions) {
        if (assertion.kind == Assertion::Kind::CanAvoid)
            names.insert(assertion.subject);
    }
    return names;
}

} // namespace

std::tuple<bool, bool, double> badnessOf(const navlib::Path& path) {
    return {!path.hasPoints(), path.status != navlib::PathStatus::Found, path.hasPoints() ? path.cost : 0};
}

bool mustBeUnreachable(const Route& route) {
    return std::ranges::count(route.assertions, Assertion::Kind::Unreachable, &Assertion::kind) > 0;
}

bool askTheSame(const Route& a, const Route& b) {
    const auto question = [](const Route& route) {
        return std::tuple_cat(
            std::tie(route.profile, route.from, route.via, route.to, route.looped, route.options),
            std::tuple(route.vision.has_value(), mustBeUnreachable(route), layersToAvoid(route)));
    };
    return question(a) == question(b);
}

bool costDependsOnTies(const Route& route) {
    // Where a leg may end in several places, the next begins wherever it did.
    bool hasWideStop = route.looped && route.options.radius > 0;
    forEachStopOf(route, [&](const Endpoint& stop) {
        hasWideStop =
            hasWideStop || std::holds_alternative<TagRef>(stop) || std::holds_alternative<ZoneRef>(stop);
    });
    // Equally cheap grid paths may differ in cost once they are smoothed.
    return route.options.smooth || (route.isPatrol() && hasWideStop);
}

Route legOf(const Route& route, int leg) {
    Route part{.name = route.name,
               .colour = route.colour,
               .profile = route.profile,
               .from = stopOf(route, leg),
               .to = stopOf(route, (leg + 1) % route.stopCount()),
               .options = route.options,
               .vision = route.vision};
    if (leg != 0)
        part.options.startHeading.reset();
    if (leg != route.legCount() - 1)
        part.options.goalHeading.reset();
    if (leg != route.stopCount() - 2)
        part.options.radius = 0;
    return part;
}

RouteOptions withKeysAt(const Level& level, RouteOptions options, std::optional<Cell> cell) {
    pickUpKeys(level, options, [&](const Marker& marker) { return marker.cell == cell; });
    return options;
}

Level withDoorsOf(Level level, const Route& route) {
    const RouteOptions options = withKeysAt(level, route.options, cellOfEndpoint(level, route.from));
    for (Door& door : level.doors)
        door.open = door.admits(route.profile) && isOpenFor(door, options);
    return level;
}

navlib::Query& RouteQuery::queryFor(const Route& route) {
    if (!queries_.contains(route.profile))
        queries_.emplace(route.profile, orThrow(navlib::Query::forProfile(map_, route.profile)));
    return queries_.at(route.profile);
}

void RouteQuery::explain(const Level& level, const Route& route, const navlib::Path& path,
                         navlib::CostBreakdown& breakdown) {
    // A key only opens doors, so with all of them every leg can be walked.
    RouteOptions options = route.options;
    pickUpKeys(level, options, [](const Marker&) { return true; });
    orThrow(queryFor(route).explain(path, breakdown, doorStatesOf(level, options)));
}

std::vector<navlib::Path> RouteQuery::pathsOf(const Level& level, Route route) {
    route.assertions.clear();
    const RouteResult result = run(level, route).value_or(RouteResult());
    if (result.branches.empty())
        return {result.path};
    std::vector<navlib::Path> paths(result.branches.size());
    std::ranges::transform(result.branches, paths.begin(), &RouteResult::path);
    return paths;
}

std::optional<RouteResult> RouteQuery::run(const Level& level, const Route& route,
                                           const std::function<bool()>& abandoned, SearchSetup setup) try {
    if (hasBranches(route))
        return answerBranches(level, route, [&](const Route& branch) {
            return abandoned && abandoned() ? std::nullopt : run(level, branch, abandoned, setup);
        });
    navlib::Query& query = queryFor(route);
    // A stop that is gone counts even if no leg gets as far.
    for (int stop = route.stopCount() - 1; route.isPatrol() && stop > 0; --stop)
        cellsOfEndpoint(level, stopOf(route, stop));
    RouteResult result = RouteSearch(query, level, abandoned, setup).walk(route);

    if (!result.found() && itemAt(level.profiles, route.profile).size > 1 && mustBeUnreachable(route)) {
        Route leg = result.brokenLeg.value_or(route);
        const std::vector<Cell> cells = positionsOverGoal(level, leg);
        leg.options = {.doors = leg.options.doors, .keys = leg.options.keys};
        const navlib::Path path =
            cells.empty() ? navlib::Path() : RouteSearch(query, level, abandoned, {}).search(leg, cells);
        if (path.hasPoints())
            result.coversGoalFrom = path.points.back().cell;
    }
    for (const std::string& name : layersToAvoid(route)) {
        const int layer = navlib::indexOfName(level.layers, name);
        if (layer < 0 || !result.path.hasPoints())
            continue;
        Route any = route;
        any.options.partial = any.options.smooth = false;
        RouteSearch search(query, level, abandoned, {});
        search.shun(itemAt(map_.world().layers, layer).values);
        if (!search.walk(any).found())
            result.unavoidable.insert(name);
    }
    return result;
} catch (const SearchAbandoned&) {
    return std::nullopt;
} catch (const UserError& error) {
    RouteResult refused;
    refused.problem = error.what();
    return refused;
}

} // namespace waypaint
