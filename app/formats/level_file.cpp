#include "formats/level_file.h"

#include "formats/io/files.h"
#include "formats/level_file/parts.h"
#include "formats/outline.h"

namespace waypaint {
namespace {

constexpr const char* kLevelFormat = "waypaint-level";

} // namespace

Level loadLevel(const QString& path) { return decodeLevel(readFile(path), path); }

void saveLevel(const Level& level, const QString& path) { writeFile(path, encodeLevel(level, path)); }

QByteArray encodeLevel(const Level& level, const QString& path) {
    validateLevel(level, path);
    JsonOut json = JsonOut::object({{"format", kLevelFormat}, {"version", kLevelVersion}});
    addLevelParts(json, level, path);
    if (level.source)
        json.add("source", sourceJson(*level.source, path));
    QByteArray bytes = json.toText();
    if (bytes.size() > kMaxFileBytes)
        failIn(path, "would be larger than the limit of 2 GiB; unlink the level from its source");
    return bytes;
}

Level decodeLevel(const QByteArray& bytes, const QString& path) {
    const auto refuse = [&] { failIn(path, "is not a Waypaint level; other maps must be imported first"); };
    if (const QByteArray start = bytes.left(256).trimmed(); !start.isEmpty() && !start.contains('{'))
        refuse();
    const JsonIn json = JsonIn::parse(bytes, path);
    if (json.raw()["format"].toString() != kLevelFormat)
        refuse();
    const int version = json["version"].integer();
    if (version < 1)
        json["version"].fail("must be 1 or more");
    if (version > kLevelVersion) {
        failIn(path, QString("was saved by a newer Waypaint: it has version %1, and this one reads up to %2")
                         .arg(version)
                         .arg(kLevelVersion));
    }
    Level level = readLevelParts(json);
    if (json["source"])
        level.source = readSourceLink(json["source"]);
    return level;
}

} // namespace waypaint
