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

/// A value or an error. navlib reports every failure this way, except for `std::bad_alloc`.
template <class T = void> class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::move(value)) {}
    Result(Error error) : state_(std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    const Error& error() const { return std::get<1>(state_); }

    T& operator*() & { return std::get<0>(state_); }
    const T& operator*() const& { return std::get<0>(state_); }
    T operator*() && { return std::get<0>(std::move(state_)); }
    T* operator->() { return &std::get<0>(state_); }
    const T* operator->() const { return &std::get<0>(state_); }

    /// False for an error.
    friend bool operator==(const Result& result, const T& value) { return result && *result == value; }

private:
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
