cmake_minimum_required(VERSION 3.22)
project(navlib VERSION 0.1.0 LANGUAGES CXX)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(navlib STATIC ${sources})
add_library(navlib::navlib ALIAS navlib)
target_compile_features(navlib PUBLIC cxx_std_20)
target_include_directories(navlib PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
include(cmake/dependencies.cmake)
include(cmake/unity.cmake)
navlib_unite_folders(navlib)
# Fused multiply-adds round differently, and paths must be the same on every processor.
# Microsoft's compiler fuses only when asked. Its stand-in, clang-cl, does by default, and ignores the plain flag.
if(MSVC)
    target_compile_options(navlib PRIVATE $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
else()
    target_compile_options(navlib PRIVATE -ffp-contract=off)
endif()
# On Windows, GCC keeps AVX registers on a stack that it cannot align for them (its bug 54412).
if(MINGW)
    target_compile_options(navlib PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
endif()
# The index's kernels are small and take half of a path's time, so they stay quick in a build for size.
file(GLOB kernels src/index/*_kernels.cpp)
set_source_files_properties(${kernels} PROPERTIES
    COMPILE_OPTIONS $<$<AND:$<CONFIG:MinSizeRel>,$<NOT:$<BOOL:${MSVC}>>>:-O3>)
# In a unity build, GCC takes each source for a header, and warns of the local types in its coroutines' frames.
target_compile_options(navlib PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
# By default GCC lets inlining grow a unit by only so much, and a large one then calls even one-line functions.
target_compile_options(navlib PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<NOT:$<CONFIG:Debug>>>:--param=inline-unit-growth=150>)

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
