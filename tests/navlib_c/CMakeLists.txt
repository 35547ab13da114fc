waypaint_tests(navlib_c LINKS navlib::navlib PCH <navlib/navlib.h>)

add_executable(test_navlib_plain_c programs/plain_c.c)
set_target_properties(test_navlib_plain_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(test_navlib_plain_c PRIVATE navlib::navlib)
add_test(NAME navlib_c/plain_c COMMAND test_navlib_plain_c)

add_executable(test_navlib_warm programs/warm_queries.cpp)
target_include_directories(test_navlib_warm PRIVATE ..)
target_compile_options(test_navlib_warm PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
target_link_libraries(test_navlib_warm PRIVATE navlib::navlib)
add_test(NAME navlib_c/warm_queries COMMAND test_navlib_warm)
