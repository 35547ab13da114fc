waypaint_library(render LINKS waypaint_analysis Qt6::Gui PCH <QPainter> <QPainterPath>)
target_link_libraries(waypaint_render PRIVATE Qt6::Svg)
