waypaint_library(render LINKS waypaint_analysis Qt6::Gui)
target_link_libraries(waypaint_render PRIVATE Qt6::Svg)
