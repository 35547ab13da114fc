#pragma once

#include <hwy/cache_control.h>

#include <cstddef>

namespace navlib::detail {

/// Starts fetching `count` items into the cache.
template <class T> void prefetch(const T* items, std::size_t count) {
    constexpr std::size_t kPerLine = 64 / sizeof(T);
    for (std::size_t i = 0; i < count; i += kPerLine)
        hwy::Prefetch(items + i);
    hwy::Prefetch(items + count);
}

} // namespace navlib::detail
