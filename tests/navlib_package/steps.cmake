cmake_minimum_required(VERSION 3.22)
file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})

# Runs a command in WORK and sets `output`. A failure ends the test.
function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${WORK} RESULT_VARIABLE result
                    OUTPUT_VARIABLE output ERROR_VARIABLE errors)
    if(NOT result EQUAL 0)
        message(FATAL_ERROR "${ARGN}\nended with ${result}:\n${output}${errors}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect_output pattern)
    run(${ARGN})
    if(NOT output MATCHES "${pattern}")
        message(FATAL_ERROR "${ARGN}\nshould print\n${pattern}\nbut printed\n${output}")
    endif()
endfunction()

# Builds a project, unoptimised and with Qt out of reach. Its programs go to WORK.
function(build_project folder)
    run(${CMAKE_COMMAND} -S ${folder} -B build -G ${GENERATOR} -DCMAKE_C_COMPILER=${CC} -DCMAKE_CXX_COMPILER=${CXX}
        "-DCMAKE_C_FLAGS=${FLAGS}" "-DCMAKE_CXX_FLAGS=${FLAGS}" -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON
        "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=$<1:${WORK}>" ${ARGN})
    run(${CMAKE_COMMAND} --build build --parallel 2)
endfunction()

function(bake_yard)
    run(${CLI} bake ${PREFIX}/share/navlib/examples/chase/yard.waylevel -o yard.nav)
    # The guides' readers use the copy beside the level, so it must be baked again when either format changes.
    run(${CMAKE_COMMAND} -E compare_files yard.nav ${PREFIX}/share/navlib/examples/chase/yard.nav)
endfunction()
