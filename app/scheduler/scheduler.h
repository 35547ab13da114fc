#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <vector>

namespace waypaint {

/// The tasks that share a strand run one at a time, in the order in which they fall due. So they may share
/// data without a lock. A strand belongs to one scheduler.
class Strand {
    friend class Scheduler;
    bool busy_ = false; ///< Guarded by the scheduler's mutex.
};

struct TaskOptions {
    std::shared_ptr<Strand> strand = {}; ///< Without one, the task may run beside any other.
    std::chrono::milliseconds delay = {};
};

/// Runs tasks on worker threads, and callbacks on the main thread. Each comes with a stop token: once a stop
/// is requested it is dropped, unless it has begun. Any thread may call any function but `runCallback`.
class Scheduler {
public:
    using TimePoint = std::chrono::steady_clock::time_point;
    using Task = std::function<void()>;

    /// `wake` is called, on any thread, once for each callback. It has the main thread call `runCallback`.
    Scheduler(int threads, std::function<void()> wake);
    Scheduler(const Scheduler&) = delete;
    Scheduler& operator=(const Scheduler&) = delete;
    /// Waits for the tasks that have begun, and drops the others.
    ~Scheduler();

    /// The task must not throw. It is destroyed on a worker too, so a large capture costs the caller nothing.
    void submit(std::stop_token stop, Task task, TaskOptions options = {});
    /// Queues a callback for the main thread.
    void post(std::stop_token stop, Task callback);
    /// Takes the oldest callback, and runs it unless it was stopped. False if there was none.
    bool runCallback();

    /// Until no task runs and none is due. A task must not call it.
    void waitUntilIdle();
    int threadCount() const { return static_cast<int>(workers_.size()); }

    /// The clock by which delays pass. For tests, it can be stopped and moved on by hand.
    TimePoint now() const;
    void setClockRunning(bool running);
    void advanceClock(std::chrono::milliseconds time);

private:
    struct Entry {
        std::stop_token stop;
        Task task;
        std::shared_ptr<Strand> strand = {};
        TimePoint due = {};
    };

    void work();
    // These need the mutex held.
    TimePoint readClock() const;
    /// The first task that can be run or dropped now.
    std::list<Entry>::iterator nextReady();
    void sleep(std::unique_lock<std::mutex>& lock);

    std::function<void()> wake_;
    mutable std::mutex mutex_; ///< Guards all below but the workers.
    std::condition_variable workChanged_;
    std::condition_variable taskEnded_;
    std::list<Entry> tasks_; ///< By due time.
    std::deque<Entry> callbacks_;
    int running_ = 0;
    bool closing_ = false;
    std::optional<TimePoint> stoppedAt_;
    TimePoint::duration clockOffset_ = {};
    std::vector<std::thread> workers_;
};

} // namespace waypaint
