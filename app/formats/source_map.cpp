#include "formats/source_map.h"

#include "formats/io/files.h"
#include "formats/readers/readers.h"

#include <QHash>
#include <QImageReader>

namespace waypaint {
namespace {

struct SourceFormat {
    QStringList suffixes;
    SourceMap (*read)(const QString& path, const Mapping& mapping);
};

std::vector<SourceFormat> sourceFormats() {
    QStringList images;
    for (const QByteArray& format : QImageReader::supportedImageFormats())
        images << QString::fromLatin1(format);
    return {{{"tmx", "tmj", "json", "xml"}, readTiledOrLdtk},
            {{"ldtk"}, readLdtk},
            {{"map"}, readMovingAi},
            {{"csv", "tsv", "tab", "txt"}, readTable},
            {images, readPicture}};
}

void assignKeys(std::vector<SourceLayer>& layers) {
    QHash<QString, int> uses;
    for (const SourceLayer& layer : layers) {
        ++uses[layer.traits.name];
        if (!layer.group.isEmpty())
            ++uses[layer.group + layer.traits.name];
    }
    QHash<QString, int> seen;
    for (SourceLayer& layer : layers) {
        const QString& name = layer.traits.name;
        layer.key = uses[name] == 1 ? name : layer.group + name;
        if (uses[layer.key] > 1 || layer.key.isEmpty())
            layer.key += '#' + QString::number(++seen[layer.key]);
        if (layer.id.isEmpty())
            layer.id = layer.key;
    }
}

} // namespace

QString SourceLayer::cellId(navlib::Point position) const {
    const navlib::Cell cell = navlib::Grid{.cellSize = grid.cellSize}.cellAt(position);
    return QString("%1@%2,%3").arg(id, QString::number(cell.x), QString::number(cell.y));
}

SourceMap readSourceMap(const QString& path, const Mapping& mapping) {
    for (const SourceFormat& format : sourceFormats()) {
        if (!format.suffixes.contains(suffixOf(path)))
            continue;
        SourceMap map = format.read(path, mapping);
        assignKeys(map.layers);
        for (SourceLayer& layer : map.layers) {
            for (const std::uint32_t value : layer.cells)
                ++layer.values[value].count;
        }
        return map;
    }
    if (suffixOf(path) == "ldtkl")
        failIn(path, "is one level of an LDtk project; import the project's .ldtk file and name the level");
    failIn(path, "is of no kind that can be imported: Tiled (.tmx, .tmj, .json), LDtk (.ldtk), "
                 "Moving AI (.map), a table (.csv, .tsv) or an image");
}

QStringList importSuffixes() {
    QStringList suffixes;
    for (const SourceFormat& format : sourceFormats())
        suffixes << format.suffixes;
    return suffixes;
}

} // namespace waypaint
