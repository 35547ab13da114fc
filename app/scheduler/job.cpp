#include "scheduler/job.h"

#include <utility>

namespace waypaint {

void Job::launch(std::function<Callback(const std::stop_token&)> work, TaskOptions options) {
    cancel();
    stop_ = {};
    const auto promise = std::make_shared<std::promise<Callback>>();
    outcome_ = promise->get_future();
    // The job may be gone by then, so only the callback, which is dropped in that case, touches it.
    auto task = [this, &scheduler = scheduler_, promise, run = std::move(work), stop = stop_.get_token()] {
        try {
            promise->set_value(run(stop));
        } catch (...) {
            promise->set_exception(std::current_exception());
        }
        scheduler.post(stop, [this] { finish(); });
    };
    scheduler_.submit(stop_.get_token(), std::move(task), std::move(options));
}

void Job::startAfter(std::chrono::milliseconds delay, const std::function<void()>& done) {
    launch([done](const std::stop_token&) { return done; }, {.delay = delay});
}

void Job::cancel() {
    stop_.request_stop();
    outcome_ = {};
}

void Job::wait() const {
    if (isPending())
        outcome_.wait();
}

void Job::finish() {
    if (!isPending())
        return;
    wait();
    stop_.request_stop(); // Drops the callback that would finish it again.
    std::exchange(outcome_, {}).get()();
}

} // namespace waypaint
