#include "workload.h"

#include <random>

namespace bench {
namespace {

constexpr int kDoorCount = 20;

/// Times a path for each trip, after `adjust(request, number)`.
template <class Adjust>
void timeRequests(benchmark::State& state, const NavMap& map, std::span<const Trip> trips,
                  const Adjust& adjust) {
    Query query(map);
    Path path;
    std::size_t asked = 0;
    std::size_t found = 0;
    const auto ask = [&](const Trip& trip) {
        PathRequest request{trip.start, trip.goal};
        adjust(request, static_cast<std::size_t>(&trip - trips.data()));
        found += query.findPath(request, path) == PathStatus::Found ? 1 : 0;
        ++asked;
    };
    std::ranges::for_each(trips, ask); // Grows the buffers.
    timeEach(state, trips, ask);
    state.counters["found"] = static_cast<double>(found) / static_cast<double>(asked);
}

/// Walls cut the level into 4 x 4 wards. Each of the 24 stretches has one gateway, and 20 of those a door.
World inWards(World world, bool open) {
    const int ward = world.grid.width / 4;
    world.walls.resize(world.grid.cellCount());
    for (int stretch = 0; stretch < 24; ++stretch) {
        const auto cellAt = [&](int along, int aside = 0) {
            const Cell cell{(1 + stretch % 3) * ward + aside, stretch / 3 % 4 * ward + along};
            return stretch < 12 ? cell : Cell{cell.y, cell.x};
        };
        for (int along = 0; along < ward; ++along)
            world.walls[world.grid.indexOf(cellAt(along))] = 1;
        const int first = ward / 4 + stretch * 37 % (ward / 2);
        Door door{"Gate " + std::to_string(stretch), {}, open};
        for (int along = first; along < first + 3; ++along) {
            door.cells.push_back(cellAt(along));
            for (int aside = -ward / 8; aside <= ward / 8; ++aside)
                world.walls[world.grid.indexOf(cellAt(along, aside))] = 0;
        }
        if (stretch % 6 != 0)
            world.doors.push_back(door);
    }
    return world;
}

/// Each trip has its own state for every door: open, three times in four. Without `keyed`, it has none.
void timeDoors(benchmark::State& state, const Workload& workload, bool open, bool keyed) {
    const std::vector<Trip> trips = makeTrips(*NavMap::bake(inWards(workload.map.world(), true)), 300);
    std::mt19937 random(3);
    std::vector<DoorState> states;
    for (std::size_t i = 0; keyed && i < trips.size() * kDoorCount; ++i)
        states.push_back({static_cast<int>(i % kDoorCount), random() % 4 != 0});
    timeRequests(state, *NavMap::bake(inWards(workload.map.world(), open)), trips,
                 [&](PathRequest& request, std::size_t i) {
                     if (keyed)
                         request.doors = std::span(states).subspan(i * kDoorCount, kDoorCount);
                 });
}

/// A square of this side round each of the first goals.
void timeZones(benchmark::State& state, const Workload& workload, int side) {
    World world = workload.map.world();
    for (const Trip& trip : std::span(workload.trips).first(200)) {
        const Rect area =
            Rect{trip.goal.x - side / 2, trip.goal.y - side / 2, side, side}.intersected(world.grid.bounds());
        Zone zone{std::to_string(world.zones.size()), "", {}};
        for (int i = 0; i < area.width * area.height; ++i)
            zone.cells.push_back({area.x + i % area.width, area.y + i / area.width});
        world.zones.push_back(zone);
    }
    timeRequests(state, *NavMap::bake(world), std::span(workload.trips).first(200),
                 [&](PathRequest& request, std::size_t i) { request.goal = InZone{world.zones[i].name}; });
}

/// Each trip may cost half of what it takes.
void timeRefusals(benchmark::State& state, const Workload& workload) {
    Query query(workload.map);
    std::vector<double> costs;
    costs.reserve(workload.trips.size());
    for (const Trip& trip : workload.trips)
        costs.push_back(query.findCost(trip.start, trip.goal));
    timeRequests(state, workload.map, workload.trips,
                 [&](PathRequest& request, std::size_t i) { request.maxCost = costs[i] / 2; });
}

/// Ten starts, or ten goals with costs of their own.
void timeLists(benchmark::State& state, const Workload& workload, bool starts) {
    std::vector<Cell> cells;
    std::vector<double> costs;
    for (const Trip& trip : workload.trips) {
        cells.push_back(trip.goal);
        costs.push_back(static_cast<double>(costs.size() * 37 % 200));
    }
    timeRequests(state, workload.map, std::span(workload.trips).first(500),
                 [&](PathRequest& request, std::size_t i) {
                     if (starts) {
                         request.starts = std::span(cells).subspan(i + 1, 10);
                     } else {
                         request.goal = std::span(cells).subspan(i + 1, 10);
                         request.goalCosts = std::span(costs).subspan(i + 1, 10);
                     }
                 });
}

/// The time to ask 2,000 followers whether they are clear, after a 2 x 2 tower. Repairs are left out.
void timeFollowers(benchmark::State& state, const Workload& workload) {
    NavMap map = *NavMap::bake(workload.map.world(), {.expectUpdates = true});
    Query query(map);
    std::vector<PathFollower> followers(2000);
    for (std::size_t i = 0; i < followers.size(); ++i) {
        const Trip trip = workload.trips[i % workload.trips.size()];
        static_cast<void>(followers[i].follow(query, i < workload.trips.size()
                                                         ? PathRequest{trip.start, trip.goal}
                                                         : PathRequest{trip.goal, trip.start}));
    }
    double barred = 0;
    for (std::size_t next = 0; state.KeepRunning(); ++next) {
        state.PauseTiming();
        for (PathFollower& follower : followers)
            static_cast<void>(follower.repair(query));
        const Cell place = workload.trips[next % workload.trips.size()].start;
        static_cast<void>(map.apply(change::Walls{{{place.x + 1, place.y + 1, 2, 2}, {1}}}));
        state.ResumeTiming();
        for (PathFollower& follower : followers)
            barred += follower.isClear(query) ? 0 : 1;
    }
    state.counters["barred"] = {barred, benchmark::Counter::kAvgIterations};
}

} // namespace

void addRequestJobs(std::string_view kind, int side) {
    using State = benchmark::State;
    const auto addSimple = [&](const char* name, void (*adjust)(PathRequest&)) {
        add(kind, side, name, [=](State& state, const Workload& workload) {
            timeRequests(state, workload.map, workload.trips,
                         [&](PathRequest& request, std::size_t) { adjust(request); });
        });
    };
    addSimple("request-plain", [](PathRequest&) {});
    add(kind, side, "request-too-far", timeRefusals);
    addSimple("request-radius-8", [](PathRequest& request) { request.radius = 8; });
    addSimple("request-in-sight-8", [](PathRequest& request) {
        request.radius = 8;
        request.inSight = true;
    });
    for (const int zone : {8, 32})
        add(kind, side, "request-zone-" + std::to_string(zone),
            [=](State& state, const Workload& w) { timeZones(state, w, zone); });
    add(kind, side, "request-ten-starts", [](State& state, const Workload& w) { timeLists(state, w, true); });
    add(kind, side, "request-ten-goal-costs",
        [](State& state, const Workload& w) { timeLists(state, w, false); });
    add(kind, side, "wards-plain", [](State& state, const Workload& w) { timeDoors(state, w, true, false); });
    add(kind, side, "wards-keys-open",
        [](State& state, const Workload& w) { timeDoors(state, w, false, true); });
    add(kind, side, "wards-keys-shut",
        [](State& state, const Workload& w) { timeDoors(state, w, true, true); });
    add(kind, side, "followers-2000", timeFollowers)->Iterations(100);
}

} // namespace bench
