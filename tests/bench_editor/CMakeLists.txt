add_executable(bench_editor main.cpp)
target_include_directories(bench_editor PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_editor PRIVATE waypaint_ui Qt6::Test)
target_compile_options(bench_editor PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
