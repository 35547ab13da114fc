waypaint_tests(cli GUI LINKS waypaint_cli)
target_compile_definitions(test_cli PRIVATE WAYPAINT_CLI="$<TARGET_FILE:waypaint-cli>")
add_dependencies(test_cli waypaint-cli)

if(NOT CMAKE_CROSSCOMPILING)
    add_test(NAME cli/bake_function
             COMMAND ${CMAKE_COMMAND} -DCLI=$<TARGET_FILE:waypaint-cli> -DSOURCE=${PROJECT_SOURCE_DIR}
                     -DWORK=${CMAKE_CURRENT_BINARY_DIR}/bake_function -DGENERATOR=${CMAKE_GENERATOR}
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/bake_function.cmake)
endif()
