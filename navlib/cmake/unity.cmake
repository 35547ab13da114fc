# Compiles each folder of a target as one translation unit. Reading the same headers for every file would take
# most of a build's time. CMAKE_UNITY_BUILD=OFF compiles file by file, and ON makes one unit of the target.
function(navlib_unite_folders target)
    if(NOT DEFINED CMAKE_UNITY_BUILD)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    # Such units have more sections than a plain object file holds on Windows.
    target_compile_options(${target} PRIVATE $<$<BOOL:${MSVC}>:/bigobj> $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    # Highway includes each of these again for every instruction set.
    list(FILTER sources EXCLUDE REGEX "_kernels\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        # The C API stays an object of its own, which navlib_c replaces.
        if(CMAKE_UNITY_BUILD AND NOT group STREQUAL capi)
            set(group all)
        endif()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()
