#pragma once

#include "navlib/c/base.h"
#include "navlib/result.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

/// Inside the C API a failure is thrown, so that checks read in line. `guarded` turns it into a status.
/// A function writes to its outputs only after its last check.
namespace navlib::capi {

[[noreturn]] void fail(const Error& error);
[[noreturn]] void refuse(const char* what, const char* why);
[[noreturn]] void failShort(const char* what, std::int32_t capacity, std::size_t needed);

/// Records the exception in flight as this thread's last error.
NavlibStatus reportFailure() noexcept;

template <class Action> NavlibStatus guarded(const Action& action) noexcept {
    try {
        action();
        return NAVLIB_OK;
    } catch (...) {
        return reportFailure();
    }
}

template <class T> T take(Result<T> result) {
    if (!result.ok())
        fail(result.error());
    return *std::move(result);
}

inline void take(const Result<>& result) {
    if (!result.ok())
        fail(result.error());
}

template <class T> T& need(T* pointer, const char* what) {
    if (pointer == nullptr)
        refuse(what, "is null");
    return *pointer;
}

inline std::string_view needText(const char* text, const char* what) { return &need(text, what); }

/// A zeroed struct would silently mean something else, such as "facing east".
template <class Settings> const Settings& needSettings(const Settings* settings, const char* what) {
    if (need(settings, what).struct_size != sizeof(Settings))
        refuse(what, "did not come from its navlib_default_ function, in this version of navlib");
    return *settings;
}

template <class T> std::span<T> needArray(T* items, std::int32_t count, const char* what) {
    if (count < 0)
        refuse(what, "has a negative size");
    return {count == 0 ? items : &need(items, what), static_cast<std::size_t>(count)};
}

/// The first `count` places of a caller's buffer.
template <class T>
std::span<T> needRoom(T* items, std::int32_t capacity, std::size_t count, const char* what) {
    const std::span<T> buffer = needArray(items, capacity, what);
    if (count > buffer.size())
        failShort(what, capacity, count);
    return buffer.first(count);
}

/// The C++ enums are bytes, so a plain cast would turn 256 into a valid value.
template <class Enum> Enum needEnum(std::int32_t value, Enum last, const char* what) {
    if (value < 0 || value > static_cast<std::int32_t>(last))
        refuse(what, "is not one of its constants");
    return static_cast<Enum>(value);
}

/// Marks this thread as inside a callback, where a call that takes a lock could deadlock.
class CallbackScope {
public:
    CallbackScope() : outer_(std::exchange(active(), true)) {}
    CallbackScope(const CallbackScope&) = delete;
    CallbackScope& operator=(const CallbackScope&) = delete;
    ~CallbackScope() { active() = outer_; }

    static void refuseInside() {
        if (active())
            refuse("a callback", "must not call a map or a query");
    }

private:
    static bool& active() {
        thread_local bool inside = false;
        return inside;
    }

    bool outer_;
};

} // namespace navlib::capi
