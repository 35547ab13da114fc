waypaint_tests(ui GUI LINKS waypaint_ui)
