// The C API's price: the same queries through both APIs, in turns, so that noise falls on both alike.
#include <benchmark/benchmark.h>
#include <navlib/navlib.h>
#include <navlib/navlib_c.h>

#include <chrono>
#include <random>

namespace {

using namespace navlib;

constexpr int kQueries = 200;

/// Open ground with blocks of wall and of shade.
World scatteredWorld(int side, std::mt19937& random) {
    World world{.grid = {side, side}, .layers = {{"Shade", 4}}};
    world.walls.resize(world.grid.cellCount());
    world.layers[0].values = world.walls;
    for (int i = 0; i < side * side / 100; ++i) {
        BytePlane& plane = i % 2 == 0 ? world.walls : world.layers[0].values;
        const int x = static_cast<int>(random() % (side - 4));
        const int y = static_cast<int>(random() % (side - 4));
        for (int row = y; row < y + 4; ++row)
            std::fill_n(&plane[world.grid.indexOf({x, row})], 4, 255);
    }
    return world;
}

/// Lowers `best` to the microseconds that one of `ends` took on average, if that is less.
template <class Ask> void timeRound(double& best, const std::vector<Cell>& ends, const Ask& ask) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < kQueries; ++i)
        ask(ends[i], ends[i + 1]);
    const std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
    best = std::min(best, taken.count() / kQueries);
}

void cAgainstCpp(benchmark::State& state) {
    const auto side = static_cast<int>(state.range(0));
    const bool withRequest = state.range(1) != 0;
    std::mt19937 random(1);
    const std::vector<std::byte> file = *encodeNav(scatteredWorld(side, random));
    Query query(*NavMap::load(file));
    std::vector<Cell> ends(kQueries + 1);
    std::ranges::generate(ends, [&] {
        return **query.nearestOpen({static_cast<int>(random() % side), static_cast<int>(random() % side)});
    });

    NavlibMap* map = nullptr;
    NavlibQuery* cQuery = nullptr;
    navlib_map_load_memory(file.data(), static_cast<int>(file.size()), nullptr, &map);
    navlib_query_create(map, nullptr, &cQuery);
    Path path;
    std::vector<NavlibWaypoint> points(4096);
    NavlibPath cPath{};
    cPath.points = points.data();
    cPath.capacity = static_cast<int>(points.size());

    const auto askCpp = [&](Cell start, Cell goal) {
        benchmark::DoNotOptimize(withRequest ? *query.findPath({start, goal}, path)
                                             : query.findPath(start, goal, path));
    };
    const auto askC = [&](Cell start, Cell goal) {
        NavlibPathRequest request = navlib_default_path_request();
        request.start = {start.x, start.y};
        request.goal = {goal.x, goal.y};
        const NavlibStatus status =
            withRequest ? navlib_find_path(cQuery, &request, &cPath)
                        : navlib_find_path_between(cQuery, request.start, request.goal, &cPath);
        if (status != NAVLIB_OK)
            throw std::runtime_error(navlib_last_error());
    };
    double cpp = kUnreachable;
    double c = kUnreachable;
    while (state.KeepRunning()) {
        timeRound(cpp, ends, askCpp);
        timeRound(c, ends, askC);
    }
    state.counters = {{"cpp_us", cpp}, {"c_us", c}, {"ratio", c / cpp}};
    navlib_query_destroy(cQuery);
    navlib_map_destroy(map);
}

} // namespace

BENCHMARK(cAgainstCpp)
    ->ArgsProduct({{32, 128, 512}, {0, 1}})
    ->ArgNames({"side", "request"})
    ->Unit(benchmark::kMillisecond);
