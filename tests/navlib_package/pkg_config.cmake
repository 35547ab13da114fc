include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)
set(ENV{PKG_CONFIG_PATH} "${PREFIX}/${LIBDIR}/pkgconfig:$ENV{PKG_CONFIG_PATH}")

function(compile package)
    run(pkg-config --cflags --libs ${package})
    separate_arguments(flags UNIX_COMMAND "${FLAGS} ${output}")
    run(${ARGN} -o game ${flags})
endfunction()

compile(navlib ${CXX} -std=c++20 ${CMAKE_CURRENT_LIST_DIR}/consumer/game.cpp)
expect_output("^found 4" ./game)

set(c_game ${SOURCE}/tests/navlib_c/programs/plain_c.c)
compile(navlib ${CC} ${c_game})
run(./game)
if(EXISTS ${PREFIX}/${LIBDIR}/pkgconfig/navlib_c.pc)
    compile(navlib_c ${CC} ${c_game} -Wl,-rpath,${PREFIX}/${LIBDIR})
    run(./game)
endif()
