waypaint_tests(formats LINKS waypaint_formats)
