waypaint_library(pipeline LINKS waypaint_formats PCH <QString> <navlib/navlib.h>)
target_include_directories(waypaint_pipeline SYSTEM PRIVATE ${NAVLIB_XXHASH_INCLUDE})
