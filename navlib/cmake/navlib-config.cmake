# Defines navlib::navlib (static; C++ and C) and, if it was built, navlib::navlib_c (shared; C).
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(hwy)
include(${CMAKE_CURRENT_LIST_DIR}/navlib-targets.cmake)
