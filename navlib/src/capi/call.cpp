#include "capi/call.h"

#include <array>
#include <limits>
#include <new>
#include <stdexcept>

namespace navlib::capi {
namespace {

static_assert(NAVLIB_ERROR_INVALID_ARGUMENT == 1 + static_cast<int>(ErrorCode::InvalidArgument) &&
              NAVLIB_ERROR_CANCELLED == 1 + static_cast<int>(ErrorCode::Cancelled));

struct CallFailure : std::runtime_error {
    CallFailure(NavlibStatus code, const std::string& message) : runtime_error(message), status(code) {}

    NavlibStatus status;
};

// A fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 4096> lastError{};
thread_local std::int32_t neededCapacity = 0;

NavlibStatus recordFailure(NavlibStatus status, std::string_view message) {
    std::size_t length = std::min(message.size(), lastError.size() - 1);
    while (length > 0 && length < message.size() && (message[length] & 0xC0) == 0x80)
        --length; // Cuts between UTF-8 characters.
    lastError[message.copy(lastError.data(), length)] = '\0';
    return status;
}

} // namespace

void fail(const Error& error) { throw CallFailure(1 + static_cast<NavlibStatus>(error.code), error.message); }

void refuse(const char* what, const char* why) {
    fail({ErrorCode::InvalidArgument, std::string(what) + " " + why});
}

void failShort(const char* what, std::int32_t capacity, std::size_t needed) {
    const std::string message = std::string(what) + " has room for " + std::to_string(capacity) +
                                ", and needs " + std::to_string(needed);
    if (needed > std::numeric_limits<std::int32_t>::max())
        fail({ErrorCode::LimitExceeded, message});
    neededCapacity = static_cast<std::int32_t>(needed);
    throw CallFailure(NAVLIB_ERROR_SHORT_BUFFER, message);
}

NavlibStatus reportFailure() noexcept {
    try {
        throw;
    } catch (const CallFailure& failure) {
        return recordFailure(failure.status, failure.what());
    } catch (const std::bad_alloc&) {
        return recordFailure(NAVLIB_ERROR_OUT_OF_MEMORY, "there is not enough memory");
    } catch (const std::exception& exception) {
        return recordFailure(NAVLIB_ERROR_UNEXPECTED, exception.what());
    } catch (...) {
        return recordFailure(NAVLIB_ERROR_UNEXPECTED, "a callback threw an exception");
    }
}

} // namespace navlib::capi

const char* navlib_version() { return NAVLIB_VERSION; }
const char* navlib_last_error() { return navlib::capi::lastError.data(); }
std::int32_t navlib_needed_capacity() { return navlib::capi::neededCapacity; }
