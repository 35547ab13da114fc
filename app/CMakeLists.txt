find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Svg)

# Makes the current folder the static library waypaint_<name>, built from every source below it
# but main.cpp.
#   LINKS  what its headers and sources use
#   LEVEL  how far a release build optimises it, from 1 to 3. Each step up makes the first build much longer.
function(waypaint_library name)
    cmake_parse_arguments(ARG "" "LEVEL" "LINKS" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(waypaint_${name} STATIC ${sources})
    target_include_directories(waypaint_${name} PUBLIC ${PROJECT_SOURCE_DIR}/app)
    target_link_libraries(waypaint_${name} PUBLIC ${ARG_LINKS})
    target_compile_definitions(waypaint_${name} PRIVATE WAYPAINT_VERSION="${PROJECT_VERSION}")
    target_compile_options(waypaint_${name} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O${ARG_LEVEL}>)
    navlib_unite_folders(waypaint_${name})
endfunction()

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS parts)
    cmake_path(GET part PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
