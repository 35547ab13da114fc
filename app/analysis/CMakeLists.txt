waypaint_library(analysis LEVEL 2 LINKS waypaint_pipeline)
