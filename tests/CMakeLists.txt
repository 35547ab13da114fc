find_package(Qt6 6.4 REQUIRED COMPONENTS Core Test)
find_package(rapidcheck REQUIRED)

# Makes the current folder the program test_<name>. Each *_test.cpp in it is one CTest test.
#   LINKS  the code under test
#   PCH    headers to precompile besides Qt Test's
#   GUI    runs with a QApplication, off screen
function(waypaint_tests name)
    cmake_parse_arguments(ARG "GUI" "" "LINKS;PCH" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
    add_executable(test_${name} ${sources} ${PROJECT_SOURCE_DIR}/tests/support/main.cpp)
    set_target_properties(test_${name} PROPERTIES AUTOMOC ON)
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test_${name} PRIVATE ${ARG_LINKS} Qt6::Test rapidcheck)
    target_compile_definitions(test_${name} PRIVATE WAYPAINT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_precompile_headers(test_${name} PRIVATE <QTest> <rapidcheck.h> ${ARG_PCH})
    # Tests compile in half the time at this level, and the code under test stays optimised.
    target_compile_options(test_${name} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
    if(ARG_GUI)
        find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)
        target_link_libraries(test_${name} PRIVATE Qt6::Widgets)
    endif()
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM stem)
        add_test(NAME ${name}/${stem} COMMAND test_${name} ${stem})
        set_tests_properties(${name}/${stem} PROPERTIES TIMEOUT 600 ENVIRONMENT QT_QPA_PLATFORM=offscreen)
    endforeach()
endfunction()

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
    cmake_path(GET part PARENT_PATH folder)
    if(WAYPAINT_APP OR folder MATCHES "/navlib[^/]*$")
        add_subdirectory(${folder})
    endif()
endforeach()
