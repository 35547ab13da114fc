cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(waypaint GIT_REPOSITORY ${WAYPAINT_URL} GIT_TAG main)
FetchContent_MakeAvailable(waypaint)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE navlib::navlib)
