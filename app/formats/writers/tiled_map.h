#pragma once

#include "level/level.h"

#include <QString>

#include <functional>

namespace waypaint {

/// Writes a .tmx and, beside it, the image of its tiles. Gives that image's path.
/// `beforeWriting` runs before any file is touched, and may throw.
QString writeTiledMap(const Level& level, const QString& path,
                      const std::function<void()>& beforeWriting = {});

} // namespace waypaint
