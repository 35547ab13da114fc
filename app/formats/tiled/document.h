#pragma once

#include "formats/io/json_in.h"

namespace waypaint {

/// A Tiled map, tileset or template, in the shape of Tiled's JSON whichever way it is stored. From
/// XML, cells that are not base64 come as comma-separated text.
JsonIn loadTiledDocument(const QString& path);

JsonIn tiledXmlAsJson(const QByteArray& bytes, const QString& path);

} // namespace waypaint
