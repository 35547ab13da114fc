#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

namespace navlib {

enum class ErrorCode : std::uint8_t {
    InvalidArgument,
    UnknownName,
    LimitExceeded,
    Io,
    Damaged,
    NewerVersion,
    Cancelled,
};

struct Error {
    ErrorCode code = ErrorCode::InvalidArgument;
    std::string message; ///< UTF-8, for people. It names the cause.
};

/// Throws a `std::runtime_error` with the error's message. Without exceptions, it prints that and aborts.
[[noreturn]] void throwError(const Error& error);

/// A value or an error. navlib reports every failure this way, except for `std::bad_alloc`.
/// Asking an error for its value throws.
template <class T = void> class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::move(value)) {}
    Result(Error error) : state_(std::move(error)) {}

    bool ok() const { return state_.index() == 0; }
    /// The same as `ok`. It does not compile where the value itself can mean "no".
    explicit operator bool() const {
        static_assert(
            !std::is_enum_v<T> && !requires(T value) { value.has_value(); },
            "This would be true for 'not found' too. Compare the value, or call ok().");
        return ok();
    }
    const Error& error() const { return std::get<1>(state_); }

    T& operator*() & { return valueOf(*this); }
    const T& operator*() const& { return valueOf(*this); }
    T operator*() && { return std::move(valueOf(*this)); }
    T* operator->() { return &valueOf(*this); }
    const T* operator->() const { return &valueOf(*this); }

    /// False for an error.
    friend bool operator==(const Result& result, const T& value) { return result.ok() && *result == value; }

private:
    template <class Self> static auto& valueOf(Self& self) {
        if (!self.ok())
            throwError(self.error());
        return std::get<0>(self.state_);
    }

    std::variant<T, Error> state_;
};

template <> class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : state_(std::move(error)) {}

    bool ok() const { return state_.index() == 0; }
    explicit operator bool() const { return ok(); }
    const Error& error() const { return std::get<1>(state_); }

    void orThrow() const {
        if (!ok())
            throwError(error());
    }

private:
    std::variant<std::monostate, Error> state_;
};

} // namespace navlib
