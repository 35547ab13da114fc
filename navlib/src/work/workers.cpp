#include "work/workers.h"

#include <future>

namespace navlib::detail {
namespace {

std::size_t processorCount() {
    static const unsigned count = std::thread::hardware_concurrency(); // Asking reads a file.
    return std::max(count, 1U);
}

void runOnNewThreads(int count, const std::function<void(int)>& task) {
    std::vector<std::future<void>> others;
    // If the system refuses a thread, this policy runs the task in `get`.
    for (int i = 1; i < count; ++i)
        others.push_back(std::async(std::launch::async | std::launch::deferred, task, i));
    task(0);
    for (std::future<void>& other : others)
        other.get();
}

} // namespace

Workers::Workers(const BakeOptions& options)
    : threads_(options.threads > 0 ? static_cast<std::size_t>(options.threads) : processorCount()),
      runner_(options.runTasks ? options.runTasks : runOnNewThreads),
      progress_(options.progress) {}

void Workers::beginStage(double share, Effort expected) {
    stageStart_ = std::exchange(stageEnd_, share);
    expected_ = expected;
    spent_ = 0;
    report();
}

bool Workers::finish(Steps steps) {
    constexpr Effort kBetweenReports = 500 * kMicrosecond;
    while (!cancelled()) {
        Effort left = kBetweenReports;
        const bool done = steps.advance(left);
        spent_ += cancelled() ? 0 : kBetweenReports - left;
        if (done)
            return true;
        report();
    }
    return false;
}

void Workers::runTasks(std::size_t count, const std::function<void(int)>& task) const {
    if (count == 0)
        return;
    // An exception must not pass through a game's job system, so each is kept for this thread.
    std::vector<std::packaged_task<void(int)>> tasks;
    std::vector<std::future<void>> results;
    results.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
        results.push_back(tasks.emplace_back(task).get_future());
    runner_(static_cast<int>(count), [&](int i) { tasks[static_cast<std::size_t>(i)](i); });
    for (std::future<void>& result : results)
        result.get();
}

void Workers::report() {
    if (!progress_ || cancelled() || std::this_thread::get_id() != caller_)
        return;
    const double share =
        spent_ >= expected_ ? 1 : static_cast<double>(spent_) / static_cast<double>(expected_);
    cancelled_ = !progress_(std::min(stageEnd_, stageStart_ + (stageEnd_ - stageStart_) * share));
}

} // namespace navlib::detail
