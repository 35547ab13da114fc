waypaint_library(pipeline LINKS waypaint_formats PCH <QString> <navlib/navlib.h>)
