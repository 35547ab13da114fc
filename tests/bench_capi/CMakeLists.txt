find_package(benchmark REQUIRED)

add_executable(bench_capi EXCLUDE_FROM_ALL overhead.cpp)
target_link_libraries(bench_capi PRIVATE navlib::navlib benchmark::benchmark_main)
