# These use navlib as a game would, from projects outside this build. Each is a CMake script.
set(work ${CMAKE_CURRENT_BINARY_DIR}/work)
set(prefix "${work}/moved prefix")

# package_test(NAME [SETUP FIXTURE] [NEEDS FIXTURE...] [DEFINES -DX=Y...]) runs NAME.cmake.
function(package_test name)
    cmake_parse_arguments(ARG "" "SETUP" "NEEDS;DEFINES" ${ARGN})
    add_test(NAME navlib_package/${name}
             COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${work}/${name} -DPREFIX=${prefix}
                     -DLIBDIR=${CMAKE_INSTALL_LIBDIR} -DGENERATOR=${CMAKE_GENERATOR} -DCC=${CMAKE_C_COMPILER}
                     -DCXX=${CMAKE_CXX_COMPILER} "-DFLAGS=${CMAKE_CXX_FLAGS}" ${ARG_DEFINES}
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake)
    set_tests_properties(navlib_package/${name} PROPERTIES
                         TIMEOUT 900 FIXTURES_SETUP "${ARG_SETUP}" FIXTURES_REQUIRED "${ARG_NEEDS}")
endfunction()

package_test(install SETUP navlib_installed DEFINES -DBUILD=${PROJECT_BINARY_DIR} -DCONFIG=$<CONFIG>)
if(NOT MSVC)
    set(engine_flags "-fno-exceptions -fno-rtti")
endif()
package_test(fetch_content DEFINES "-DENGINE_FLAGS=${engine_flags}")
if(UNIX)
    package_test(pkg_config NEEDS navlib_installed)
endif()
if(TARGET navlib_c AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    package_test(exports DEFINES -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:navlib_c>)
endif()
if(TARGET waypaint-cli)
    package_test(examples NEEDS navlib_installed DEFINES -DCLI=$<TARGET_FILE:waypaint-cli>)
    package_test(guides NEEDS navlib_installed DEFINES -DCLI=$<TARGET_FILE:waypaint-cli>)
endif()

# The tests build the examples from the installed package. These targets are for editors and clang-tidy.
add_subdirectory(${PROJECT_SOURCE_DIR}/navlib/examples examples EXCLUDE_FROM_ALL)
