#pragma once

#include <cstdio>
#include <cstdlib>

namespace testing {

inline void require(bool holds, const char* file, int line, const char* condition) {
    if (holds)
        return;
    std::fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    std::abort();
}

} // namespace testing

/// Ends the run, so that libFuzzer keeps the input. Unlike `assert`, it counts in every build.
#define REQUIRE(...) ::testing::require(static_cast<bool>(__VA_ARGS__), __FILE__, __LINE__, #__VA_ARGS__)
