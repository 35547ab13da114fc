# guides.cmake copies this beside the programs that it takes from the manual.
cmake_minimum_required(VERSION 3.22)
project(guides LANGUAGES C CXX)
find_package(navlib 0.1 REQUIRED)

function(add_guide name source library)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${library})
endfunction()

add_guide(guide guide.cpp navlib::navlib)
add_guide(search search.cpp navlib::navlib)
add_guide(recipes recipes.cpp navlib::navlib)
add_guide(units units.cpp navlib::navlib)
add_guide(crowds crowds.cpp navlib::navlib)
add_guide(c_guide guide.c navlib::navlib)
if(TARGET navlib::navlib_c)
    add_guide(c_guide_shared guide.c navlib::navlib_c)
endif()
