waypaint_library(ui LINKS waypaint_tools Qt6::Widgets Qt6::Svg
                 PCH <QtWidgets> <future> <navlib/navlib.h>)
set_target_properties(waypaint_ui PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
# The widgets only wire things together, and compile much sooner at this level.
target_compile_options(waypaint_ui PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/themes/* ${resources}/samples/*)
qt_add_resources(waypaint_ui editor PREFIX / BASE ${resources} FILES ${files})

add_executable(waypaint WIN32 main.cpp)
target_link_libraries(waypaint PRIVATE waypaint_ui)
target_compile_definitions(waypaint PRIVATE WAYPAINT_VERSION="${PROJECT_VERSION}")
