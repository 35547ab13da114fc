// Each four bytes of the input are a seed: the first makes a small world, and each other a change or a
// question. So the fuzzer can add, drop and reorder steps.
#include "fuzz/map_exerciser.h"

#include <cstring>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace testing;
    constexpr std::size_t kMostSeeds = 64;
    std::vector<std::uint32_t> seeds(std::min(size / sizeof(std::uint32_t), kMostSeeds));
    if (seeds.empty())
        return -1;
    std::memcpy(seeds.data(), data, std::span(seeds).size_bytes());

    WildRandom rng(seeds.front());
    World world = rng.world(rng.pick({6, 16, 16, 32}));
    world.profiles[1].turnCost = rng.pick({0.0, 0.0, 1.5});
    world.zones = {{"Hall", "fuel", rng.cells(world.grid, 5)}};
    MapExerciser exerciser(*NavMap::bake(std::move(world), MapExerciser::anyOptions(rng)), rng);
    for (const std::uint32_t seed : std::span(seeds).subspan(1)) {
        WildRandom step(seed);
        exerciser.step(step);
    }
    exerciser.checkSaving();
    return 0;
}
