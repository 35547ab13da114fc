waypaint_library(tools LEVEL 1 LINKS waypaint_document waypaint_render)
