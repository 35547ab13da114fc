waypaint_library(pipeline LEVEL 2 LINKS waypaint_formats)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(waypaint_pipeline SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
