#include "workload.h"

#include <iomanip>
#include <mutex>

namespace bench {
namespace {

const Workload& workloadFor(std::string_view kind, int side) {
    static std::mutex guard;
    static std::pair<std::string_view, int> key;
    static std::unique_ptr<Workload> workload;
    const std::scoped_lock lock(guard);
    if (std::exchange(key, {kind, side}) != std::pair(kind, side)) {
        workload.reset();
        workload = std::make_unique<Workload>(kind, side);
    }
    return *workload;
}

/// Follows the usual table with ratios between jobs on the same level.
class RatioReporter : public benchmark::ConsoleReporter {
public:
    RatioReporter() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        ConsoleReporter::ReportRuns(runs);
        for (const Run& run : runs) {
            const std::string& name = run.run_name.function_name;
            const std::string level = name.substr(0, name.rfind('/'));
            if (levels_.empty() || levels_.back() != level)
                levels_.push_back(level);
            const auto median = run.counters.find("median_us");
            micros_[name] = median != run.counters.end() ? median->second.value : run.GetAdjustedRealTime();
            if (const auto memory = run.counters.find("total_MB"); memory != run.counters.end())
                micros_[level + "/memory"] = memory->second.value;
        }
    }

    void Finalize() override {
        constexpr std::array<std::pair<const char*, const char*>, 5> kRatios{{{"boost-astar", "path"},
                                                                              {"boost-astar", "astar"},
                                                                              {"boost-dijkstra", "field"},
                                                                              {"bake", "wall-dab"},
                                                                              {"path", "two-threads"}}};
        for (const auto& [slow, quick] : kRatios) {
            for (const std::string& level : levels_)
                printRatio(level + "/" + slow, level + "/" + quick);
        }
        for (const std::string& level : levels_) {
            const std::string kind = level.substr(0, level.find('/'));
            if (kind != "linked" && std::ranges::count(kGridKinds, kind) == 0)
                continue;
            for (const char* job : {"/path", "/bake", "/memory"})
                printRatio(level + job, "terrain" + level.substr(kind.size()) + job);
        }
    }

private:
    void printRatio(const std::string& over, const std::string& under) {
        if (micros_.contains(over) && micros_.contains(under))
            GetOutputStream() << std::fixed << std::setprecision(2) << std::setw(10)
                              << micros_[over] / micros_[under] << " = " << over << " : " << under << '\n';
    }

    std::vector<std::string> levels_;
    std::map<std::string, double> micros_;
};

void addAll() {
    for (const std::string_view kind : kUsualKinds) {
        for (const int side : {32, 64, 512, 1024, 4096}) {
            addPathJobs(kind, side);
            addBakeJobs(kind, side);
            addCrowdJobs(kind, side);
            if (kind == "terrain" || side == 512)
                addQueryJobs(kind, side);
        }
    }
    for (const char* kind : {"terrain", "rooms", "open"}) {
        addLiveJobs(kind, 512);
        addRequestJobs(kind, 512);
        addAreaJobs(kind, 512);
    }
    for (const std::string_view kind : kGridKinds)
        addAreaJobs(kind, 512);
    for (const int side : {64, 512, 1024})
        addPathJobs("linked", side);
    for (const int side : {64, 512, 1024}) {
        for (const std::string_view kind : kGridKinds) {
            addOwnPathJobs(kind, side);
            addBakeJobs(kind, side);
            if (side == 512)
                addQueryJobs(kind, side);
        }
    }
    for (const std::string_view kind : kAwkwardKinds) {
        for (const int side : {32, 512, 4096}) {
            addPathJobs(kind, side);
            addBakeJobs(kind, side);
            addQueryJobs(kind, side);
        }
    }
}

} // namespace

benchmark::internal::Benchmark* add(std::string_view kind, int side, const std::string& name,
                                    const Job& job) {
    const std::string title = std::string(kind) + "/" + std::to_string(side) + "/" + name;
    return benchmark::RegisterBenchmark(title.c_str(),
                                        [=](benchmark::State& state) { job(state, workloadFor(kind, side)); })
        ->Unit(benchmark::kMicrosecond)
        ->UseRealTime();
}

} // namespace bench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return 2;
    bench::addAll();
    bench::RatioReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::Shutdown();
}
