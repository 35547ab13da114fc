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

/// In the user's language if it is about a limit, which any designer may meet. The others are about files
/// that were damaged or edited by hand, and stay in English.
std::string translatedMessage(const navlib::Error& error);

/// The result's value. Throws its error as a `UserError`.
template <class T> T orThrow(navlib::Result<T> result) {
    if (!result.ok())
        throw UserError(translatedMessage(result.error()));
    return *std::move(result);
}

inline void orThrow(const navlib::Result<>& result) {
    if (!result)
        throw UserError(translatedMessage(result.error()));
}

} // namespace waypaint
