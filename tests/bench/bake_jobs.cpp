#include "workload.h"

#include <chrono>

namespace bench {
namespace {

void timeBake(benchmark::State& state, const Workload& workload, int threads) {
    MemoryUse use;
    while (state.KeepRunning())
        use = NavMap::bake(workload.map.world(), {.threads = threads})->memory();
    constexpr std::array kKinds{"no index", "reduced index", "full index"};
    state.SetLabel(kKinds.at(static_cast<std::size_t>(use.profiles[0].index)));
    state.counters["total_MB"] = static_cast<double>(use.total()) / 1e6;
    state.counters["index_MB"] = static_cast<double>(use.profiles[0].indexBytes) / 1e6;
}

/// What a game waits for if it bakes no index at first.
void timeFirstPath(benchmark::State& state, const Workload& workload) {
    Path path;
    timeEach(state, workload.fewTrips(), [&](Trip trip) {
        const NavMap map = *NavMap::bake(workload.map.world(), {.memoryBudget = 0, .threads = 1});
        Query(map).findPath(trip.start, trip.goal, path);
    });
}

/// Applies `changeAt(area, number)` to 9 x 9 areas at the trips' starts.
template <class ChangeAt>
void timeDabs(benchmark::State& state, const Workload& workload, const ChangeAt& changeAt) {
    NavMap map = *NavMap::bake(workload.map.world(), {.expectUpdates = true});
    std::vector<double> micros;
    while (state.KeepRunning()) {
        const Rect area =
            Rect::of(workload.trips[micros.size()].start).grown(4).intersected(map.world().grid.bounds());
        const Change change = changeAt(area, micros.size());
        const auto began = std::chrono::steady_clock::now();
        static_cast<void>(map.apply(change));
        micros.push_back(
            std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count());
    }
    std::ranges::sort(micros);
    state.counters["median_us"] = micros[micros.size() / 2];
}

} // namespace

void addBakeJobs(std::string_view kind, int side) {
    constexpr int kDabs = 41;
    add(kind, side, "bake",
        [](benchmark::State& state, const Workload& workload) { timeBake(state, workload, 1); });
    add(kind, side, "bake-all-threads",
        [](benchmark::State& state, const Workload& workload) { timeBake(state, workload, 0); });
    add(kind, side, "first-path", timeFirstPath);
    add(kind, side, "cost-dab", [](benchmark::State& state, const Workload& workload) {
        timeDabs(state, workload, [](Rect area, std::size_t number) {
            return change::LayerValues{0, {area, {static_cast<std::uint8_t>(number + 50)}}};
        });
    })->Iterations(kDabs);
    add(kind, side, "wall-dab", [](benchmark::State& state, const Workload& workload) {
        timeDabs(state, workload, [](Rect area, std::size_t number) {
            return change::Walls{{area, {static_cast<std::uint8_t>(number % 3 != 0)}}};
        });
    })->Iterations(kDabs);
}

} // namespace bench
