#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <thread>
#include <utility>

namespace navlib::detail {

/// Spreads a recursion over threads, and carries its progress and cancellation. What the recursion
/// computes must not depend on which thread runs which part.
class Crew {
public:
    /// `threads` 0: one for each processor. `progress` is called only on the constructing thread.
    explicit Crew(int threads, std::function<bool(double)> progress = {})
        : idle_((threads > 0 ? threads : processorCount()) - 1), progress_(std::move(progress)) {}

    /// Runs both parts with the caller's scratch or, if they are large and a thread is idle, the
    /// second beside the first with a scratch of its own. `cells` is the size of the smaller.
    template <class Scratch, class Part> void fork(std::size_t cells, Scratch& scratch, const Part& part) {
        constexpr std::size_t kWorthAThread = 3000;
        if (cells < kWorthAThread || !claimThread()) {
            part(0, scratch);
            part(1, scratch);
            return;
        }
        // If the system refuses a thread, this policy runs the part in `get`.
        std::future<void> second = std::async(std::launch::async | std::launch::deferred, [&] {
            Scratch own;
            part(1, own);
            ++idle_;
        });
        part(0, scratch);
        ++idle_; // Others may use this thread's place while it waits.
        while (second.wait_for(std::chrono::milliseconds(10)) == std::future_status::timeout)
            report();
        --idle_;
        second.get();
    }

    /// The next `cells` of work take the progress from where it is to `share`.
    void beginStage(double share, std::size_t cells) {
        stageStart_ = std::exchange(stageEnd_, share);
        stageCells_ = cells;
        doneCells_ = 0;
        report();
    }

    void addDone(std::size_t cells) {
        constexpr int kReportBits = 11;
        if (progress_ && (doneCells_.fetch_add(cells) + cells) >> kReportBits != lastReport_ >> kReportBits)
            report();
    }

    bool cancelled() const { return cancelled_.load(std::memory_order_relaxed); }

private:
    static int processorCount() {
        static const auto count =
            static_cast<int>(std::thread::hardware_concurrency()); // Asking reads a file.
        return count;
    }

    bool claimThread() {
        int idle = idle_.load();
        return idle > 0 && idle_.compare_exchange_strong(idle, idle - 1);
    }

    void report() {
        if (!progress_ || cancelled() || std::this_thread::get_id() != caller_)
            return;
        lastReport_ = doneCells_.load();
        const double share =
            stageCells_ == 0 ? 1 : static_cast<double>(lastReport_) / static_cast<double>(stageCells_);
        cancelled_ = !progress_(std::min(stageEnd_, stageStart_ + (stageEnd_ - stageStart_) * share));
    }

    std::atomic<int> idle_;
    std::function<bool(double)> progress_;
    std::thread::id caller_ = std::this_thread::get_id();
    double stageStart_ = 0;
    double stageEnd_ = 0;
    std::size_t stageCells_ = 0;
    std::atomic<std::size_t> doneCells_ = 0;
    std::atomic<std::size_t> lastReport_ = 0;
    std::atomic<bool> cancelled_ = false;
};

} // namespace navlib::detail
