#pragma once

#include <cstdint>

namespace waypaint {

/// 0xRRGGBB, in sRGB.
using Colour = std::uint32_t;

} // namespace waypaint
