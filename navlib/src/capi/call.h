#pragma once

#include "navlib/c/base.h"
#include "navlib/result.h"

#include <cstddef>
#include <span>
#include <string_view>

namespace navlib::capi {

/// The checks of one call from C. The first that fails gives the call its status and this thread its last
/// error. From then on every check is false, so a function asks once before it acts or writes an output.
class Call {
public:
    bool ok() const { return status_ == NAVLIB_OK; }
    NavlibStatus status() const { return status_; }

    void fail(NavlibStatus status, std::string_view message) noexcept;
    void fail(const Error& error);
    void refuse(const char* what, const char* why);

    template <class T> bool accepts(const Result<T>& result) {
        if (!result.ok())
            fail(result.error());
        return ok();
    }

    template <class T> bool has(T* pointer, const char* what) {
        if (pointer == nullptr)
            refuse(what, "is null");
        return pointer != nullptr && ok();
    }

    /// A zeroed struct would silently mean something else, such as "facing east".
    template <class Settings> bool hasSettings(const Settings* settings, const char* what) {
        if (has(settings, what) && settings->struct_size != sizeof(Settings))
            refuse(what, "did not come from its navlib_default_ function, in this version of navlib");
        return ok();
    }

    template <class T> bool hasArray(T* items, std::int32_t count, const char* what) {
        if (count < 0)
            refuse(what, "has a negative size");
        return count > 0 ? has(items, what) : ok();
    }

    template <class T> bool hasRoom(T* buffer, std::int32_t capacity, std::size_t needed, const char* what) {
        if (hasArray(buffer, capacity, what) && needed > static_cast<std::size_t>(capacity))
            failShort(what, capacity, needed);
        return ok();
    }

    // After a failure, these give an empty or a first value.

    std::string_view text(const char* given, const char* what) { return has(given, what) ? given : ""; }

    template <class T> std::span<T> array(T* items, std::int32_t count, const char* what) {
        return hasArray(items, count, what) ? std::span(items, static_cast<std::size_t>(count))
                                            : std::span<T>();
    }

    /// The C++ enums are bytes, so a plain cast would turn 256 into a valid value.
    template <class Enum> Enum choice(std::int32_t value, Enum last, const char* what) {
        if (value < 0 || value > static_cast<std::int32_t>(last))
            refuse(what, "is not one of its constants");
        return ok() ? static_cast<Enum>(value) : Enum{};
    }

    /// Writes an output, unless a check has failed.
    template <class T> void give(T* place, const std::type_identity_t<T>& value) {
        if (has(place, "the place for the answer"))
            *place = value;
    }

    /// Makes a handle round a value, likewise.
    template <class Handle, class... Values> void create(Handle** place, Values&&... values) {
        if (has(place, "the place for the handle"))
            *place = new Handle{std::forward<Values>(values)...};
    }

    /// Only for a `catch` block: the exception in flight becomes the status, whatever that was.
    void failWithException() noexcept;

private:
    void failShort(const char* what, std::int32_t capacity, std::size_t needed);

    NavlibStatus status_ = NAVLIB_OK;
};

/// Runs `action(call)`. Only a lack of memory, the system or a game's callback can throw in it.
template <class Action> NavlibStatus guarded(const Action& action) noexcept {
    Call call;
#if defined(__cpp_exceptions)
    try {
        action(call);
    } catch (...) {
        call.failWithException();
    }
#else
    action(call);
#endif
    return call.status();
}

} // namespace navlib::capi
