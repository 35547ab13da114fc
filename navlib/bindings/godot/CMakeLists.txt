# The add-on's library. `./dev package godot` builds it, over an installed navlib.
cmake_minimum_required(VERSION 3.22)
project(waypaint_godot LANGUAGES CXX)

if(NOT TARGET navlib::navlib)
    find_package(navlib REQUIRED)
endif()
find_program(GODOT godot REQUIRED DOC "Godot 4.5 or later, which must run on the machine that builds")

# The header is Godot's, and the same for every platform.
set(header ${PROJECT_BINARY_DIR}/gdextension_interface.h)
add_custom_command(
    OUTPUT ${header}
    COMMAND ${GODOT} --headless --quiet --dump-gdextension-interface
    DEPENDS ${GODOT}
    VERBATIM)
add_custom_target(godot_header DEPENDS ${header})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(waypaint_godot MODULE ${sources})
add_dependencies(waypaint_godot godot_header)
target_include_directories(waypaint_godot PRIVATE src)
target_include_directories(waypaint_godot SYSTEM PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(waypaint_godot PRIVATE navlib::navlib)
target_compile_options(waypaint_godot PRIVATE -Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off
                                              $<$<BOOL:${WAYPAINT_WERROR}>:-Werror>)
set_target_properties(waypaint_godot PROPERTIES OUTPUT_NAME waypaint UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                                CXX_VISIBILITY_PRESET hidden CXX_SCAN_FOR_MODULES OFF)

# It carries its own C++ runtime, and shares none of it with Godot's.
if(MINGW)
    set_target_properties(waypaint_godot PROPERTIES PREFIX "")
    target_compile_options(waypaint_godot PRIVATE -Wa,-mbig-obj)
    target_link_options(waypaint_godot PRIVATE -static $<$<CONFIG:Release>:-s>)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_link_options(waypaint_godot PRIVATE -static-libstdc++ -static-libgcc $<$<CONFIG:Release>:-s>
                        LINKER:--gc-sections,--version-script=${PROJECT_SOURCE_DIR}/exports.map)
endif()

install(TARGETS waypaint_godot LIBRARY DESTINATION addons/waypaint/bin)
install(DIRECTORY addon/ DESTINATION addons/waypaint)
