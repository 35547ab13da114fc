#pragma once

#include <navlib/result.h>

#include <stdexcept>
#include <utility>

namespace waypaint {

/// A failure to show to the user as it is: UTF-8 text that names the file, the place and the cause.
class UserError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The result's value. Throws its error as a `UserError`.
template <class T> T orThrow(navlib::Result<T> result) {
    if (!result.ok())
        throw UserError(result.error().message);
    return *std::move(result);
}

inline void orThrow(const navlib::Result<>& result) {
    if (!result)
        throw UserError(result.error().message);
}

} // namespace waypaint
