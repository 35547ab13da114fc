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
namespace {

/// Marks what watchers see on one plane.
class SightMarker {
public:
    SightMarker(const Level& level, navlib::Query& query, Plane& seen)
        : level_(level), lattice_(level.lattice()), query_(query), seen_(seen) {}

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
        for (const Cell cell : view_) {
            if (seen_.at(cell) != 0 || level_.walls.at(cell) != 0)
                continue;
            const navlib::Point way = directionBetween(lattice_, viewer, cell);
            if (cell == viewer || way.x * ahead.x + way.y * ahead.y >= least)
                seen_.set(cell, 255);
        }
    }

    /// From each cell of the path. A link keeps the bearing.
    void walk(const navlib::Path& path, const Vision& vision, bool looped) {
        const std::vector<navlib::Waypoint>& points = path.points;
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

private:
    const Level& level_;
    navlib::Lattice lattice_;
    navlib::Query& query_;
    Plane& seen_;
    std::vector<Cell> view_;
};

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
    std::vector<int> watched;   ///< Each watcher's layer.
    std::vector<Route> patrols; ///< The routes that watch.
    std::vector<Plane> seen;    ///< By layer.

    /// `plain` is the level as `live` has it.
    void markSight(const Level& level, const Level& plain) {
        forEachPossibleWatcher(level, [&]<class Item>(Part, const Item& item) {
            const int layer = sightLayerOf(level, item.vision);
            if (layer < 0)
                return;
            SightMarker marker(level, *query, itemAt(seen, layer));
            if constexpr (std::is_same_v<Item, Marker>)
                marker.look(item.cell, *item.vision, item.vision->facing, item.vision->facing);
            else
                marker.walk(routes->pathOf(plain, item), *item.vision, item.looped);
        });
    }
};

SightTracker::SightTracker() = default;
SightTracker::~SightTracker() = default;

void SightTracker::update(Level& level) {
    const Plane blank(level.grid.width, level.grid.height);
    std::vector<int> watched;
    std::vector<Route> patrols;
    for (CostLayer& layer : level.layers)
        layer.seen = {layer.sight ? blank : Plane()};
    forEachPossibleWatcher(level, [&](Part part, const auto& item) {
        if (const int layer = sightLayerOf(level, item.vision); layer >= 0) {
            watched.push_back(layer);
            if (part.kind == Part::Kind::Route)
                patrols.push_back(itemAt(level.routes, part.index));
        }
    });
    // It is put back only once it is whole, so that after a failure the next update begins afresh.
    std::unique_ptr<State> state = std::move(state_);
    if (watched.empty())
        return;
    if (!state)
        state = std::make_unique<State>();
    Level plain = level;
    for (CostLayer& layer : plain.layers) {
        if (layer.sight)
            setPaint(layer, blank);
    }
    const LiveMap::Update change = state->live.update(plain);
    if (change == LiveMap::Update::Baked) {
        state->query.emplace(*state->live.map());
        state->routes.emplace(*state->live.map());
    }
    if (change != LiveMap::Update::Nothing || watched != state->watched || patrols != state->patrols) {
        state->seen.assign(level.layers.size(), blank);
        state->markSight(level, plain);
        state->watched = std::move(watched);
        state->patrols = std::move(patrols);
    }
    for (const int layer : state->watched)
        itemAt(level.layers, layer).seen = {itemAt(state->seen, layer)};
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
