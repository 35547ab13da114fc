add_executable(bench_inspect EXCLUDE_FROM_ALL main.cpp)
target_include_directories(bench_inspect PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_inspect PRIVATE waypaint_ui Qt6::Test)
target_compile_options(bench_inspect PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
