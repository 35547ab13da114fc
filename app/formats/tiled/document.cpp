#include "formats/tiled/document.h"

#include "formats/io/files.h"

#include <algorithm>

namespace waypaint {

JsonIn loadTiledDocument(const QString& path) {
    const QByteArray bytes = readFile(path);
    const auto start = std::ranges::find_if(bytes, [](char c) { return c == '<' || c == '{' || c == '['; });
    return start != bytes.end() && *start == '<' ? tiledXmlAsJson(bytes, path) : JsonIn::parse(bytes, path);
}

} // namespace waypaint
