find_package(CLI11 REQUIRED)

waypaint_library(cli LEVEL 1 LINKS waypaint_pipeline waypaint_render CLI11::CLI11)

add_executable(waypaint-cli main.cpp)
target_link_libraries(waypaint-cli PRIVATE waypaint_cli)

include(WaypaintBake.cmake)
