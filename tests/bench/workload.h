#pragma once

#include "boost_peer.h"

#include <benchmark/benchmark.h>

#include <functional>

namespace bench {

/// A baked level with trips to time on it.
struct Workload {
    Workload(std::string_view kind, int side)
        : map(*NavMap::bake(makeLevel(kind, side))), trips(makeTrips(map, 1000)) {}

    /// Slow searches take fewer trips, the more so the larger the level.
    std::span<const Trip> fewTrips() const {
        return std::span(trips).first(std::clamp(20000 / map.world().grid.width, 6, 200));
    }

    NavMap map;
    std::vector<Trip> trips;
};

using Job = std::function<void(benchmark::State&, const Workload&)>;

/// Registers "KIND/SIDE/JOB". Jobs that follow each other on one level share its workload.
benchmark::internal::Benchmark* add(std::string_view kind, int side, const std::string& name, const Job& job);

/// Times `action(item)` over all the items, and reports the time for one.
template <class Items, class Action>
void timeEach(benchmark::State& state, const Items& items, const Action& action) {
    while (state.KeepRunningBatch(std::ssize(items))) {
        for (const auto& item : items)
            action(item);
    }
}

/// navlib's paths and fields alone, since Boost's graph is built for squares on one floor.
void addOwnPathJobs(std::string_view kind, int side);
/// The same, beside Boost's.
void addPathJobs(std::string_view kind, int side);
/// Baking, updates and threads.
void addBakeJobs(std::string_view kind, int side);
/// A map that changes as a game runs. The side is 256 or more.
void addLiveJobs(std::string_view kind, int side);
/// Sight, fields, cuts, ranges and slides.
void addAreaJobs(std::string_view kind, int side);
/// Ticks of crowds.
void addCrowdJobs(std::string_view kind, int side);
/// Keys, zones, caps, sight and followers. The side is 256 or more.
void addRequestJobs(std::string_view kind, int side);
/// Every other kind of query.
void addQueryJobs(std::string_view kind, int side);

} // namespace bench
