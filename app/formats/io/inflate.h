#pragma once

#include <QByteArrayView>

#include <cstdint>
#include <span>

namespace waypaint {

struct Inflated {
    enum class Outcome : std::uint8_t { Done, TooLong, Damaged };

    Outcome outcome = Outcome::Done;
    std::size_t size = 0;
};

// These stop as soon as `out` is full, however much more the data would give.

/// Takes both zlib's framing and gzip's.
Inflated inflateZlib(QByteArrayView data, std::span<std::byte> out);
Inflated inflateZstd(QByteArrayView data, std::span<std::byte> out);

} // namespace waypaint
