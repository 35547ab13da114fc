find_package(benchmark REQUIRED)
find_path(WAYPAINT_BOOST_INCLUDE boost/graph/astar_search.hpp REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bench_navlib ${sources})
target_include_directories(bench_navlib SYSTEM PRIVATE ${WAYPAINT_BOOST_INCLUDE})
target_link_libraries(bench_navlib PRIVATE navlib::navlib benchmark::benchmark)
navlib_unite_folders(bench_navlib)

# Not a timing: it shows that the benchmarks still run, and that the peer agrees on every cost.
add_test(NAME bench/navlib COMMAND bench_navlib --benchmark_filter=/64/ --benchmark_min_time=0.001)
