#pragma once

#include <cstddef>

// The index's inner loops are in the `*_kernels` files, as vector code chosen at run time. Each lane is
// computed on its own and in one fixed order, so every vector width gives the same bits.
namespace navlib::detail {

/// Buffers are padded to a multiple of this many items, which no vector exceeds.
inline constexpr std::size_t kLanes = 16;

/// Costs that are equal but for rounding lie within this factor of each other.
inline constexpr float kTie = 1 + 1.2e-7F;

constexpr std::size_t padded(std::size_t count, std::size_t multiple = kLanes) {
    return (count + multiple - 1) / multiple * multiple;
}

} // namespace navlib::detail
