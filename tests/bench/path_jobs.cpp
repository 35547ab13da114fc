#include "workload.h"

#include <stdexcept>

namespace bench {
namespace {

/// A query remembers parts of its paths, so it gets more trips than it could remember.
std::vector<Trip> tripsForDefault(const Workload& workload) {
    return makeTrips(workload.map, workload.map.memory().profiles[0].index == IndexKind::Full
                                       ? 30000
                                       : workload.fewTrips().size());
}

void timePaths(benchmark::State& state, const Workload& workload) {
    Query query(workload.map);
    Path path;
    timeEach(state, tripsForDefault(workload),
             [&](Trip trip) { query.findPath(trip.start, trip.goal, path); });
}

void timeCosts(benchmark::State& state, const Workload& workload) {
    Query query(workload.map);
    timeEach(state, tripsForDefault(workload), [&](Trip trip) { query.findCost(trip.start, trip.goal); });
}

void timeAStar(benchmark::State& state, const Workload& workload) {
    Query query(workload.map);
    Path path;
    timeEach(state, workload.fewTrips(), [&](Trip trip) {
        static_cast<void>(
            query.findPath({.start = trip.start, .goal = trip.goal, .engine = Engine::AStar}, path));
    });
}

void timeBoost(benchmark::State& state, const Workload& workload) {
    BoostPeer peer(workload.map);
    std::map<const Trip*, double> costs;
    timeEach(state, workload.fewTrips(), [&](const Trip& trip) { costs[&trip] = peer.findPath(trip); });
    Query query(workload.map);
    for (const auto& [trip, cost] : costs) {
        if (std::abs(query.findCost(trip->start, trip->goal) - cost) > 1e-5 * cost)
            throw std::logic_error("navlib and Boost.Graph disagree on a cost");
    }
}

void timeFields(benchmark::State& state, const Workload& workload) {
    Query query(workload.map);
    Field field;
    timeEach(state, workload.fewTrips(),
             [&](Trip trip) { static_cast<void>(query.findField({{&trip.goal, 1}}, field)); });
}

void timeBoostFields(benchmark::State& state, const Workload& workload) {
    BoostPeer peer(workload.map);
    timeEach(state, workload.fewTrips(), [&](Trip trip) { peer.findField(trip.goal); });
}

} // namespace

void addOwnPathJobs(std::string_view kind, int side) {
    add(kind, side, "path", timePaths);
    add(kind, side, "cost", timeCosts);
    add(kind, side, "astar", timeAStar);
    add(kind, side, "field", timeFields);
}

void addPathJobs(std::string_view kind, int side) {
    addOwnPathJobs(kind, side);
    if (kind != "linked" && kind != "warps") {
        add(kind, side, "boost-astar", timeBoost);
        add(kind, side, "boost-dijkstra", timeBoostFields);
    }
    if (side == 512)
        add(kind, side, "two-threads", timePaths)->Threads(2);
}

} // namespace bench
