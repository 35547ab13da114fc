#pragma once

#include "navlib/nav_map.h"
#include "work/steps.h"

#include <atomic>
#include <thread>

namespace navlib::detail {

/// Runs work to its end on a bake's threads, and carries its progress and cancellation. What the work
/// computes must not depend on which thread runs which piece.
class Workers {
public:
    /// The calling thread alone. Only such workers leave work able to pause.
    Workers() = default;
    /// `progress` is called only on the constructing thread.
    explicit Workers(const BakeOptions& options);

    bool areSeveral() const { return threads_ > 1; }

    /// The next `expected` of effort takes the progress from where it is to `share`.
    void beginStage(double share, Effort expected);
    /// False if it was cancelled.
    bool finish(Steps steps);
    bool cancelled() const { return cancelled_.load(std::memory_order_relaxed); }

    /// Does `piece(i, scratch)`, which gives `Steps`, for each i below `count`. Each further thread has a
    /// scratch of its own.
    template <class Scratch, class Piece> Steps forEach(std::size_t count, Scratch& scratch, Piece piece) {
        if (!areSeveral() || count == 1) {
            for (std::size_t i = 0; i < count; ++i)
                co_await piece(i, scratch);
            co_return;
        }
        spread(count, scratch, piece);
        // Some pieces are undone, so this work must go no further.
        if (cancelled())
            co_yield kEndless;
    }

private:
    template <class Scratch, class Piece>
    void spread(std::size_t count, Scratch& scratch, const Piece& piece) {
        std::atomic<std::size_t> next = 0;
        runTasks(std::min(count, threads_), [&](int task) {
            Scratch own;
            for (std::size_t i = next++; i < count && finish(piece(i, task == 0 ? scratch : own));)
                i = next++;
        });
    }

    void runTasks(std::size_t count, const std::function<void(int)>& task) const;
    void report();

    std::size_t threads_ = 1;
    TaskRunner runner_;
    std::function<bool(double)> progress_;
    std::thread::id caller_ = std::this_thread::get_id();
    double stageStart_ = 0;
    double stageEnd_ = 0;
    Effort expected_ = 0;
    std::atomic<Effort> spent_ = 0;
    std::atomic<bool> cancelled_ = false;
};

} // namespace navlib::detail
