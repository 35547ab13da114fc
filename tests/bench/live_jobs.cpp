#include "workload.h"

#include <atomic>
#include <chrono>
#include <deque>
#include <thread>

namespace bench {
namespace {

constexpr int kPathsPerTick = 20;

template <class Action> double millisOf(const Action& action) {
    const auto began = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
}

double indexMegabytes(const NavMap& map) {
    const ProfileMemory memory = map.memory().profiles[0];
    return static_cast<double>(memory.indexBytes + memory.spareBytes) / 1e6;
}

/// A map that a game changes, with trips to go on asking for.
struct Game {
    explicit Game(const Workload& workload)
        : trips(workload.trips), map(*NavMap::bake(workload.map.world(), {.expectUpdates = true})) {}

    const Trip& nextTrip() { return trips[next++ % trips.size()]; }

    void findPaths(int count) {
        for (; count > 0; --count) {
            const Trip& trip = nextTrip();
            query.findPath(trip.start, trip.goal, path);
        }
    }

    /// Puts up a building of 3 x 3 or, once 200 stand, pulls the oldest down.
    void build() {
        if (standing.size() == 200)
            return pullDown();
        const Grid& grid = map.world().grid;
        site = site * 48271 % 2147483647;
        const Cell corner = grid.cellOf(static_cast<std::size_t>(site) % grid.cellCount());
        std::vector<Change> walls;
        std::vector<Change>& rubble = standing.emplace_back();
        for (int i = 0; i < 9; ++i) {
            if (const Cell cell = corner + Cell{i % 3, i / 3};
                grid.contains(cell) && grid.valueAt(map.world().walls, cell) == 0) {
                walls.emplace_back(change::wall(cell, true));
                rubble.emplace_back(change::wall(cell, false));
            }
        }
        map.apply(walls).orThrow();
    }

    void pullDown() {
        map.apply(standing.front()).orThrow();
        standing.pop_front();
    }

    /// Opens the next wall along a line that crosses the level again and again.
    void dig() {
        const World& world = map.world();
        for (int tries = 0; tries < 4 * world.grid.width && world.grid.valueAt(world.walls, miner) == 0;
             ++tries)
            miner = miner.x + 1 < world.grid.width ? miner + Cell{1, 0}
                                                   : Cell{0, (miner.y + 37) % world.grid.height};
        map.apply(change::wall(miner, false)).orThrow();
    }

    std::span<const Trip> trips;
    NavMap map;
    Query query{map};
    Path path = {};
    std::size_t next = 0;
    std::int64_t site = 1;
    Cell miner = {};
    std::deque<std::vector<Change>> standing = {};
};

void timeTicks(benchmark::State& state, const Workload& workload, void (Game::*edit)()) {
    Game game(workload);
    std::vector<double> millis;
    while (state.KeepRunning()) {
        millis.push_back(millisOf([&] {
            (game.*edit)();
            game.findPaths(kPathsPerTick);
        }));
    }
    std::ranges::sort(millis);
    state.counters["median_ms"] = millis[millis.size() / 2];
    state.counters["p99_ms"] = millis[millis.size() * 99 / 100];
    state.counters["worst_ms"] = millis.back();
}

/// The longest path while another thread changes every cost.
void timeDusk(benchmark::State& state, const Workload& workload) {
    Game game(workload);
    double longest = 0;
    for (double cost = 2; state.KeepRunning(); ++cost) {
        std::atomic<bool> done = false;
        const std::jthread writer([&] { done = game.map.apply(change::TerrainCost{0, cost}).ok(); });
        while (!done)
            longest = std::max(longest, millisOf([&] { game.findPaths(1); }));
    }
    state.counters["longest_ms"] = longest;
}

/// A path with a unit on its first step, against the same path without.
void timeSidestep(benchmark::State& state, const Workload& workload) {
    Game game(workload);
    std::vector<Waypoint> cells;
    double free = 0;
    double blocked = 0;
    while (state.KeepRunning()) {
        const Trip& trip = game.nextTrip();
        free += millisOf([&] { game.query.findPath(trip.start, trip.goal, game.path); });
        game.path.expand(cells);
        const std::array units{cells[cells.size() > 2 ? 1 : 0].cell};
        blocked += millisOf([&] {
            static_cast<void>(
                game.query.findPath({.start = trip.start, .goal = trip.goal, .blocked = units}, game.path));
        });
    }
    state.counters["times_a_free_path"] = blocked / free;
}

/// A unit fills the only way into a room of 60 x 60.
void timeDoorway(benchmark::State& state, const Workload& workload) {
    Game game(workload);
    const Rect room{100, 100, 60, 60};
    const std::array doorway{Cell{99, 110}};
    const std::vector<Change> walls{change::Walls{{room.grown(5), {0}}}, change::Walls{{room.grown(1), {1}}},
                                    change::Walls{{room, {0}}}, change::wall(doorway[0], false)};
    game.map.apply(walls).orThrow();
    game.map.rebuildIndex({}).orThrow();
    while (state.KeepRunning())
        static_cast<void>(
            game.query.findPath({.start = {96, 110}, .goal = Cell{103, 110}, .blocked = doorway}, game.path));
}

/// After 10,000 buildings have come and gone, against a map that was baked and never changed.
void timeWear(benchmark::State& state, const Workload& workload) {
    Game worn(workload);
    while (state.KeepRunning())
        worn.build();
    while (!worn.standing.empty())
        worn.pullDown();
    Game fresh(workload);
    std::array<double, 2> millis{};
    for (int turn = 0; turn < 40; ++turn)
        millis.at(turn % 2) += millisOf([&] { (turn % 2 == 0 ? worn : fresh).findPaths(1000); });
    state.counters["path_ratio"] = millis[0] / millis[1];
    state.counters["memory_ratio"] = indexMegabytes(worn.map) / indexMegabytes(fresh.map);
    state.counters["to_frozen_memory"] = indexMegabytes(worn.map) / indexMegabytes(workload.map);
}

} // namespace

void addLiveJobs(std::string_view kind, int side) {
    add(kind, side, "live-build", [](benchmark::State& state, const Workload& workload) {
        timeTicks(state, workload, &Game::build);
    })->Iterations(1000);
    add(kind, side, "live-dig", [](benchmark::State& state, const Workload& workload) {
        timeTicks(state, workload, &Game::dig);
    })->Iterations(3000);
    add(kind, side, "live-dusk", timeDusk)->Iterations(3);
    add(kind, side, "live-sidestep", timeSidestep)->Iterations(1000);
    add(kind, side, "live-doorway", timeDoorway);
    add(kind, side, "live-wear", timeWear)->Iterations(20000);
}

} // namespace bench
