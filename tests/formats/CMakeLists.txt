waypaint_tests(formats LINKS waypaint_pipeline)
