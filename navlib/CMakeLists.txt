cmake_minimum_required(VERSION 3.22)
project(navlib VERSION 0.1.0 LANGUAGES CXX)

find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(navlib STATIC ${sources})
add_library(navlib::navlib ALIAS navlib)
target_compile_features(navlib PUBLIC cxx_std_20)
target_include_directories(navlib PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(navlib PRIVATE Threads::Threads)
