#include "capi/call.h"

#include <algorithm>
#include <array>
#include <exception>
#include <limits>
#include <new>

namespace navlib::capi {
namespace {

static_assert(NAVLIB_ERROR_INVALID_ARGUMENT == 1 + static_cast<int>(ErrorCode::InvalidArgument) &&
              NAVLIB_ERROR_CANCELLED == 1 + static_cast<int>(ErrorCode::Cancelled));

// A fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 4096> lastError{};
thread_local std::int32_t neededCapacity = 0;

} // namespace

void Call::fail(NavlibStatus status, std::string_view message) noexcept {
    if (!ok())
        return;
    std::size_t length = std::min(message.size(), lastError.size() - 1);
    while (length > 0 && length < message.size() && (message[length] & 0xC0) == 0x80)
        --length; // Cuts between UTF-8 characters.
    lastError[message.copy(lastError.data(), length)] = '\0';
    status_ = status;
}

void Call::fail(const Error& error) { fail(1 + static_cast<NavlibStatus>(error.code), error.message); }

void Call::refuse(const char* what, const char* why) {
    fail(NAVLIB_ERROR_INVALID_ARGUMENT, std::string(what) + " " + why);
}

void Call::failShort(const char* what, std::int32_t capacity, std::size_t needed) {
    // Asking for a size is no rare event, so it allocates nothing: strings this short lie within their
    // objects. snprintf would add 4 kB to the web's package.
    const std::string has = std::to_string(capacity);
    const std::string needs = std::to_string(needed);
    std::array<char, 128> message{};
    std::size_t length = 0;
    for (const std::string_view part :
         std::array<std::string_view, 5>{what, " has room for ", has, ", and needs ", needs})
        length += part.copy(message.data() + length, message.size() - 1 - length);
    const bool isCountable = needed <= std::numeric_limits<std::int32_t>::max();
    if (isCountable)
        neededCapacity = static_cast<std::int32_t>(needed);
    fail(isCountable ? NAVLIB_ERROR_SHORT_BUFFER : NAVLIB_ERROR_LIMIT_EXCEEDED, message.data());
}

#if defined(__cpp_exceptions)
void Call::failWithException() noexcept {
    status_ = NAVLIB_OK;
    try {
        throw;
    } catch (const std::bad_alloc&) {
        fail(NAVLIB_ERROR_OUT_OF_MEMORY, "there is not enough memory");
    } catch (const std::exception& exception) {
        fail(NAVLIB_ERROR_UNEXPECTED, exception.what());
    } catch (...) {
        fail(NAVLIB_ERROR_UNEXPECTED, "a callback threw an exception");
    }
}
#endif

} // namespace navlib::capi

const char* navlib_version() { return NAVLIB_VERSION; }
const char* navlib_last_error() { return navlib::capi::lastError.data(); }
std::int32_t navlib_needed_capacity() { return navlib::capi::neededCapacity; }
