#include "navlib/nav_file.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace navlib {

std::uint64_t hashBytes(std::span<const std::byte> bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

} // namespace navlib
