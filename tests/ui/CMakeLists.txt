waypaint_tests(ui GUI LINKS waypaint_ui PCH <QtWidgets> <QFutureWatcher> <navlib/navlib.h>)
