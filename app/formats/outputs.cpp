#include "formats/outputs.h"

#include "formats/io/files.h"
#include "formats/source_map.h"

#include <QFileInfo>
#include <QObject>
#include <QSet>

namespace waypaint {
namespace {

QStringList filesBehind(const SourceMap& map) {
    QSet<QString> images;
    const auto add = [&](const Traits& traits) {
        if (traits.sprite)
            images.insert(traits.sprite->image);
    };
    for (const SourceLayer& layer : map.layers) {
        for (const SourceValue& value : layer.values) {
            if (value.traits)
                add(*value.traits);
        }
        for (const SourceObject& object : layer.objects)
            add(object.traits);
        for (const Sprite& sprite : layer.sprites)
            images.insert(sprite.image);
    }
    return map.files + images.values();
}

QStringList filesBehind(const Source& source, const QString& output) {
    const QString path = QString::fromStdString(source.path);
    QStringList files{path, QString::fromStdString(source.mapping.scenario)};
    if (source.mapping.costImage)
        files << QString::fromStdString(source.mapping.costImage->path);
    // Reading a large map takes a while, and no map names a nav file or a level.
    if (!refersToOtherFiles(path) || suffixOf(output) == "nav" || suffixOf(output) == "waylevel")
        return files;
    try {
        return files + filesBehind(readSourceMap(path, source.mapping));
    } catch (const UserError&) {
        return files; // A level is still of use without its source.
    }
}

bool isAmong(const QString& output, const QStringList& files) {
    return std::ranges::any_of(files, [&](const QString& file) { return isSameFile(file, output); });
}

} // namespace

void refuseToReplace(const QString& output, const QStringList& inputs) {
    if (isAmong(output, inputs))
        failIn(output, QObject::tr("is an input too; name another file for the output"));
}

void refuseToReplace(const QString& output, const Level& level) {
    if (!QFileInfo::exists(output))
        return;
    QStringList files = level.source ? filesBehind(*level.source, output) : QStringList();
    if (level.reference)
        files << QString::fromStdString(level.reference->path);
    if (isAmong(output, files))
        failIn(output, QObject::tr("the level was made from this file; name another for the output"));
}

void refuseUnnamed(const QString& output) {
    failIn(output,
           QObject::tr("is in the way, and is not as Waypaint wrote it; move it, or name another output"));
}

} // namespace waypaint
