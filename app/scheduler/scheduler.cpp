#include "scheduler/scheduler.h"

#include <algorithm>

namespace waypaint {

Scheduler::Scheduler(int threads, std::function<void()> wake) : wake_(std::move(wake)) {
    workers_.resize(static_cast<std::size_t>(threads));
    for (std::thread& worker : workers_)
        worker = std::thread(&Scheduler::work, this);
}

Scheduler::~Scheduler() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    workChanged_.notify_all();
    for (std::thread& worker : workers_)
        worker.join();
}

void Scheduler::submit(std::stop_token stop, Task task, TaskOptions options) {
    const std::scoped_lock lock(mutex_);
    const TimePoint due = readClock() + options.delay;
    tasks_.insert(std::ranges::upper_bound(tasks_, due, {}, &Entry::due),
                  {std::move(stop), std::move(task), std::move(options.strand), due});
    workChanged_.notify_one();
}

void Scheduler::post(std::stop_token stop, Task callback) {
    {
        const std::scoped_lock lock(mutex_);
        callbacks_.push_back({std::move(stop), std::move(callback)});
    }
    wake_();
}

bool Scheduler::runCallback() {
    std::unique_lock lock(mutex_);
    if (callbacks_.empty())
        return false;
    const Entry entry = std::move(callbacks_.front());
    callbacks_.pop_front();
    lock.unlock();
    if (!entry.stop.stop_requested())
        entry.task();
    return true;
}

void Scheduler::waitUntilIdle() {
    std::unique_lock lock(mutex_);
    while (running_ > 0 || nextReady() != tasks_.end()) {
        workChanged_.notify_one(); // No worker hears by itself that a delayed task was stopped.
        taskEnded_.wait(lock);
    }
}

Scheduler::TimePoint Scheduler::readClock() const {
    return stoppedAt_.value_or(std::chrono::steady_clock::now()) + clockOffset_;
}

Scheduler::TimePoint Scheduler::now() const {
    const std::scoped_lock lock(mutex_);
    return readClock();
}

void Scheduler::setClockRunning(bool running) {
    const std::scoped_lock lock(mutex_);
    const TimePoint real = std::chrono::steady_clock::now();
    clockOffset_ += stoppedAt_.value_or(real) - real;
    stoppedAt_ = running ? std::nullopt : std::optional(real);
    workChanged_.notify_one();
}

void Scheduler::advanceClock(std::chrono::milliseconds time) {
    const std::scoped_lock lock(mutex_);
    clockOffset_ += time;
    workChanged_.notify_one();
}

std::list<Scheduler::Entry>::iterator Scheduler::nextReady() {
    return std::ranges::find_if(tasks_, [time = readClock()](const Entry& entry) {
        return (entry.due <= time || entry.stop.stop_requested()) && !(entry.strand && entry.strand->busy_);
    });
}

void Scheduler::sleep(std::unique_lock<std::mutex>& lock) {
    // A task on a busy strand needs no alarm: the worker that frees the strand looks again.
    const auto next = std::ranges::find_if(
        tasks_, [](const Entry& entry) { return !(entry.strand && entry.strand->busy_); });
    if (next == tasks_.end() || stoppedAt_)
        workChanged_.wait(lock);
    else
        workChanged_.wait_until(lock, next->due - clockOffset_);
}

void Scheduler::work() {
    std::unique_lock lock(mutex_);
    while (!closing_) {
        const auto ready = nextReady();
        if (ready == tasks_.end()) {
            sleep(lock);
            continue;
        }
        Entry entry = std::move(*ready);
        tasks_.erase(ready);
        if (!tasks_.empty())
            workChanged_.notify_one(); // Another worker takes over the rest, and the alarm.
        ++running_;
        if (entry.strand)
            entry.strand->busy_ = true;
        lock.unlock();
        if (!entry.stop.stop_requested())
            entry.task();
        entry.task = nullptr;
        lock.lock();
        if (entry.strand)
            entry.strand->busy_ = false;
        --running_;
        taskEnded_.notify_all();
    }
}

} // namespace waypaint
