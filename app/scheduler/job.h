#pragma once

#include "scheduler/scheduler.h"

#include <future>
#include <type_traits>

namespace waypaint {

/// Background work of which only the latest counts. Starting it again, cancelling it or destroying it stops
/// the work before, whose result then never arrives. None of these waits. It belongs to the main thread.
class Job {
public:
    explicit Job(Scheduler& scheduler) : scheduler_(scheduler) {}
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { cancel(); }

    /// Runs `work(stop)` on a worker, and then `done(result)` on the main thread. `work` may outlive the job,
    /// so it must use only what it captured by value. What it throws is thrown again in place of `done`.
    template <class Work, class Done> void start(Work work, Done done, TaskOptions options = {}) {
        using Result = std::invoke_result_t<Work&, const std::stop_token&>;
        launch(
            [run = std::move(work), end = std::move(done)](const std::stop_token& stop) mutable -> Callback {
                return [end, result = std::make_shared<Result>(run(stop))] { end(std::move(*result)); };
            },
            std::move(options));
    }
    /// Calls `done` on the main thread after a delay, by the scheduler's clock.
    void startAfter(std::chrono::milliseconds delay, const std::function<void()>& done);
    void cancel();

    /// Whether a result is still to arrive.
    bool isPending() const { return outcome_.valid(); }
    /// Blocks until the work has ended, if any is pending.
    void wait() const;
    /// The same, and hands over its result at once.
    void finish();

private:
    using Callback = std::function<void()>;

    void launch(std::function<Callback(const std::stop_token&)> work, TaskOptions options);

    Scheduler& scheduler_;
    std::stop_source stop_;
    std::future<Callback> outcome_;
};

} // namespace waypaint
