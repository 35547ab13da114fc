#pragma once

#include "formats/io/files.h"

#include <QImage>

namespace waypaint {

/// A picture with a pixel for each cell, as ARGB32 with its stored values: no gamma is applied.
QImage readCellImage(const QString& path);

/// The format follows the suffix. Replaces the file whole, or throws and leaves it as it was.
void writeImage(const QString& path, const QImage& image, const WriteHooks& hooks = {});

} // namespace waypaint
