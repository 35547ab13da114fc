waypaint_tests(conformance LINKS navlib::navlib)
