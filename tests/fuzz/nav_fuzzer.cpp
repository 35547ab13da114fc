// Loads a .nav, then asks it for paths and changes it. The two engines must agree throughout.
#include "support/random_world.h"
#include "support/reference.h"

#include <navlib/navlib.h>

#include <cstring>

namespace {

using namespace navlib;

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

void ask(const NavMap& map, testing::Random& rng) {
    const Grid& grid = map.world().grid;
    Query query = *Query::forProfile(map, rng.between(0, static_cast<int>(map.world().profiles.size()) - 1));
    const std::vector<Cell> goals = rng.cells(grid, rng.between(1, 3));
    const std::vector<Cell> blocked = rng.cells(grid, rng.between(0, 3));
    PathRequest request{.start = query.nearestOpen(rng.cell(grid))->value_or(Cell{}),
                        .goal = goals,
                        .radius = rng.pick({0.0, 2.0}),
                        .allowPartial = rng.oneIn(2),
                        .blocked = blocked};
    Path indexed;
    Path searched;
    const PathStatus status = *query.findPath(request, indexed);
    request.engine = Engine::AStar;
    if (*query.findPath(request, searched) != status || !testing::sameCost(indexed.cost, searched.cost))
        std::abort();
    request.smooth = true;
    CostBreakdown breakdown;
    Field field;
    if (!query.findPath(request, searched).ok() || !query.explain(searched, breakdown) ||
        !query.findField({goals}, field))
        std::abort();
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size < 20)
        return 0;
    const std::vector<std::byte> bytes = sealed(data, size);
    Result<World> world = decodeNav(bytes);
    // Large worlds are valid, and only slow the fuzzer down.
    if (!world || world->grid.cellCount() * world->profiles.size() > 8000)
        return 0;
    testing::Random rng(hashBytes(bytes));
    NavMap map =
        *NavMap::bake(*std::move(world),
                      {.memoryBudget = rng.pick({kDefaultMemoryBudget, std::size_t{150000}}), .threads = 1});
    for (int round = 0; round < 3; ++round) {
        ask(map, rng);
        static_cast<void>(map.apply(rng.change(map.world()))); // Some name what this world lacks.
    }
    return 0;
}
