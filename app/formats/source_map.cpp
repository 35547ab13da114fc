#include "formats/source_map.h"

#include "formats/grid_geometry.h"
#include "formats/io/files.h"
#include "formats/readers/readers.h"

#include <QHash>
#include <QImageReader>
#include <QObject>

namespace waypaint {
namespace {

struct SourceFormat {
    QStringList suffixes;
    SourceMap (*read)(const QString& path, const Mapping& mapping);
    bool refersToOtherFiles = false;
};

std::vector<SourceFormat> sourceFormats() {
    QStringList images;
    for (const QByteArray& format : QImageReader::supportedImageFormats())
        images << QString::fromLatin1(format);
    return {{{"tmx", "tmj", "json", "xml"}, readTiledOrJson, true},
            {{"world"}, readTiledWorld, true},
            {{"ldtk"}, readLdtk, true},
            {{"map"}, readMovingAi},
            {{"csv", "tsv", "tab", "txt"}, readTable},
            {images, readPicture}};
}

void assignKeys(std::vector<SourceLayer>& layers) {
    QHash<std::pair<QString, QString>, int> uses; // By scope and name.
    for (const SourceLayer& layer : layers) {
        ++uses[{layer.scope, layer.traits.name}];
        if (!layer.group.isEmpty())
            ++uses[{layer.scope, layer.group + layer.traits.name}];
    }
    QHash<QString, int> seen;
    for (SourceLayer& layer : layers) {
        const QString& name = layer.traits.name;
        layer.key = uses[{layer.scope, name}] == 1 ? name : layer.group + name;
        if (uses[{layer.scope, layer.key}] > 1 || layer.key.isEmpty())
            layer.key += '#' + QString::number(++seen[layer.scope + layer.key]);
        if (layer.id.isEmpty())
            layer.id = layer.scope + layer.key;
    }
}

} // namespace

QRectF Shapes::bounds() const {
    QRectF box;
    for (const auto* paths : {&areas, &lines}) {
        for (const QPainterPath& path : *paths)
            box |= path.boundingRect();
    }
    return box;
}

Shapes Shapes::mapped(const QTransform& transform) const {
    Shapes moved = *this;
    for (auto* paths : {&moved.areas, &moved.lines}) {
        for (QPainterPath& path : *paths)
            path = transform.map(path);
    }
    return moved;
}

void Shapes::add(const Shapes& more) {
    areas.insert(areas.end(), more.areas.begin(), more.areas.end());
    lines.insert(lines.end(), more.lines.begin(), more.lines.end());
}

void SourceProperty::add(const QString& value, QStringList names) {
    static const QStringList denials{"", "false", "no", "none", "off"};
    text += text.isEmpty() ? value : ',' + value;
    if (names.isEmpty())
        names = value.split(',', Qt::SkipEmptyParts);
    for (const QString& name : std::as_const(names)) {
        items << name.trimmed();
        isTrue = isTrue || (!denials.contains(items.back(), Qt::CaseInsensitive) && numberOrNan(name) != 0);
    }
}

Traits Traits::mapped(const QTransform& transform) const {
    Traits moved = *this;
    moved.collision = collision.mapped(transform);
    if (moved.sprite)
        moved.sprite->placement *= transform;
    return moved;
}

void SourceObject::findTargets() {
    for (const SourceProperty& property : std::as_const(traits.properties)) {
        if (property.kind == SourceProperty::Kind::Objects && property.isTrue)
            targets << property.items;
    }
}

QString SourceLayer::cellId(navlib::Point position) const {
    navlib::Grid unmoved = grid;
    unmoved.origin = {};
    const navlib::Cell cell = unmoved.cellAt(position);
    return QString("%1@%2,%3").arg(id, QString::number(cell.x), QString::number(cell.y));
}

QTransform SourceMap::toWorld() const {
    const double across = diamond ? diamond->width() / diamond->height() / 2 : 0;
    return (diamond ? QTransform(across, 0.5, -across, 0.5, 0, 0) : QTransform()) *
           QTransform::fromTranslate(worldPosition.x, worldPosition.y);
}

navlib::Grid SourceMap::inWorld(navlib::Grid pixels) const {
    pixels.origin = toPoint(toWorld().map(toQPoint(pixels.origin)));
    if (diamond) {
        pixels.projection = navlib::Projection::Isometric;
        pixels.cellSize = {diamond->width(), diamond->height()};
    }
    return pixels;
}

SourceMap readSourceMap(const QString& path, const Mapping& mapping) {
    for (const SourceFormat& format : sourceFormats()) {
        if (!format.suffixes.contains(suffixOf(path)))
            continue;
        SourceMap map = format.read(path, mapping);
        if (mapping.floors && map.floors.size() <= 1)
            map.notes << QObject::tr("One floor: there are no other groups or depths to make floors of.");
        assignKeys(map.layers);
        for (SourceLayer& layer : map.layers) {
            for (const std::uint32_t value : layer.cells)
                ++layer.values[value].count;
        }
        return map;
    }
    if (suffixOf(path) == "ldtkl")
        failIn(path,
               QObject::tr(
                   "is one level of an LDtk project; import the project's .ldtk file and name the level"));
    failIn(path, QObject::tr("is of no kind that can be imported: Tiled (.tmx, .tmj, .json, .world), LDtk "
                             "(.ldtk), Moving AI (.map), a table (.csv, .tsv, .txt, .json) or an image"));
}

bool refersToOtherFiles(const QString& path) {
    return std::ranges::any_of(sourceFormats(), [&](const SourceFormat& format) {
        return format.refersToOtherFiles && format.suffixes.contains(suffixOf(path));
    });
}

QStringList importSuffixes() {
    QStringList suffixes;
    for (const SourceFormat& format : sourceFormats())
        suffixes << format.suffixes;
    return suffixes;
}

} // namespace waypaint
