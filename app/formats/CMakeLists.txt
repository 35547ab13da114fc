find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
# libcsv comes with no package file.
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

waypaint_library(formats LEVEL 2 LINKS waypaint_level Qt6::Gui ZLIB::ZLIB PkgConfig::zstd ${CSV_LIBRARY})
target_include_directories(waypaint_formats SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
