waypaint_tests(ui GUI LINKS waypaint_ui PCH <QtWidgets> <future> <navlib/navlib.h>)
