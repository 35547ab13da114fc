find_package(benchmark REQUIRED)

add_executable(bench_formats EXCLUDE_FROM_ALL files.cpp commands.cpp ../bench/levels.cpp)
target_include_directories(bench_formats PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_formats PRIVATE waypaint_pipeline benchmark::benchmark)
navlib_unite_folders(bench_formats)
target_compile_definitions(bench_formats PRIVATE WAYPAINT_CLI="$<TARGET_FILE:waypaint-cli>")
add_dependencies(bench_formats waypaint-cli)
