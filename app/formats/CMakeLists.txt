find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

waypaint_library(formats LINKS waypaint_level Qt6::Gui ZLIB::ZLIB PkgConfig::zstd
                 PCH <QDir> <QImage> <QJsonArray> <QJsonObject> <QPainterPath> <navlib/world.h>)
