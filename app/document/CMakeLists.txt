waypaint_library(document LINKS waypaint_pipeline waypaint_scheduler Qt6::Gui
                 PCH <future> <QObject> <QTimer> <QUndoStack> <navlib/navlib.h>)
set_target_properties(waypaint_document PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
