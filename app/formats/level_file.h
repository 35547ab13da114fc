#pragma once

#include "formats/io/byte_sink.h"
#include "level/level.h"

#include <QByteArray>
#include <QString>

namespace waypaint {

/// The `.waylevel` version that is written. Every version up to this one is read.
inline constexpr int kLevelVersion = 2;

// These throw `UserError`, and any thread may call them.

Level loadLevel(const QString& path);
/// Replaces the file whole, or leaves it as it was. It refuses a level that would not load again.
void saveLevel(const Level& level, const QString& path);

/// `path` is where the bytes live: errors name it, and other files are named relative to it.
/// With an empty path those names are absolute.
QByteArray encodeLevel(const Level& level, const QString& path);
void streamLevel(const Level& level, const QString& path, const ByteSink& sink);
Level decodeLevel(const QByteArray& bytes, const QString& path);

} // namespace waypaint
