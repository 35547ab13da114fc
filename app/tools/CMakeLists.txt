waypaint_library(tools LINKS waypaint_document waypaint_render PCH <QFutureWatcher> <QUndoStack> <navlib/navlib.h>)
