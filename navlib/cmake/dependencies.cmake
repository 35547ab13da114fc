# Gives the target navlib what it builds on: what is installed, or else a pinned download. A download is never
# added as a project, so a game gets none of its targets, options or install rules.
include(FetchContent)
if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW)
endif()

# Sets navlib_<name>_SOURCE_DIR. FETCHCONTENT_SOURCE_DIR_NAVLIB_<NAME> names a copy to use instead.
macro(navlib_download name url sha256)
    FetchContent_Declare(navlib_${name} URL ${url} URL_HASH SHA256=${sha256} SOURCE_SUBDIR no-project)
    FetchContent_MakeAvailable(navlib_${name})
endmacro()

find_package(Threads REQUIRED)
target_link_libraries(navlib PRIVATE Threads::Threads)

option(NAVLIB_EMBED_HIGHWAY "Compile a pinned Highway into navlib, even if one is installed" OFF)
if(NOT NAVLIB_EMBED_HIGHWAY)
    find_package(hwy QUIET)
endif()
if(TARGET hwy::hwy AND NOT NAVLIB_EMBED_HIGHWAY)
    set(links_highway ON)
    target_link_libraries(navlib PRIVATE hwy::hwy)
else()
    set(links_highway OFF)
    navlib_download(highway https://github.com/google/highway/archive/refs/tags/1.0.3.tar.gz
                    566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e)
    # Highway is headers, but for its choice of an instruction set.
    set(highway_sources ${navlib_highway_SOURCE_DIR}/hwy/targets.cc ${navlib_highway_SOURCE_DIR}/hwy/per_target.cc)
    set_source_files_properties(${highway_sources} PROPERTIES COMPILE_OPTIONS $<IF:$<CXX_COMPILER_ID:MSVC>,/w,-w>)
    target_sources(navlib PRIVATE ${highway_sources})
    target_include_directories(navlib SYSTEM PRIVATE ${navlib_highway_SOURCE_DIR})
    target_compile_definitions(navlib PRIVATE HWY_STATIC_DEFINE)
endif()

# xxHash and FlatBuffers are used as headers, so a game links neither.
find_path(NAVLIB_XXHASH_INCLUDE xxhash.h)
set(xxhash_include ${NAVLIB_XXHASH_INCLUDE})
if(NOT xxhash_include)
    navlib_download(xxhash https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.1.tar.gz
                    3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c)
    set(xxhash_include ${navlib_xxhash_SOURCE_DIR})
endif()

find_program(NAVLIB_FLATC flatc)
find_path(NAVLIB_FLATBUFFERS_INCLUDE flatbuffers/flatbuffers.h)
set(flatc ${NAVLIB_FLATC})
set(flatbuffers_include ${NAVLIB_FLATBUFFERS_INCLUDE})
if(NOT flatc OR NOT flatbuffers_include)
    set(flatbuffers_version 2.0.8)
    navlib_download(flatbuffers https://github.com/google/flatbuffers/archive/v${flatbuffers_version}.tar.gz
                    f97965a727d26386afaefff950badef2db3ab6af9afe23ed6d94bfb65f95f37e)
    set(flatbuffers_include ${navlib_flatbuffers_SOURCE_DIR}/include)
    # What flatc writes compiles only with the headers of its own version.
    execute_process(COMMAND ${flatc} --version OUTPUT_VARIABLE flatc_version ERROR_QUIET)
    if(NOT flatc_version MATCHES " ${flatbuffers_version}")
        # A project of its own, since flatc must run here even when navlib is built for another machine.
        include(ExternalProject)
        set(flatc_folder ${CMAKE_CURRENT_BINARY_DIR}/flatc)
        set(flatc ${flatc_folder}/flatc$<$<BOOL:${CMAKE_HOST_WIN32}>:.exe>)
        if(NOT CMAKE_CROSSCOMPILING)
            set(flatc_compilers -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER})
        endif()
        ExternalProject_Add(navlib_flatc
            SOURCE_DIR ${navlib_flatbuffers_SOURCE_DIR}
            BINARY_DIR ${flatc_folder}
            CMAKE_ARGS ${flatc_compilers} -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=
                       -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_DEBUG=${flatc_folder} -DFLATBUFFERS_BUILD_TESTS=OFF
                       -DFLATBUFFERS_LIBCXX_WITH_CLANG=OFF
            BUILD_COMMAND ${CMAKE_COMMAND} --build . --config Debug --target flatc
            INSTALL_COMMAND "")
        set(flatc_target navlib_flatc)
    endif()
endif()

set(schema ${PROJECT_SOURCE_DIR}/src/format/nav.fbs)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(
    OUTPUT ${generated}/nav_generated.h
    COMMAND ${flatc} --cpp --scoped-enums -o ${generated} ${schema}
    DEPENDS ${schema} ${flatc_target}
    VERBATIM)
add_custom_target(navlib_generated DEPENDS ${generated}/nav_generated.h)
add_dependencies(navlib navlib_generated)
target_include_directories(navlib SYSTEM PRIVATE ${generated} ${flatbuffers_include} ${xxhash_include})
