waypaint_library(tools LINKS waypaint_document waypaint_render PCH <future> <QUndoStack> <navlib/navlib.h>)
