# The shared library navlib_c, which exports the C API and nothing else. Windows marks exports at
# compile time, so it compiles its own copy of that API, and takes the rest from the static library.
file(GLOB capi_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/capi/*.cpp)
add_library(navlib_c SHARED ${capi_sources})
add_library(navlib::navlib_c ALIAS navlib_c)
navlib_unite_folders(navlib_c)
target_link_libraries(navlib_c PRIVATE navlib)
target_include_directories(navlib_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
if(links_highway)
    target_link_libraries(navlib_c PRIVATE hwy::hwy)
else()
    target_include_directories(navlib_c SYSTEM PRIVATE ${navlib_highway_SOURCE_DIR})
endif()
target_compile_definitions(navlib_c PRIVATE NAVLIB_BUILDING_SHARED NAVLIB_VERSION="${PROJECT_VERSION}")
target_compile_options(navlib_c PRIVATE $<TARGET_PROPERTY:navlib,COMPILE_OPTIONS>)
# No version in the file's name: engines load plug-ins by it, and Unity takes no symbolic links.
# The run path lets a game ship Highway in the same folder.
if(APPLE)
    target_link_options(navlib_c PRIVATE "LINKER:-exported_symbol,_navlib_*")
    set_target_properties(navlib_c PROPERTIES INSTALL_RPATH @loader_path)
elseif(MINGW)
    # The name that C# asks for, and no DLL of MinGW's to ship with it.
    set_target_properties(navlib_c PROPERTIES PREFIX "")
    target_link_options(navlib_c PRIVATE -static)
elseif(UNIX)
    target_link_options(navlib_c PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map")
    set_target_properties(navlib_c PROPERTIES INSTALL_RPATH $ORIGIN LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/exports.map)
endif()
