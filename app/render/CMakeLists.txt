waypaint_library(render LEVEL 3 LINKS waypaint_analysis Qt6::Gui)
target_link_libraries(waypaint_render PRIVATE Qt6::Svg)
