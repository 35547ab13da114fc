#pragma once

#include "navlib/result.h"
#include "navlib/world.h"

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

namespace navlib {

/// The `.nav` version that this library writes. It reads every version up to this one.
inline constexpr std::uint32_t kNavVersion = 2;

/// The bytes of a `.nav` file. Equal worlds give equal bytes.
Result<std::vector<std::byte>> encodeNav(const World& world);

/// Checks the bytes in full and copies what it needs from them. They need no alignment.
Result<World> decodeNav(std::span<const std::byte> bytes);

/// Errors name the path.
Result<World> readNav(const std::filesystem::path& path);

/// The hash that `.nav` files use: XXH3, 64 bits.
std::uint64_t hashBytes(std::span<const std::byte> bytes);

} // namespace navlib
