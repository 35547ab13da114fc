waypaint_library(ui LEVEL 1 LINKS waypaint_tools Qt6::Widgets Qt6::Svg)
set_target_properties(waypaint_ui PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/themes/* ${resources}/samples/*)
qt_add_resources(waypaint_ui editor PREFIX / BASE ${resources} FILES ${files})

add_executable(waypaint WIN32 main.cpp)
target_link_libraries(waypaint PRIVATE waypaint_ui)
target_compile_definitions(waypaint PRIVATE WAYPAINT_VERSION="${PROJECT_VERSION}")
