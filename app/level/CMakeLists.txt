waypaint_library(level LINKS navlib::navlib)
