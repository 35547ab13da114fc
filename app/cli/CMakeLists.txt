find_package(CLI11 REQUIRED)

waypaint_library(cli LINKS waypaint_pipeline waypaint_render CLI11::CLI11)
# CLI11 takes twice as long to compile at a higher level, and nothing here is hot.
target_compile_options(waypaint_cli PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)

add_executable(waypaint-cli main.cpp)
target_link_libraries(waypaint-cli PRIVATE waypaint_cli)

include(WaypaintBake.cmake)
