waypaint_library(analysis LINKS waypaint_pipeline PCH <QObject> <QStringList> <navlib/navlib.h>)
