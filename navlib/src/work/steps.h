#pragma once

#include <coroutine>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <utility>

namespace navlib::detail {

/// An amount of work, in about a nanosecond of a desktop processor. It is counted and never timed, so
/// that work pauses at the same place on every machine.
using Effort = std::int64_t;
inline constexpr Effort kMicrosecond = 1000;
inline constexpr Effort kEndless = std::numeric_limits<Effort>::max() / 4;

constexpr Effort effortOf(std::size_t count, double each) {
    return static_cast<Effort>(static_cast<double>(count) * each);
}

/// Work that can be done a little at a time: a coroutine that says what it has spent with
/// `co_yield effort`, and does other such work with `co_await`. Destroying it cancels it.
class [[nodiscard]] Steps {
    struct Run {
        Effort left = 0;
        std::coroutine_handle<> next; ///< Null at the end.
    };

    struct Pause : std::suspend_always {
        bool goesOn;
        bool await_ready() const { return goesOn; }
    };

public:
    struct promise_type {
        Run own;
        Run* run = &own; ///< That of the outermost work.
        std::coroutine_handle<> caller;

        Steps get_return_object() { return Steps(Handle::from_promise(*this)); }
        static std::suspend_always initial_suspend() { return {}; }
        Pause yield_value(Effort spent) const { return {{}, (run->left -= spent) > 0}; }
        static void return_void() {}

        std::suspend_always final_suspend() const noexcept {
            run->next = caller;
            return {};
        }

        static void unhandled_exception() {
#if defined(__cpp_exceptions)
            throw;
#else
            std::abort();
#endif
        }
    };

    Steps() = default;
    Steps(Steps&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    Steps& operator=(Steps&& other) noexcept {
        Steps old(std::exchange(handle_, std::exchange(other.handle_, {})), nullptr);
        return *this;
    }
    ~Steps() {
        if (handle_)
            handle_.destroy();
    }

    bool isDone() const { return !handle_ || !handle_.promise().own.next; }

    /// Works until `left` is spent, which it may overdraw by one step. True once all is done.
    /// After an exception it is fit only to be destroyed.
    bool advance(Effort& left) {
        if (isDone())
            return true;
        Run& run = handle_.promise().own;
        for (run.left = left; run.next && run.left > 0;)
            run.next.resume();
        left = run.left;
        return isDone();
    }

    // Calls and returns go by way of `advance`, so the stack stays flat under any compiler.
    static bool await_ready() { return false; }
    void await_suspend(std::coroutine_handle<promise_type> caller) const {
        handle_.promise().caller = caller;
        handle_.promise().run = caller.promise().run;
        caller.promise().run->next = handle_;
    }
    static void await_resume() {}

private:
    using Handle = std::coroutine_handle<promise_type>;

    explicit Steps(Handle handle) : handle_(handle) { handle.promise().own.next = handle; }
    Steps(Handle handle, std::nullptr_t /*asItIs*/) : handle_(handle) {}

    Handle handle_;
};

} // namespace navlib::detail
