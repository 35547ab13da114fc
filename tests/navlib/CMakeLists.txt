waypaint_tests(navlib LINKS navlib::navlib PCH <navlib/navlib.h>)
