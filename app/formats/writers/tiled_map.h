#pragma once

#include "formats/io/files.h"
#include "level/level.h"

#include <QString>

namespace waypaint {

/// Writes a .tmx and, beside it, the image of its tiles. Gives that image's path.
QString writeTiledMap(const Level& level, const QString& path, const WriteHooks& hooks = {});

} // namespace waypaint
