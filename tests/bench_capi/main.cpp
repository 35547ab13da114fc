// The C API's price: the same calls through both APIs, in turns, so that noise falls on both alike.
#include "twins.h"

#include <benchmark/benchmark.h>

#include <chrono>

namespace bench {
namespace {

struct Round {
    double micros = 0;
    double answers = 0;
};

Round timeTurns(const Call& call, std::size_t first, std::size_t end) {
    Round round;
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t turn = first; turn < end; ++turn)
        round.answers += call(turn);
    round.micros =
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
    return round;
}

/// Reports the mean time of a call in each API's best round.
void compare(benchmark::State& state, const Job& job) {
    // Warming up also finds how many turns make a round.
    constexpr double kRoundMicros = 20'000;
    std::size_t turns = 0;
    for (double spent = 0; turns < Twins::kTrips && spent < kRoundMicros; turns += 2)
        spent += timeTurns(job.cpp, turns, turns + 2).micros;
    timeTurns(job.c, 0, turns);

    double cpp = kUnreachable;
    double c = kUnreachable;
    while (state.KeepRunning()) {
        const Round inCpp = timeTurns(job.cpp, 0, turns);
        const Round inC = timeTurns(job.c, 0, turns);
        if (inCpp.answers != inC.answers)
            throw std::logic_error("C and C++ gave different answers");
        cpp = std::min(cpp, inCpp.micros / static_cast<double>(turns));
        c = std::min(c, inC.micros / static_cast<double>(turns));
    }
    state.counters = {{"cpp_us", cpp}, {"c_us", c}, {"ratio", c / cpp}};
}

/// Keeps one level in memory at a time.
Twins& twinsFor(std::string_view kind, int side, std::size_t memoryBudget) {
    static std::unique_ptr<Twins> twins;
    static std::pair<std::string_view, int> loaded;
    if (std::exchange(loaded, {kind, side}) != std::pair(kind, side)) {
        twins.reset();
        twins = std::make_unique<Twins>(kind, side, memoryBudget);
    }
    return *twins;
}

void addLevel(std::string_view kind, int side, std::size_t memoryBudget, int rounds) {
    for (const auto& jobs : {pathJobs(), queryJobs(), changeJobs(), mapJobs()}) {
        for (const NamedJob& job : jobs) {
            const std::string name = std::string(kind) + "/" + std::to_string(side) + "/" + job.name;
            benchmark::RegisterBenchmark(name.c_str(),
                                         [=](benchmark::State& state) {
                                             compare(state, job.make(twinsFor(kind, side, memoryBudget)));
                                         })
                ->Iterations(rounds)
                ->Unit(benchmark::kMillisecond);
        }
    }
}

} // namespace
} // namespace bench

int main(int argc, char** argv) {
    using namespace bench;
    addLevel("terrain", 32, kDefaultMemoryBudget, 5);
    for (const std::string_view kind : kAwkwardKinds)
        addLevel(kind, 256, kDefaultMemoryBudget, 3);
    addLevel("terrain", 4096, 0, 2); // With no index it loads in a second.
    benchmark::Initialize(&argc, argv);
    return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
}
