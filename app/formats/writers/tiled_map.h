#pragma once

#include "level/level.h"

#include <QString>

namespace waypaint {

/// Writes a .tmx and, beside it, the image of its tiles. Gives that image's path.
QString writeTiledMap(const Level& level, const QString& path);

} // namespace waypaint
