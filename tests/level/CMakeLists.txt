waypaint_tests(level LINKS waypaint_level)
