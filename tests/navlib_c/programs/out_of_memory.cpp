// Wherever memory runs out in a change, the last revision stands, and the map goes on.
// It replaces the global allocator, and so is a program of its own.
#include "support/random_world.h"
#include "support/reference.h"

#include <navlib/navlib.h>
#include <navlib/navlib_c.h>

#include <iostream>

using namespace navlib;

namespace {

int allocationsLeft = -1; ///< Negative for no limit.

enum class Outcome : std::uint8_t { Applied, Right, Wrong };

Outcome applyWith(int allocations, const World& world, const Change& change, std::span<const Cell> cells) {
    NavMap map = *NavMap::bake(world, {.threads = 1});
    Query query = *Query::forProfile(map, 1);
    try {
        allocationsLeft = allocations;
        static_cast<void>(map.apply(change));
        allocationsLeft = -1;
        return Outcome::Applied;
    } catch (const std::bad_alloc&) {
        allocationsLeft = -1;
    }
    const auto isExact = [&] {
        const testing::Reference reference(map.world(), 1);
        const std::vector<double> costs = reference.costsFrom(cells[0]);
        return std::ranges::all_of(cells, [&](Cell goal) {
            return testing::sameCost(query.findCost(cells[0], goal), costs[reference.at(goal)]);
        });
    };
    const bool stands = map.revision() == 0 && map.world() == world && isExact();
    return stands && map.catchUp().ok() && isExact() && map.apply(change) && isExact() ? Outcome::Right
                                                                                       : Outcome::Wrong;
}

/// From C, each such failure is a status.
bool isReportedInC() {
    NavlibWorldDef def = navlib_default_world_def();
    def.grid.width = def.grid.height = 8;
    NavlibBakeOptions options = navlib_default_bake_options();
    options.threads = 1;
    NavlibMap* map = nullptr;
    NavlibStatus status = NAVLIB_ERROR_OUT_OF_MEMORY;
    int allocations = 0;
    for (; status == NAVLIB_ERROR_OUT_OF_MEMORY && map == nullptr; allocations += 1 + allocations / 16) {
        allocationsLeft = allocations;
        status = navlib_map_bake(&def, nullptr, &options, &map);
        allocationsLeft = -1;
    }
    navlib_map_destroy(map);
    return status == NAVLIB_OK && allocations > 1;
}

} // namespace

void* operator new(std::size_t size) {
    if (void* memory = allocationsLeft == 0 ? nullptr : std::malloc(size == 0 ? 1 : size)) {
        allocationsLeft -= allocationsLeft > 0 ? 1 : 0;
        return memory;
    }
    throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

int main() {
    std::map<Outcome, int> counts;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        testing::Random rng(seed);
        const World world = rng.world(40);
        const Change change = rng.change(world);
        const std::vector<Cell> cells = rng.cells(world.grid, 10);
        for (int allocations = 0; counts[Outcome::Applied] == static_cast<int>(seed);
             allocations += 1 + allocations / 16)
            ++counts[applyWith(allocations, world, change, cells)];
    }
    std::cout << counts[Outcome::Right] << " right, " << counts[Outcome::Wrong] << " wrong\n";
    return counts[Outcome::Wrong] == 0 && counts[Outcome::Right] > 0 && isReportedInC() ? 0 : 1;
}
