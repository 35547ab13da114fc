# Bakes a game's levels as part of its build. Only the levels that changed are baked again.
#
#   waypaint_bake(<target> LEVELS <level>... [DESTINATION <folder>] [REIMPORT])
#
# <target>     A new target, built by default. Its WAYPAINT_NAV_FILES property lists what it writes.
# DESTINATION  Where each <name>.nav goes. It is relative to the current build folder, and that by default.
# REIMPORT     Bakes from the present state of each level's source (its Tiled map, say), and again
#              whenever that changes. The level's own file is not touched.
#
# It runs the waypaint-cli target if the build has one, and otherwise the program WAYPAINT_CLI.
cmake_policy(VERSION 3.22)

function(waypaint_bake target)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "REIMPORT" "DESTINATION" "LEVELS")
    if(ARG_UNPARSED_ARGUMENTS OR NOT ARG_LEVELS)
        message(FATAL_ERROR "Usage: waypaint_bake(<target> LEVELS <level>... [DESTINATION <folder>] [REIMPORT])")
    endif()
    if(TARGET waypaint-cli)
        set(cli waypaint-cli)
    else()
        find_program(WAYPAINT_CLI waypaint-cli REQUIRED)
        set(cli "${WAYPAINT_CLI}")
    endif()
    set(folder "${ARG_DESTINATION}")
    cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    set(depfiles "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.levels")
    set(flags "")
    if(ARG_REIMPORT)
        set(flags --reimport)
    endif()

    set(navs "")
    foreach(level IN LISTS ARG_LEVELS)
        cmake_path(ABSOLUTE_PATH level NORMALIZE)
        cmake_path(GET level STEM LAST_ONLY name)
        cmake_path(APPEND folder "${name}.nav" OUTPUT_VARIABLE nav)
        cmake_path(NORMAL_PATH nav)
        if(nav IN_LIST navs)
            message(FATAL_ERROR "waypaint_bake: two levels would be baked to ${nav}")
        endif()
        add_custom_command(
            OUTPUT "${nav}"
            COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}" "${depfiles}"
            COMMAND "${cli}" bake "${level}" -o "${nav}" ${flags} --depfile "${depfiles}/${name}.d"
            DEPENDS "${level}" "${cli}"
            DEPFILE "${depfiles}/${name}.d"
            COMMENT "Baking ${name}.nav"
            VERBATIM)
        list(APPEND navs "${nav}")
    endforeach()
    add_custom_target(${target} ALL DEPENDS ${navs})
    set_target_properties(${target} PROPERTIES WAYPAINT_NAV_FILES "${navs}")
endfunction()
