# The install component "navlib": libraries, headers, the CMake package and pkg-config files.
# The installed tree holds no absolute path, so it can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/navlib)

# install_navlib_library(TARGET DESCRIPTION REQUIRES EXTRA_LIBS); the last two are for pkg-config.
function(install_navlib_library target description requires extra_libs)
    install(TARGETS ${target} EXPORT navlib-targets COMPONENT navlib INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    set(pc_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${pc_dir} OUTPUT_VARIABLE to_includes)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/navlib.pc.in ${target}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${target}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT navlib)
endfunction()

# A C compiler does not link the C++ runtime by itself.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(REMOVE_DUPLICATES runtime)
list(TRANSFORM runtime PREPEND -l)
list(APPEND runtime ${CMAKE_THREAD_LIBS_INIT})
list(JOIN runtime " " runtime)
if(links_highway)
    set(highway_module libhwy)
endif()
install_navlib_library(navlib "Path finding on grids, for C++20 and C (static)" "${highway_module}" "${runtime}")
if(NAVLIB_SHARED)
    install_navlib_library(navlib_c "Path finding on grids, for C (shared)" "" "")
endif()

install(DIRECTORY include/ TYPE INCLUDE COMPONENT navlib)
install(DIRECTORY bindings/csharp examples DESTINATION ${CMAKE_INSTALL_DATADIR}/navlib COMPONENT navlib
        PATTERN node_modules EXCLUDE)
install(FILES src/format/nav.fbs DESTINATION ${CMAKE_INSTALL_DATADIR}/navlib COMPONENT navlib)

install(EXPORT navlib-targets NAMESPACE navlib:: DESTINATION ${package_dir} COMPONENT navlib)
write_basic_package_version_file(navlib-config-version.cmake COMPATIBILITY SameMinorVersion)
configure_file(${CMAKE_CURRENT_LIST_DIR}/navlib-config.cmake.in navlib-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/navlib-config.cmake ${PROJECT_BINARY_DIR}/navlib-config-version.cmake
        DESTINATION ${package_dir} COMPONENT navlib)
