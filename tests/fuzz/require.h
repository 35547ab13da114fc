#pragma once

#include <cstdio>
#include <cstdlib>

/// Ends the run, so that libFuzzer keeps the input. Unlike `assert`, it counts in every build.
#define REQUIRE(...) \
    do { \
        if (!(__VA_ARGS__)) { \
            std::fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #__VA_ARGS__); \
            std::abort(); \
        } \
    } while (false)
