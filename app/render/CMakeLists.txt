waypaint_library(render LINKS waypaint_level Qt6::Gui PCH <QPainter> <QPainterPath>)
