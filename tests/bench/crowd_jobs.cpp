#include "workload.h"

#include <chrono>

namespace bench {
namespace {

/// Times the first 300 ticks of agents that get a new goal on each arrival.
void timeCrowd(benchmark::State& state, const Workload& workload, int count) {
    const std::vector<Trip> trips = makeTrips(workload.map, 4 * static_cast<std::size_t>(count));
    Query query(workload.map);
    std::size_t next = 0;
    const auto giveGoal = [&](Crowd& crowd, AgentId agent, Cell from) {
        while (!query.isReachable(from, trips[++next % trips.size()].goal)) {
        }
        crowd.setGoal(agent, trips[next % trips.size()].goal, Arrival::Exact).orThrow();
    };
    Crowd crowd(workload.map);
    for (const Trip& trip : trips) {
        if (crowd.size() < count && crowd.hasRoom(trip.start))
            giveGoal(crowd, *crowd.add(trip.start), trip.start);
    }
    crowd.step();
    std::vector<AgentState> states;
    std::chrono::duration<double, std::micro> worst{};
    int goals = 0;
    while (state.KeepRunning()) {
        const auto start = std::chrono::steady_clock::now();
        crowd.step();
        crowd.states(states);
        for (const AgentState& agent : states) {
            if (agent.status == AgentStatus::Arrived) {
                giveGoal(crowd, agent.id, agent.cell);
                ++goals;
            }
        }
        worst = std::max<decltype(worst)>(worst, std::chrono::steady_clock::now() - start);
    }
    state.counters["goals"] = goals;
    state.counters["worst_us"] = worst.count();
    state.counters["MB"] = static_cast<double>(crowd.byteCount()) / 1e6;
}

} // namespace

void addCrowdJobs(std::string_view kind, int side) {
    for (const auto& [onSide, count] : {std::pair(64, 200), std::pair(512, 2000), std::pair(512, 10000)}) {
        if (onSide == side)
            add(kind, side, std::string("crowd-") + std::to_string(count),
                [agents = count](benchmark::State& state, const Workload& workload) {
                    timeCrowd(state, workload, agents);
                })
                ->Iterations(300);
    }
}

} // namespace bench
