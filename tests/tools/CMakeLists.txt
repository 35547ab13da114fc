waypaint_tests(tools LINKS waypaint_tools)
