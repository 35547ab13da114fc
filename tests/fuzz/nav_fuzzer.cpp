// Loads a .nav, and then changes it and asks it questions.
#include "fuzz/map_exerciser.h"

#include <cstring>

namespace {

using namespace testing;

/// Mends the size prefix and the checksum, so that mutations get past them.
std::vector<std::byte> sealed(const std::uint8_t* data, std::size_t size) {
    std::vector<std::byte> bytes(size);
    std::memcpy(bytes.data(), data, size);
    const auto prefix = static_cast<std::uint32_t>(size - 12);
    std::memcpy(bytes.data(), &prefix, sizeof prefix);
    const std::uint64_t checksum = hashBytes(std::span(bytes).first(size - 8));
    std::memcpy(&bytes[size - 8], &checksum, sizeof checksum);
    return bytes;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size < 20)
        return 0;
    const std::vector<std::byte> bytes = sealed(data, size);
    const Result<World> world = decodeNav(bytes);
    // Large worlds are valid, and only slow the fuzzer down.
    if (!world || world->grid.cellCount() * world->profiles.size() > 8000)
        return 0;
    WildRandom rng(hashBytes(bytes));
    Result<NavMap> map = NavMap::load(bytes, MapExerciser::anyOptions(rng));
    if (!map)
        return 0;
    MapExerciser exerciser(*std::move(map), rng);
    exerciser.checkSaving();
    for (int steps = 0; steps < 8; ++steps)
        exerciser.step(rng);
    return 0;
}
