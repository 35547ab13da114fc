#pragma once

#include <cstdint>
#include <string>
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

/// Throws a `std::runtime_error` with the error's message.
[[noreturn]] void throwError(const Error& error);

/// A value or an error. navlib reports every failure this way, except for `std::bad_alloc`.
/// Asking an error for its value throws.
template <class T = void> class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::move(value)) {}
    Result(Error error) : state_(std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    const Error& error() const { return std::get<1>(state_); }

    T& operator*() & { return valueOf(*this); }
    const T& operator*() const& { return valueOf(*this); }
    T operator*() && { return std::move(valueOf(*this)); }
    T* operator->() { return &valueOf(*this); }
    const T* operator->() const { return &valueOf(*this); }

    /// False for an error.
    friend bool operator==(const Result& result, const T& value) { return result && *result == value; }

private:
    template <class Self> static auto& valueOf(Self& self) {
        if (!self)
            throwError(self.error());
        return std::get<0>(self.state_);
    }

    std::variant<T, Error> state_;
};

template <> class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : state_(std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<std::monostate, Error> state_;
};

} // namespace navlib
