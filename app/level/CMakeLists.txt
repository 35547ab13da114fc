waypaint_library(level LEVEL 3 LINKS navlib::navlib Qt6::Core)
