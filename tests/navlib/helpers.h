#pragma once

#include "support/random_world.h"
#include "support/reference.h"
#include "support/test.h"

#include <navlib/navlib.h>

#include <sstream>

namespace testing {

using namespace navlib;

/// A world from rows such as "1 4 # / 1 .2 1": each number is a cell's cost, and # is a wall.
inline World worldOf(const std::string& rows, Moves moves = Moves::Eight) {
    World world{.grid = {0, 1}, .terrains = {}};
    world.profiles[0].moves = moves;
    std::istringstream words(rows);
    for (std::string word; words >> word;) {
        if (word == "/") {
            ++world.grid.height;
            continue;
        }
        if (indexOfName(world.terrains, word) < 0)
            world.terrains.push_back({word, word == "#" ? 1 : QByteArray(word.c_str()).toDouble()});
        world.walls.push_back(word == "#" ? 1 : 0);
        world.terrain.push_back(static_cast<std::uint8_t>(indexOfName(world.terrains, word)));
    }
    world.grid.width = static_cast<int>(world.walls.size()) / world.grid.height;
    return world;
}

inline World openWorld(int width, int height, Moves moves = Moves::Eight) {
    World world{.grid = {width, height}};
    world.walls.resize(world.grid.cellCount());
    world.profiles[0].moves = moves;
    return world;
}

inline void fill(const World& world, BytePlane& plane, Rect area, std::uint8_t value = 1) {
    plane.resize(world.grid.cellCount());
    for (int y = area.y; y < area.bottom(); ++y)
        std::fill_n(&plane[world.grid.indexOf({area.x, y})], area.width, value);
}

/// The blocked cells that the first profile's agent does not cover at `start`.
inline std::vector<Cell> besidesOwn(const World& world, Cell start, std::vector<Cell> blocked) {
    for (const Cell own : ReferenceGrid(world.grid).body(start, world.profiles[0].size))
        std::erase(blocked, own);
    return blocked;
}

inline void catchUpWholly(NavMap& map) {
    while (map.catchUp() == IndexState::Behind) {
    }
}

inline Query queryOf(const World& world, int profile = 0) {
    return *Query::forProfile(*NavMap::bake(world), profile);
}

inline Path solve(Query& query, const PathRequest& request) {
    Path path;
    static_cast<void>(*query.findPath(request, path)); // Throws on an error.
    return path;
}

inline Path solve(const World& world, const PathRequest& request, int profile = 0) {
    Query query = queryOf(world, profile);
    return solve(query, request);
}

inline std::vector<Cell> cellsOf(const Path& path) {
    std::vector<Waypoint> points;
    path.expand(points);
    std::vector<Cell> cells(points.size());
    std::ranges::transform(points, cells.begin(), &Waypoint::cell);
    return cells;
}

/// The default engine's answer. The cost is NaN unless A* agrees on it and on the status.
inline Path solveBothWays(const World& world, PathRequest request, int profile = 0) {
    Path path = solve(world, request, profile);
    request.engine = Engine::AStar;
    const Path searched = solve(world, request, profile);
    if (path.status != searched.status || !sameCost(path.cost, searched.cost))
        path.cost = std::nan("");
    return path;
}

/// Runs `property(rng)` on seeds that RapidCheck chooses and reports.
template <class Property> bool holds(const Property& property) {
    return rc::check([&] {
        Random rng(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())));
        property(rng);
    });
}

/// Asserts, inside a property, that the path is a legal and cheapest one for a single goal.
inline void assertOptimal(const Reference& reference, const PathRequest& request, const Path& path,
                          double optimum) {
    const Cell goal = std::get<Cell>(request.goal);
    if (optimum == kUnreachable) {
        const PathStatus expected = !reference.fits(request.start) ? PathStatus::StartBlocked
                                    : !reference.fits(goal)        ? PathStatus::GoalBlocked
                                                                   : PathStatus::Unreachable;
        RC_ASSERT(path.status == expected);
        RC_ASSERT(path.points.empty());
        return;
    }
    RC_ASSERT(path.status == PathStatus::Found);
    RC_ASSERT(path.points.front().cell == request.start);
    RC_ASSERT(path.points.back().cell == goal);
    const double walked = reference.walk(path.points, request.startHeading, request.goalHeading);
    RC_LOG() << "optimum " << optimum << ", reported " << path.cost << ", walked " << walked << '\n';
    RC_ASSERT(sameCost(path.cost, optimum));
    RC_ASSERT(sameCost(walked, optimum));
}

} // namespace testing
