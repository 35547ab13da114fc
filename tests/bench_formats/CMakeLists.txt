find_package(benchmark REQUIRED)

add_executable(bench_formats EXCLUDE_FROM_ALL files.cpp)
target_link_libraries(bench_formats PRIVATE waypaint_pipeline benchmark::benchmark)
