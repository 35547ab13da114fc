#include "pipeline/sight_layers.h"

#include "level/sunlight.h"
#include "level/user_error.h"
#include "level/watchers.h"
#include "pipeline/live_map.h"
#include "pipeline/path_cells.h"
#include "pipeline/route_query.h"

#include <cmath>
#include <numbers>
#include <utility>

namespace waypaint {

/// What a watcher's sight depends on, besides the walls and doors.
struct Watcher {
    int layer;
    Vision vision;
    std::vector<navlib::Waypoint> points; ///< A marker has one.
    bool isRoute = false;
    bool looped = false;

    bool operator==(const Watcher&) const = default;
};

struct WatchedCells {
    Watcher watcher;
    std::map<int, Region> seen = {}; ///< By floor.
};

namespace {

/// Finds what one watcher sees.
class SightFinder {
public:
    SightFinder(const Level& level, navlib::Query& query)
        : level_(level),
          lattice_(level.lattice()),
          query_(query),
          seen_(level.grid.width, level.grid.height) {}

    std::map<int, Region> find(const Watcher& watcher) && {
        const Vision& vision = watcher.vision;
        if (watcher.isRoute)
            walk(watcher.points, vision, watcher.looped);
        else
            look(watcher.points.front().cell, vision, vision.facing, vision.facing);
        std::map<int, Region> regions;
        for (auto& [floor, spans] : spans_)
            regions.emplace(floor, std::move(spans));
        return regions;
    }

private:
    /// From one cell, while the watcher turns the short way from one bearing to another.
    void look(Cell viewer, const Vision& vision, double before, double after) {
        constexpr double kRadians = std::numbers::pi / 180;
        // The cone's edge is inside it, whatever the last bits of one platform's cosine.
        constexpr double kSlack = 1e-6;
        const double turn = std::remainder(after - before, 360);
        const bool turnsBack = std::abs(turn) > 180 - kSlack; // To either side.
        const double half = turnsBack ? 180 : std::min((vision.cone + std::abs(turn)) / 2, 180.0);
        const double least = std::cos(half * kRadians) - kSlack;
        const double middle = (before + turn / 2) * kRadians;
        const navlib::Point ahead{std::cos(middle), std::sin(middle)};
        orThrow(query_.findView(viewer, vision.range, view_));
        std::vector<Span>& spans = spans_[viewer.floor];
        for (const Cell cell : view_) {
            if (seen_.at(cell) != 0 || level_.walls.at(cell) != 0)
                continue;
            const navlib::Point way = directionBetween(lattice_, viewer, cell);
            if (cell != viewer && way.x * ahead.x + way.y * ahead.y < least)
                continue;
            seen_.set(cell, 1);
            if (spans.empty() || spans.back().y != cell.y || spans.back().right != cell.x)
                spans.push_back({cell.y, cell.x, cell.x});
            ++spans.back().right;
        }
    }

    /// From each cell of the path. A link keeps the bearing.
    void walk(std::span<const navlib::Waypoint> points, const Vision& vision, bool looped) {
        std::vector<std::size_t> walks; // The points that are reached on foot.
        for (std::size_t index = 1; index < points.size(); ++index) {
            if (points[index].link == navlib::kNoLink)
                walks.push_back(index);
        }
        const auto bearingTo = [&](std::size_t index) {
            return bearingBetween(lattice_, points[index - 1].cell, points[index].cell);
        };
        double bearing = walks.empty() ? 0 : bearingTo(looped ? walks.back() : walks.front());
        for (std::size_t index = 0; index < points.size(); ++index) {
            if (index == 0 || points[index].link != navlib::kNoLink) {
                look(points[index].cell, vision, bearing, bearing);
                continue;
            }
            const double next = bearingTo(index);
            for (const Cell cell : cellsOnLine(lattice_, points[index - 1].cell, points[index].cell))
                look(cell, vision, std::exchange(bearing, next), next);
        }
    }

    const Level& level_;
    navlib::Lattice lattice_;
    navlib::Query& query_;
    Plane seen_;
    std::map<int, std::vector<Span>> spans_; ///< The same cells, by floor.
    std::vector<Cell> view_;
};

/// Holds the walls, thin walls and doors that differ between two levels of one size.
std::vector<Rect> changedObstacles(const Level& before, const Level& after, int floor) {
    std::vector<Rect> areas = after.walls.differences(before.walls, floor);
    std::ranges::copy(after.thinWalls.differences(before.thinWalls, floor), std::back_inserter(areas));
    const auto addDoors = [&](const std::vector<Door>& doors, const std::vector<Door>& others) {
        for (std::size_t index = 0; index < doors.size(); ++index) {
            if (index < others.size() && doors[index] == others[index])
                continue;
            Rect& area = areas.emplace_back();
            for (const Cell cell : doors[index].cells)
                area = area.united(Rect::of(cell));
            for (const Edge edge : doors[index].edges)
                area = area.united(Rect::of(edge.cell));
        }
    };
    addDoors(before.doors, after.doors);
    addDoors(after.doors, before.doors);
    return areas;
}

/// Whether a change in one of the areas, which are by floor, could alter what the watcher sees.
bool isInRange(const Watcher& watcher, const std::vector<std::vector<Rect>>& areas) {
    // A line of sight may pass beside the last cell in range, and an edge is named by one of its two cells.
    const int reach = static_cast<int>(watcher.vision.range) + 3;
    for (std::size_t index = 0; index < watcher.points.size(); ++index) {
        const auto [cell, link] = watcher.points[index];
        const Cell from = index > 0 && link == navlib::kNoLink ? watcher.points[index - 1].cell : cell;
        const Rect near = Rect::of(from).united(Rect::of(cell)).grown(reach);
        const auto isNear = [&](Rect area) { return !area.intersected(near).empty(); };
        if (cell.floor < countOf(areas) && std::ranges::any_of(itemAt(areas, cell.floor), isNear))
            return true;
    }
    return false;
}

/// Makes a sight layer an ordinary one.
void setPaint(CostLayer& layer, Plane values) {
    layer.corrected = Plane(values.width(), values.height());
    layer.painted = std::move(values);
    layer.sight = false;
    layer.seen = {};
}

} // namespace

struct SightTracker::State {
    LiveMap live;
    std::optional<navlib::Query> query;
    std::optional<RouteQuery> routes;
    std::map<int, std::vector<navlib::Path>> paths; ///< Of the routes that watch, by index.
    std::vector<WatchedCells> sights;
    std::vector<Plane> seen; ///< By layer: all of its watchers' sights.

    /// `plain` is the level without its sight layers.
    void update(const Level& level, const Level& plain) {
        const Level before = live.level();
        std::vector<std::vector<Rect>> changed;
        const LiveMap::Update change = live.update(plain);
        std::erase_if(paths, [&](const auto& entry) {
            return change != LiveMap::Update::Nothing || entry.first >= countOf(plain.routes) ||
                   itemAt(before.routes, entry.first) != itemAt(plain.routes, entry.first);
        });
        if (change == LiveMap::Update::Baked) {
            query.emplace(*live.map());
            routes.emplace(*live.map());
            sights.clear();
            seen.assign(level.layers.size(), Plane(level.grid.width, level.grid.height));
        } else {
            for (int floor = 0; floor < level.grid.floors; ++floor)
                changed.push_back(changedObstacles(before, plain, floor));
        }
        std::vector<WatchedCells> old = std::exchange(sights, {});
        Rect redone;
        for (Watcher& watcher : watchersOf(level, plain)) {
            const auto same = std::ranges::find(old, watcher, &WatchedCells::watcher);
            if (same != old.end() && !isInRange(watcher, changed)) {
                sights.push_back({std::move(watcher), std::exchange(same->seen, {})});
                same->watcher.layer = -1;
                continue;
            }
            std::map<int, Region> cells = SightFinder(level, *query).find(watcher);
            redone = redone.united(
                boundsOf(sights.emplace_back(WatchedCells{std::move(watcher), std::move(cells)})));
        }
        for (const WatchedCells& sight : old) {
            redone = redone.united(boundsOf(sight));
            fill(sight, level.grid.bounds(), 0);
        }
        for (const WatchedCells& sight : sights)
            fill(sight, redone, 255);
    }

    std::vector<Watcher> watchersOf(const Level& level, const Level& plain) {
        std::vector<Watcher> watchers;
        forEachPossibleWatcher(level, [&]<class Item>(Part part, const Item& item) {
            const int layer = sightLayerOf(level, item.vision);
            if (layer < 0)
                return;
            if constexpr (std::is_same_v<Item, Marker>) {
                watchers.push_back({layer, *item.vision, {navlib::Waypoint{item.cell}}});
            } else {
                if (!paths.contains(part.index))
                    paths.emplace(part.index, routes->pathsOf(plain, item));
                for (const navlib::Path& path : paths.at(part.index))
                    watchers.push_back({layer, *item.vision, path.points, true, item.looped});
            }
        });
        return watchers;
    }

    /// Over all floors.
    static Rect boundsOf(const WatchedCells& sight) {
        Rect bounds;
        for (const auto& [floor, cells] : sight.seen)
            bounds = bounds.united(cells.bounds());
        return bounds;
    }

    void fill(const WatchedCells& sight, Rect area, std::uint8_t value) {
        for (const auto& [floor, cells] : sight.seen) {
            if (cells.bounds().intersected(area).empty())
                continue;
            for (const Span& span : cells.spans())
                itemAt(seen, sight.watcher.layer).fill(span.rect(), value, floor);
        }
    }
};

SightTracker::SightTracker() = default;
SightTracker::~SightTracker() = default;

void SightTracker::update(Level& level) {
    const Plane blank(level.grid.width, level.grid.height);
    for (CostLayer& layer : level.layers)
        layer.seen = {layer.sight ? blank : Plane()};
    bool isWatched = false;
    forEachPossibleWatcher(level, [&](Part, const auto& item) {
        isWatched = isWatched || sightLayerOf(level, item.vision) >= 0;
    });
    // It is put back only once it is whole, so that after a failure the next update begins afresh.
    std::unique_ptr<State> state = std::move(state_);
    if (!isWatched)
        return;
    if (!state)
        state = std::make_unique<State>();
    Level plain = level;
    for (CostLayer& layer : plain.layers) {
        if (layer.sight)
            setPaint(layer, blank);
    }
    state->update(level, plain);
    for (const WatchedCells& sight : state->sights)
        itemAt(level.layers, sight.watcher.layer).seen = {itemAt(state->seen, sight.watcher.layer)};
    state_ = std::move(state);
}

Level withSightPainted(Level level) {
    if (firstSightLayer(level) < 0)
        return level;
    SightTracker().update(level);
    for (CostLayer& layer : level.layers) {
        if (!layer.sight)
            continue;
        Plane values(level.grid.width, level.grid.height);
        for (int floor = 0; floor < level.grid.floors; ++floor)
            values.write(level.grid.bounds(), layerValues(level, layer, level.grid.bounds(), floor), floor);
        setPaint(layer, std::move(values));
    }
    return level;
}

} // namespace waypaint
