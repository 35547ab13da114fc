# The installed examples, built against the installed package.
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)
build_project(${PREFIX}/share/navlib/examples -DCMAKE_PREFIX_PATH=${PREFIX})

expect_output("^Found a way of 236 steps.*Gave up after 50000 " ${WORK}/example_endless)
expect_output("^Down: 1,0,7 1,1,7 1,2,4 2,2,1 for 6\nUp: no way" ${WORK}/example_voxels)
expect_output("^turn turn drive drive load turn turn drive drive fire drive drive drive drive for 10" ${WORK}/example_tank)

if(UNIX OR EXISTS ${WORK}/example_chase.exe)
    bake_yard()
    string(REPEAT . 60 standing_still)
    expect_output("Caught on turn" ${WORK}/example_chase yard.nav ${standing_still})
    expect_output("@.*Escaped on turn 44" ${WORK}/example_chase yard.nav wwwaaasssdddddddddddddddddd...ddddddddddddddd)
endif()
