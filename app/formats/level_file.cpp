#include "formats/level_file.h"

#include "formats/io/files.h"
#include "formats/level_file/parts.h"
#include "formats/level_file/version_1.h"
#include "formats/outline.h"

#include <QObject>

namespace waypaint {
namespace {

constexpr const char* kLevelFormat = "waypaint-level";

[[noreturn]] void refuseOtherFormat(const QString& path) {
    failIn(path, QObject::tr("is not a Waypaint level; other maps must be imported first"));
}

JsonIn parseLevel(const QByteArray& bytes, const QString& path) {
    if (const QByteArray start = bytes.left(256).trimmed(); !start.isEmpty() && !start.contains('{'))
        refuseOtherFormat(path);
    return JsonIn::parse(bytes, path);
}

Level readLevel(const JsonIn& json) {
    const QString& path = json.file();
    if (json.raw()["format"].toString() != kLevelFormat)
        refuseOtherFormat(path);
    const int version = json["version"].integer();
    if (version < 1)
        json["version"].fail(QObject::tr("must be 1 or more"));
    if (version > kLevelVersion) {
        failIn(path,
               QObject::tr("was saved by a newer Waypaint: it has version %1, and this one reads up to %2")
                   .arg(version)
                   .arg(kLevelVersion));
    }
    Level level = readLevelParts(json, version, Namesakes::Number);
    if (json["source"])
        level.source = readSourceLink(json["source"], version);
    if (version == 1 && level.source)
        recogniseRenamedImports(level);
    return level;
}

} // namespace

Level loadLevel(const QString& path) {
    const JsonIn json = parseLevel(readFile(path), path); // The bytes are freed before the planes are made.
    startIdSeries();
    return readLevel(json);
}

Level decodeLevel(const QByteArray& bytes, const QString& path) { return readLevel(parseLevel(bytes, path)); }

void saveLevel(const Level& level, const QString& path) {
    streamFile(path, [&](const ByteSink& sink) { streamLevel(level, path, sink); });
}

QByteArray encodeLevel(const Level& level, const QString& path) {
    QByteArray text;
    streamLevel(level, path, [&](QByteArrayView bytes) { text += bytes; });
    return text;
}

void streamLevel(const Level& level, const QString& path, const ByteSink& sink) {
    validateLevel(level, path);
    qint64 size = 0;
    LineWriter out([&](QByteArrayView bytes) {
        size += bytes.size();
        if (size > kMaxFileBytes)
            failIn(path,
                   QObject::tr("would be larger than the limit of 2 GiB; unlink the level from its source"));
        sink(bytes);
    });
    out.member("format", kLevelFormat);
    out.member("version", kLevelVersion);
    writeLevelParts(out, level, path);
    if (level.source) {
        out.openObject("source");
        writeSourceLink(out, *level.source, path);
        out.close();
    }
    out.finish();
}

} // namespace waypaint
