waypaint_library(level LINKS navlib::navlib Qt6::Core)
