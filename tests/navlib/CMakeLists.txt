find_package(hwy REQUIRED)
waypaint_tests(navlib LINKS navlib::navlib hwy::hwy)
