waypaint_library(document LINKS waypaint_pipeline Qt6::Gui Qt6::Concurrent
                 PCH <QFuture> <QObject> <QTimer> <QUndoStack> <navlib/navlib.h>)
set_target_properties(waypaint_document PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
