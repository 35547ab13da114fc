waypaint_tests(navlib_c LINKS navlib::navlib)

add_executable(test_navlib_plain_c programs/plain_c.c)
set_target_properties(test_navlib_plain_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(test_navlib_plain_c PRIVATE navlib::navlib)
add_test(NAME navlib_c/plain_c COMMAND test_navlib_plain_c)

foreach(name warm_queries out_of_memory)
    add_executable(test_${name} programs/${name}.cpp)
    target_include_directories(test_${name} PRIVATE ..)
    target_compile_options(test_${name} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
    target_link_libraries(test_${name} PRIVATE navlib::navlib)
    add_test(NAME allocation/${name} COMMAND test_${name})
endforeach()
