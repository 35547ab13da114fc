find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bench_capi ${sources} ../bench/levels.cpp)
target_include_directories(bench_capi PRIVATE ..)
target_link_libraries(bench_capi PRIVATE navlib::navlib benchmark::benchmark)
navlib_unite_folders(bench_capi)

# Not a timing: it shows that the benchmark still runs, and that both APIs give the same answers.
add_test(NAME bench/capi COMMAND bench_capi --benchmark_filter=terrain/32/)
