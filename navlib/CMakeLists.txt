cmake_minimum_required(VERSION 3.22)
project(navlib VERSION 0.1.0 LANGUAGES CXX)

find_package(Threads REQUIRED)
find_package(hwy REQUIRED)
# FlatBuffers and xxHash are used as headers, so a game links neither.
find_program(NAVLIB_FLATC flatc REQUIRED)
find_path(NAVLIB_FLATBUFFERS_INCLUDE flatbuffers/flatbuffers.h REQUIRED)
find_path(NAVLIB_XXHASH_INCLUDE xxhash.h REQUIRED)

set(schema ${CMAKE_CURRENT_SOURCE_DIR}/src/format/nav.fbs)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(
    OUTPUT ${generated}/nav_generated.h
    COMMAND ${NAVLIB_FLATC} --cpp --scoped-enums -o ${generated} ${schema}
    DEPENDS ${schema}
    VERBATIM)
add_custom_target(navlib_generated DEPENDS ${generated}/nav_generated.h)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(navlib STATIC ${sources})
add_library(navlib::navlib ALIAS navlib)
add_dependencies(navlib navlib_generated)
target_compile_features(navlib PUBLIC cxx_std_20)
target_include_directories(navlib PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_include_directories(navlib SYSTEM PRIVATE ${generated} ${NAVLIB_FLATBUFFERS_INCLUDE} ${NAVLIB_XXHASH_INCLUDE})
target_link_libraries(navlib PRIVATE Threads::Threads hwy::hwy)
# In a unity build the C API stays an object of its own, which navlib_c replaces. The kernels join no
# group, since Highway includes each again for every instruction set.
set_target_properties(navlib PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
    if(source MATCHES "/src/capi/[^/]*$")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP capi)
    elseif(NOT source MATCHES "_kernels.cpp$")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP core)
    endif()
endforeach()
# Fused multiply-adds round differently, and paths must be the same on every processor.
target_compile_options(navlib PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-ffp-contract=off>)
# In a unity build, GCC takes each source for a header, and warns of the local types in its coroutines' frames.
target_compile_options(navlib PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

# Games link it into plug-ins and other shared libraries.
set_target_properties(navlib PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(navlib PRIVATE NAVLIB_VERSION="${PROJECT_VERSION}")

option(NAVLIB_SHARED "Also build navlib_c, a shared library of the C API" OFF)
option(NAVLIB_INSTALL "Install navlib with a game that builds it from source" OFF)
if(NAVLIB_SHARED)
    include(cmake/shared.cmake)
endif()
if(NAVLIB_INSTALL OR CMAKE_PROJECT_NAME MATCHES "^(navlib|Waypaint)$")
    include(cmake/install.cmake)
endif()
